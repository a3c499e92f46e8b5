import { expect, test } from 'vitest';
import { ARTICLE, exchange, linkedPage, MARKDOWN, marker, SITE_PATH, site } from '../support/fixtures';
import { expectText, expectVerdict, startSession } from './session';

const session = startSession();
const body = `${MARKDOWN}\n${marker('comments | 1/0/0/0')}\nA reader wrote this.\n`;

/** Serves a `.ax.md` as plain text, which every browser shows, and returns its address. */
function hostExchange(fields = {}, type = 'text/plain') {
  const url = session.host({});
  const headers = { 'content-type': `${type}; charset=utf-8` };
  session.host({ '/story.ax.md': { body: exchange({ url, ...fields }), headers } });
  return `${url}.ax.md`;
}

test.each(['text/plain', 'text/markdown'])(
  'a .ax.md served as %s shows its page’s answer, and leads there',
  async (type) => {
    const url = session.host({ '/story': linkedPage(ARTICLE, '1/0/0/0') });
    const popup = await session.browser.inspect(hostExchange({}, type));
    await expectText(popup, '[data-layer="exchange"]').toContain('disagrees');
    expect(await popup.text('[data-use]')).toContain('Answers ephemeral Disputed');
    expect(await popup.attributes('href')).toContain(url);
  },
);

test('a .ax.md whose page is gone shows its own permissions and zones', async () => {
  const popup = await session.browser.inspect(hostExchange({ body }));
  await expectText(popup, '[data-opened]').toContain('read alone');
  expect(await popup.text()).toContain('Set by this file. Agents may not use the “comments” zone for answers.');
  expect(await popup.attributes('data-zone')).toEqual(['article', 'comments']);
});

test('a .ax.md that names another site permits nothing, and does not lead there', async () => {
  const popup = await session.browser.inspect(hostExchange({ url: 'https://other.test/story' }));
  await expectText(popup).toContain('cannot grant another site’s content');
  expect(await popup.text('[data-use]')).not.toContain('Permitted');
  expect(await popup.attributes('href')).not.toContain('https://other.test/story');
});

test('the panel lists the faults of a .ax.md that is read alone', async () => {
  const panel = await session.browser.openPanel(hostExchange({ body: `${body}\nSee [this](/owls).\n` }));
  await expectText(panel).toContain('A link or image does not have a full address');
});

test.each([
  ['news.test', '1/0/0/0', 'applies'],
  ['other.test', 'none', 'invalid'],
])('the site file for %s shows its policy and its faults', async (Domain, policy, state) => {
  session.host({ [SITE_PATH]: site({ Domain }) });
  const popup = await session.browser.inspect(session.server.url(SITE_PATH, 'news.test'));
  await expectVerdict(popup, policy);
  await expectText(popup, '[data-layer="site"]').toContain(state);
  expect(await popup.text('[data-opened]')).toContain('This is the site file');
  expect(await popup.attributes('data-layer')).toEqual(['site']);
});
