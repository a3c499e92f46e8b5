import { expect, test } from 'vitest';
import { ARTICLE, meta, page, SITE_PATH, site, USAGE } from '../support/fixtures';
import { expectText, expectVerdict, startSession } from './session';

const session = startSession();
const host = (story) =>
  session.host({ '/story': story, [SITE_PATH]: site({ Domain: 'news.test', Policy: '1/1/1/1' }) });

test('XHTML is read as XML, in the popup and in Create', async () => {
  const tags = (USAGE + meta('0/0/0/0')).replaceAll('">', '"/>');
  const url = host({
    headers: { 'content-type': 'application/xhtml+xml' },
    body: `<html xmlns="http://www.w3.org/1999/xhtml"><head><title>Owls</title><script/>${tags}</head><body>${ARTICLE}</body></html>`,
  });
  const popup = await session.browser.inspect(url);
  await expectVerdict(popup, '0/0/0/0');
  await expectText(popup, '[data-layer="site"]').toContain('not used');
  expect(await popup.attributes('data-rule')).toEqual([]);

  await session.browser.closeViews();
  const panel = await session.browser.openPanel(url, 'create');
  await expectText(panel, '[data-ready="true"]').toContain('data-positions="index/ephemeral/store/train" />');
});

test.each([
  ['a 206', { status: 206, body: page({ head: [] }) }, 'answered 206'],
  [
    'a page that is cut off',
    `${page({ head: [] }).split('<article')[0]}<article data-ames-policy="0/0`,
    'inside a tag',
  ],
])('%s is unknown, and the site’s default does not stand in', async (_name, served, cause) => {
  // Only the browser's own navigation sends this header.
  const url = host(({ headers }) => (headers['upgrade-insecure-requests'] ? page({ head: [] }) : served));
  const popup = await session.browser.inspect(url);
  await expect.poll(() => popup.attributes('data-rule')).toEqual(['page-unreadable']);
  await expectVerdict(popup, 'unconfirmed');
  expect(await popup.text()).not.toContain('Permitted');
  await session.browser.closeViews();
  await expectText(await session.browser.openPanel(url, 'findings')).toContain(cause);
});
