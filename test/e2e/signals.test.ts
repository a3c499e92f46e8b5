import axe from 'axe-core';
import { expect, test } from 'vitest';
import { page, SITE_PATH } from '../support/fixtures';
import { held } from '../support/server';
import { expectText, expectVerdict, startSession } from './session';

const session = startSession();
const BARE = page({ head: [] });
const robots = (...lines) => ({ '/robots.txt': `${lines.join('\n')}\n` });
const signalling = (signal) => robots('User-agent: *', `Content-Signal: ${signal}`, 'Allow: /');
const expectSays = (popup, ...states) => expect.poll(() => popup.attributes('data-says')).toEqual(states);
const scrolls = (popup) =>
  popup.evaluate(() => document.querySelector('main').scrollHeight > document.querySelector('main').clientHeight);

const PAID_TRAINING = `<rsl xmlns="https://rslstandard.org/rsl"><content url="/"><license>
  <permits type="usage">ai-train</permits><payment type="subscription"/>
</license></content></rsl>`;

test('a site with no signals says nothing, and what was checked is a click away', async () => {
  const popup = await session.browser.inspect(session.host({ '/story': BARE }));
  await expectSays(popup, 'silent', 'silent', 'silent', 'silent');
  await expectVerdict(popup, 'none');
  expect(await popup.text('[data-signals]')).toContain('Silence is not a yes');
  expect(await popup.attributes('data-use-state')).toEqual([]);
  expect(await scrolls(popup)).toBe(false);
  await popup.click('What was checked');
  await expect.poll(() => popup.attributes('data-layer')).toEqual(['page', 'site', 'exchange']);
});

test('blocked crawlers are in the row of their use, with the names on request', async () => {
  const files = { '/story': BARE, ...robots('User-agent: GPTBot', 'User-agent: CCBot', 'Disallow: /') };
  const popup = await session.browser.inspect(session.host(files));
  await expectSays(popup, 'silent', 'silent', 'blocks', 'blocks');
  expect(await popup.text('[data-signal-use="train"]')).toMatch(/Blocks 1 of the \d training crawlers that we know/);
  await popup.click('Which crawlers');
  await expectText(popup, '[data-blocked="train"]').toContain('GPTBot');
  expect(await popup.text('[data-blocked="train"]')).toMatch(/^Training 1 of \d: GPTBot$/);
  expect(await popup.text('[data-blocked="mixed"]')).toMatch(/^Mixed 1 of \d: CCBot$/);
  expect(await popup.text('[data-blocked="index"]')).toMatch(/^Search None of /);
});

test('signals that disagree are shown with each side, accessibly and without scrolling', async () => {
  const story = page({ head: ['<meta name="tdm-reservation" content="1">'] });
  const popup = await session.browser.inspect(
    session.host({ '/story': story, ...signalling('search=yes, ai-input=no, ai-train=yes') }),
  );
  await expectSays(popup, 'yes', 'no', 'no', 'disagree');
  expect(await popup.text('[data-signal-use="train"] dd')).toMatch(
    /^Signals disagree No: TDMRep .* Yes: Content-Signal \(robots.txt line 2\)$/,
  );
  expect(await scrolls(popup)).toBe(false);
  await popup.run(`(() => { ${axe.source} })()`);
  expect(await popup.evaluate(async () => (await window.axe.run()).violations.map(({ id }) => id))).toEqual([]);
});

test('nothing moves when the signals arrive', async () => {
  const slow = held('User-agent: *\nContent-Signal: search=yes, ai-train=yes\nDisallow: /\n');
  const story = page({ head: ['<meta name="tdm-reservation" content="1">'] });
  const popup = await session.browser.inspect(session.host({ '/story': story, '/robots.txt': slow.file }));
  const tops = () =>
    popup.evaluate(() =>
      [...document.querySelectorAll('dt, summary, footer')].map((element) => element.getBoundingClientRect().top),
    );
  await expectSays(popup, 'reading', 'reading', 'reading', 'reading');
  const before = await tops();
  slow.release();
  await expectSays(popup, 'blocks', 'blocks', 'blocks', 'disagree');
  expect(await tops()).toEqual(before);
});

test('an unreadable robots.txt is neither silence nor an open door, and qualifies a yes', async () => {
  const story = { body: BARE, headers: { 'content-signal': 'search=yes' } };
  const popup = await session.browser.inspect(session.host({ '/story': story, '/robots.txt': { status: 503 } }));
  await expectSays(popup, 'yes', 'unread', 'unread', 'unread');
  expect(await popup.text('[data-signal-use="index"]')).toContain('Says yes, in what could be read');
  expect(await popup.text('[data-signals]')).toContain('Could not read robots.txt');
  await popup.click('Which crawlers');
  await expectText(popup, '[data-blocked="train"]').toContain('Unknown');
});

test('a licence on another host is read after one click, and its paid grant is not a yes', async () => {
  await session.browser.approve('licences.test');
  const licence = session.server.url('/licence.xml', 'licences.test');
  const popup = await session.browser.inspect(
    session.host({ '/story': BARE, '/licence.xml': PAID_TRAINING, ...robots(`License: ${licence}`) }),
  );
  await expectSays(popup, 'unread', 'unread', 'unread', 'unread');
  expect(await scrolls(popup)).toBe(false);
  await popup.click('Allow licences.test');
  await expectText(popup, '[data-signal-use="train"] dd').toMatch(/^Only on terms RSL/);
  expect(await popup.text()).not.toContain('Allow licences.test');
});

test('the Signals view lists only what is present, marks a contradiction and gives the corrected line', async () => {
  const url = session.host({ '/story': page(), ...signalling('search=yes, ai-train=yes') });
  const panel = await session.browser.openPanel(url, 'signals');
  await expect.poll(() => panel.attributes('data-signal')).toEqual(['Content-Signal']);
  expect(await panel.text('[data-statement="index"]')).toBe('Search Says yes search=yes in robots.txt line 2');
  expect(await panel.text('[data-statement="train"]')).toContain('Says yes Contradicts AMES');
  expect(await panel.text('[data-absent-signals]')).toContain('TDMRep');
  expect(await panel.text('[data-rule="signal-contradicts"] code')).toContain(
    'Content-Signal: /story$ search=yes, ai-train=no',
  );
});

test('a yes on a barred path is not a plain yes', async () => {
  const files = { '/story': BARE, ...robots('User-agent: *', 'Content-Signal: ai-train=yes', 'Disallow: /story') };
  const popup = await session.browser.inspect(session.host(files));
  await expectSays(popup, 'blocks', 'blocks', 'blocks', 'blocks');
  expect(await popup.text('[data-signal-use="train"]')).toMatch(/Says yes, but blocks all \d training crawlers/);
});

test('a line after a named crawler’s group says whom it is for', async () => {
  const lines = robots(
    'User-agent: *',
    'Allow: /',
    '',
    'User-agent: GPTBot',
    'Allow: /',
    '',
    'Content-Signal: ai-train=no',
  );
  const popup = await session.browser.inspect(session.host({ '/story': BARE, ...lines }));
  await expectText(popup, '[data-signal-use="train"]').toMatch(/Says no, only to GPTBot/i);
});

test('a yes to a crawler that is barred says that it is', async () => {
  const robots = 'User-agent: CCBot\nDisallow: /\nContent-Signal: search=yes';
  const popup = await session.browser.inspect(session.host({ '/story': BARE, '/robots.txt': robots }));
  await expectText(popup, '[data-signal-use="index"]').toContain('Says yes, only to CCBot, but blocks it');
});

const botCheck = (request) => (request.headers['upgrade-insecure-requests'] ? BARE : { status: 403 });
test.each([
  ['the missing site file answers 403', { '/story': BARE, [SITE_PATH]: { status: 403 } }, ''],
  ['a bot check refuses the page', { '/story': botCheck }, ''],
  ['the address has an id', { '/story': BARE }, '?token=7f3a9c1e5b2d48a6b0c9e8f7d6a5b4c3'],
])('where %s, AMES is unknown and robots.txt is still shown', async (_, files, query) => {
  const popup = await session.browser.inspect(session.host({ ...files, ...signalling('ai-train=no') }) + query);
  await expectSays(popup, ...new Array(3).fill(expect.stringMatching(/silent|unread/)), 'no');
  await expectVerdict(popup, 'unknown');
  expect(await popup.text()).toContain('Could not check for AMES');
});
