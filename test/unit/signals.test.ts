import { expect, test } from 'vitest';
import { tupleFromSignals } from '../../lib/engine/signals/signals';
import { toText } from '../../lib/engine/words/message';
import { page } from '../support/fixtures';
import { faultsOf, inspectFiles } from '../support/inspect';

const robots = (...lines) => ({ '/robots.txt': `\uFEFF${lines.join('\r\n')}` });
const served = (headers, ...head) => ({ page: { body: page({ head }), headers } });
const tdmrep = (...rules) => ({
  '/.well-known/tdmrep.json': JSON.stringify(
    rules.map(([location, value]) => ({ location, 'tdm-reservation': value })),
  ),
});
const signalsOf = async (files) => (await inspectFiles({ ...served({}), ...files })).signals;

test.each([
  [
    'Content-Signal',
    robots('User-agent: *', 'content-signal: Search=yes, ai-input=no # why'),
    ['index yes robots.txt line 2', 'ephemeral no robots.txt line 2', 'store no robots.txt line 2'],
  ],
  ['Content-Signal', robots('User-agent: GPTBot', 'Content-Signal: ai-train=yes'), []],
  [
    'Content-Usage',
    robots(
      'User-agent: *',
      'Content-Usage: train-ai=n',
      'Content-Usage: /story train-ai=y',
      'Content-Usage: /other/long train-ai=n',
    ),
    ['train yes robots.txt line 3'],
  ],
  [
    'Content-Usage',
    {
      ...robots('User-agent: *', 'Content-Usage: train-ai=n'),
      ...served({ 'content-usage': 'train-ai=y, search=y, other=n' }),
    },
    ['train no robots.txt line 2', 'index yes the response header'],
  ],
  ['Content-Usage', served({ 'content-usage': 'train-ai="y"' }), []],
  ['TDMRep', tdmrep(['/other', 0], ['/st*y$', 1], ['/', 0]), ['train no tdmrep.json']],
  ['TDMRep', { ...tdmrep(['/', 1]), ...served({ 'tdm-reservation': '0' }) }, ['train yes the response header']],
  [
    'TDMRep',
    served({ 'tdm-reservation': '0' }, '<meta name="tdm-reservation" content="1">'),
    ['train no the meta tag'],
  ],
  [
    'Robots meta',
    served({}, '<meta name="ROBOTS" content="None, NOAI, nosnippet">'),
    ['index no the meta tag', 'train no the meta tag'],
  ],
  [
    'X-Robots-Tag',
    served({ 'x-robots-tag': 'max-image-preview: none, noai, otherbot: noindex' }),
    ['train no the response header'],
  ],
])('%s (%#)', async (name, files, expected) => {
  const { cells } = (await signalsOf(files)).rows.find((row) => row.name === name);
  expect(Object.entries(cells).map(([use, cell]) => `${use} ${cell.permits ? 'yes' : 'no'} ${cell.source}`)).toEqual(
    expected,
  );
});

test('RSL is shown as present and is not mapped', async () => {
  const link = '<link rel="license" type="application/rsl+xml" href="/b.xml">';
  const { rows } = await signalsOf({
    ...robots('License: https://news.example/a.xml'),
    ...served({ link: '</c.xml>; rel=license; type="application/rsl+xml"' }, link),
  });
  expect({ ...rows.at(-1), remarks: rows.at(-1).remarks.map(toText) }).toMatchObject({
    cells: {},
    remarks: ['a.xml', 'b.xml', 'c.xml'].map((name) => expect.stringContaining(name)),
  });
});

test('each crawler has its deciding line', async () => {
  const lines = [
    'User-agent: *',
    'Disallow: /',
    '',
    'User-agent: gptbot/1.0',
    'User-agent: CCBot',
    'Disallow: /',
    'Allow: /story',
    'User-agent: Googlebot',
    'Crawl-delay: 1',
  ];
  const { crawlers } = await signalsOf(robots(...lines));
  const of = (name) => crawlers.find((crawler) => crawler.name === name);
  expect(['ClaudeBot', 'GPTBot', 'Googlebot'].map(of)).toMatchObject([
    { allowed: false, rule: { line: 2, text: 'Disallow: /' } },
    { allowed: true, rule: { line: 7 } },
    { allowed: true, rule: null },
  ]);
});

test('an unreadable robots.txt is unknown, and a page in its place is absent', async () => {
  expect(await signalsOf({ '/robots.txt': { status: 503 } })).toMatchObject({
    crawlers: null,
    rows: { 0: { unread: ['robots.txt'] } },
  });
  expect(
    (await signalsOf({ '/robots.txt': '<!doctype html>\n<p>Not found' })).crawlers.every(({ allowed }) => allowed),
  ).toBe(true);
});

test('signals never change the verdict, and without AMES they are no finding', async () => {
  const files = robots('User-agent: *', 'Content-Signal: search=yes, ai-train=yes');
  const [withAmes, without] = [
    await inspectFiles({ page: page(), ...files }),
    await inspectFiles({ ...served({}), ...files }),
  ];
  expect([withAmes.policy, faultsOf(withAmes), without.policy, without.findings]).toEqual([
    '1/1/0/0',
    ['signal-contradicts'],
    'none',
    [],
  ]);
  expect(tupleFromSignals(without.signals)).toBe('1/0/0/1');
});
