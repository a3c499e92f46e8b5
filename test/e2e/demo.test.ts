import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveDemo } from '../demo/serve';
import { accessManifest } from '../support/requests';
import { expectText, expectVerdict, startSession } from './session';

const session = startSession();
let demo = null;
beforeAll(async () => {
  demo = await serveDemo();
});
afterAll(() => demo.close());

const expectDecision = (panel, outcome) => expect.poll(() => panel.attributes('data-decision')).toEqual([outcome]);

test.each([
  ['/', '1/1/1/0', ''],
  ['/hedge', '1/1/0/0', ''],
  ['/pond', '1/1/0/0', ''],
  ['/owls', 'custom', ''],
  ['/mistakes/commas', '1/1/0/0', 'page-widening policy-value'],
  ['/mistakes/early-head', '1/1/0/0', 'policy-outside-head'],
  ['/mistakes/inheritance', '1/1/0/0', 'nothing-inherits zone-name'],
  ['/mistakes/trailing-text', '1/1/0/0', 'trailing-text'],
  ['/mistakes/manifest', '1/1/0/0', 'permissions-disagree manifest-field-value manifest-field-unknown title-differs'],
  ['/mistakes/stale', '1/1/0/0', 'marker-missing url-relative text-changed'],
  ['/mistakes/scripts', '1/1/0/0', 'scripts-change-policy dynamic-dom-missing'],
])('the demo’s %s is %s, with: %s', async (path, policy, rules) => {
  const popup = await session.browser.inspect(demo.url(path));
  await expectVerdict(popup, policy);
  await expectText(popup, '[data-layer]').not.toContain('checking');
  expect((await popup.attributes('data-rule')).join(' ')).toBe(rules);
});

test('the ready questions are answered for the page and for each group of zones', async () => {
  const panel = await session.browser.openPanel(demo.url('/hedge'), 'decide');
  await expectDecision(panel, 'deny');
  expect(await panel.attributes('data-group')).toEqual(['allow', 'deny']);
  await panel.fill('For', '3 article');
  await expectDecision(panel, 'allow');
  expect(await panel.text()).toMatch(/Your own assumptions.*does not enforce/);
  await panel.click('Train on it');
  await expectDecision(panel, 'deny');
  await panel.click('The six steps');
  await expectText(panel, 'ol').toMatch(/1\. Is the agent .* for training, which is not permitted.* 6\. Decide/);
});

test('custom terms go to review until the user loads a manifest as those terms', async () => {
  const { browser, server } = session;
  const url = demo.url('/owls');
  await browser.approve('terms.test');
  session.host({ '/access.json': JSON.stringify(accessManifest({ resource: url, conditions: {} })) });
  const panel = await browser.openPanel(url, 'decide');
  await expectDecision(panel, 'review');
  await panel.click('Add an access manifest');
  await panel.fill('Manifest JSON', '{\n"schema": 1 2}');
  await panel.click('Load the manifest');
  await expectText(panel, '[role="alert"]').toContain('Line 2, column 13');

  await panel.click('URL');
  await panel.fill('Manifest address', server.url('/access.json', 'terms.test'));
  await panel.click('Load the manifest');
  await expectText(panel, '[data-manifest]').toMatch(/From http:\/\/terms\.test.*just now/);
  await expectDecision(panel, 'review');
  await panel.click('These are the page’s custom terms');
  await expectDecision(panel, 'allow');
  await panel.click('Remove this manifest');
  await expectDecision(panel, 'review');
});

test('without AMES, the popup sums up other signals, the panel lists them, and Create can start from them', async () => {
  const popup = await session.browser.inspect(demo.plain.url('/'));
  await expect.poll(() => popup.attributes('data-says')).toEqual(['yes', 'silent', 'blocks', 'no']);
  await popup.click('Which crawlers');
  await expectText(popup, '[data-blocked="train"]').toContain('GPTBot');
  await expectVerdict(popup, 'none');
  await popup.close();
  const panel = await session.browser.openPanel(demo.plain.url('/'), 'signals');
  await expectText(panel, '[data-signal="Content-Signal"]').toMatch(/Search Says yes .* Training Says no/);
  expect(await panel.text('[data-crawlers="Training"] li:first-child')).toBe('GPTBot line 7: Disallow: / blocked');
  await panel.click('Create');
  await panel.click('Start from the site’s other signals');
  await expectText(panel, '[data-output="Head tags"]').toContain('content="1/0/0/0"');
});
