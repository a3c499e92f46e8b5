import { describe, expect, test } from 'vitest';
import { tupleOf, USES } from '../../lib/engine/ames/policy';
import { redactReport } from '../../lib/engine/report/redact';
import { contradiction, statementsOn, tupleFromSignals, unreadPlaces } from '../../lib/engine/signals/signals';
import { toText } from '../../lib/engine/words/message';
import { ARTICLE, meta, PAGE, page, USAGE } from '../support/fixtures';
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

const rowOf = (signals, name) => signals.rows.find((row) => row.name === name);
const answersOf = (signals) =>
  USES.map(
    (use) =>
      statementsOn(signals, use)
        .map(({ answer }) => answer)
        .join('+') || '-',
  ).join(' ');
const remarksOf = (signals, name) => rowOf(signals, name).remarks.map(toText);
const forAll = (...lines) => robots('User-agent: *', ...lines);

describe('Content-Signal and Content-Usage', () => {
  test.each([
    ['ai-input=yes', '- yes - -'],
    ['ai-input=no', '- no no -'],
    ['ai-input=yes, use=immediate', '- yes no -'],
  ])('%s', async (value, expected) => {
    expect(answersOf(await signalsOf(forAll(`Content-Signal: ${value}`)))).toBe(expected);
  });

  test('any other use= is shown, with its origin', async () => {
    const signals = await signalsOf(served({ 'content-signal': 'search=yes, use=reference' }));
    expect(rowOf(signals, 'Content-Signal').remarks).toEqual([
      expect.arrayContaining([{ kind: 'value', text: 'use=reference', from: 'page' }]),
    ]);
  });

  test('a header and robots.txt that differ are both kept', async () => {
    const signals = await signalsOf({
      ...forAll('Content-Signal: ai-train=no'),
      ...served({ 'content-signal': 'ai-train=yes' }),
    });
    expect(statementsOn(signals, 'train')).toMatchObject([
      { answer: 'no', text: 'ai-train=no', source: 'robots.txt line 2', from: 'signals' },
      { answer: 'yes', text: 'ai-train=yes', source: 'the response header', from: 'page' },
    ]);
    expect(tupleFromSignals(signals)).toBe('0/0/0/0');
  });

  test('Content-Usage in robots.txt says nothing about a disallowed path', async () => {
    const signals = await signalsOf({
      ...forAll('Disallow: /story', 'Content-Usage: train-ai=y'),
      ...served({ 'content-usage': 'search=n' }),
    });
    expect(answersOf(signals)).toBe('no - - -');
    expect(remarksOf(signals, 'Content-Usage')).toEqual([expect.stringContaining('disallows')]);
  });
});

const permit = (usages) => `<permits type="usage">${usages}</permits>`;
const prohibit = (usages) => `<prohibits type="usage">${usages}</prohibits>`;
const content = (url, ...licences) =>
  `<content url="${url}">${licences.map((terms) => `<license>${terms}</license>`).join('')}</content>`;
const rsl = (...contents) => `<rsl xmlns="https://rslstandard.org/rsl">${contents.join('')}</rsl>`;
const inline = (text) => `<script type="application/rsl+xml">${text}</script>`;
const licenceLink = (href) => `<link rel="license" type="application/rsl+xml" href="${href}">`;
const licensed = (text) => ({ ...robots('License: https://news.example/rsl.xml'), '/rsl.xml': text });

describe('RSL', () => {
  const PAID = '<payment type="crawl"/>';
  test.each([
    [[permit('all')], 'yes yes yes yes'],
    [[permit('all') + prohibit('ai-train')], 'yes yes yes no'],
    [[prohibit('ai-all')], '- no no no'],
    [[permit('Search, ai-index')], 'yes no yes no'],
    [[`${permit('all')}<payment type="free"/>`], 'yes yes yes yes'],
    [[permit('ai-all') + PAID], 'no terms terms terms'],
    [[`${permit('all')}<permits type="user">education</permits>`], 'terms terms terms terms'],
    [[`${permit('all')}<prohibits type="geo">EU</prohibits>`], 'terms terms terms terms'],
    [[prohibit('ai-train') + PAID], 'terms terms terms no'],
    [[permit('search'), permit('ai-train') + PAID], 'yes no no terms'],
    [[permit('all'), prohibit('ai-train')], 'yes yes yes no'],
    [[''], '- - - -'],
  ])('%s', async (licences, expected) => {
    expect(answersOf(await signalsOf(licensed(rsl(content('/', ...licences)))))).toBe(expected);
  });

  test('a licence server puts a grant on terms, which is never a yes', async () => {
    const text = rsl(content('/', permit('all'))).replace('url=', 'server="https://rsl.example" url=');
    const signals = await signalsOf({ ...licensed(text), ...served({}, inline(rsl(content('', permit('all'))))) });
    expect([answersOf(signals), rowOf(signals, 'RSL').cells, tupleFromSignals(signals)]).toEqual([
      'yes+terms yes+terms yes+terms yes+terms',
      {},
      '0/0/0/0',
    ]);
  });

  test.each([
    ['/story$', true],
    ['https://news.example/st*', true],
    ['/other/longer', false],
    ['https://other.example/story', false],
    ['', false],
  ])('the closest content applies: %j', async (url, applies) => {
    const text = rsl(content(url, permit('all')), content('/', permit('search')));
    expect(answersOf(await signalsOf(licensed(text)))).toBe(applies ? 'yes yes yes yes' : 'yes no no no');
  });

  const text = rsl(content('', prohibit('ai-train')));
  test.each([
    ['the licence in the page', served({}, inline(`\n<?xml version="1.0"?>${text}`))],
    ['the licence from a link tag', served({}, '<base href="/legal/">', licenceLink('a.xml'))],
    ['the licence from the Link header', served({ link: '</legal/a.xml>; rel=license; type="application/rsl+xml"' })],
  ])('%s', async (source, files) => {
    const signals = await signalsOf({ ...files, '/legal/a.xml': `\uFEFF${text}\r\n` });
    expect(statementsOn(signals, 'train')).toMatchObject([{ signal: 'RSL', answer: 'no', source, from: 'page' }]);
  });

  test('a licence for one crawler or a part of the page is only shown', async () => {
    const all = rsl(content('/', permit('all')));
    const signals = await signalsOf({
      page: page({ head: [], body: `<figure>${inline(all)}${licenceLink('/b.xml')}</figure>` }),
      ...robots('User-agent: GPTBot', 'License: /a.xml'),
      '/a.xml': all,
      '/b.xml': all,
    });
    expect([answersOf(signals), signals.licences, remarksOf(signals, 'RSL').length]).toEqual(['- - - -', [], 3]);
  });

  test.each([
    [new TypeError('offline'), 'network'],
    [{ status: 503 }, '503'],
    [' '.repeat(600_000), 'size limit'],
    ['<rsl><content', 'well-formed'],
    ['<html></html>', 'well-formed'],
    [`<rsl>${'<a>'.repeat(100_000)}`, 'well-formed'],
  ])('one that cannot be read is named, with the cause (%#)', async (file, cause) => {
    const signals = await signalsOf(licensed(file));
    expect(unreadPlaces(signals)).toEqual(['the licence from robots.txt line 1']);
    expect(remarksOf(signals, 'RSL')).toEqual([expect.stringContaining(cause)]);
    expect(signals.licences).toMatchObject([{ kind: 'licence', url: 'https://news.example/rsl.xml' }]);
  });

  test('fetches are guarded and few, and each address is asked for once', async () => {
    const names = ['http://printer.local/a', '/b', '/b', '/c', '/d', '/e'];
    const signals = await signalsOf(robots(...names.map((name) => `License: ${name}`)));
    expect(signals.licences.map(({ url, failure }) => `${url.at(-1)} ${failure}`)).toEqual([
      'a private-address',
      'b status',
      'c status',
      'd status',
    ]);
    expect(unreadPlaces(signals)).toContain('further RSL licences');
  });

  test('an export leaves out what a signed-in page said', async () => {
    const report = await inspectFiles({
      ...served(
        { 'content-signal': 'ai-train=yes, use=private-word' },
        USAGE,
        meta(),
        licenceLink('/private-word.xml'),
      ),
    });
    expect(JSON.stringify(redactReport(report))).toContain('private-word');
    report.files.page.signedIn = true;
    expect(JSON.stringify(redactReport(report))).not.toContain('private-word');
  });
});

describe('the corrected line', () => {
  const POLICIES = Array.from({ length: 16 }, (_, bits) => tupleOf((use) => Boolean(bits & (1 << USES.indexOf(use)))));
  const ZONE = '<aside data-ames-policy="0/1/0/0"><p>Comments.</p></aside>';
  const inRobots = (line) => ({ others: forAll(line) });
  const inHeader = (line) => ({ headers: line ? Object.fromEntries([line.toLowerCase().split(/: (.*)/, 2)]) : {} });
  const inHead = (line) => ({ head: [line] });
  const inFile = (line) => ({ others: { '/.well-known/tdmrep.json': `[{"location": "/", ${line}}]` } });
  const inLicence = (line) => ({ others: licensed(rsl(content('/', line))) });
  const inPage = (line) => inHead(`<script type="application/rsl+xml">${rsl(content('', line))}</script>`);
  const inspect = (policy, { headers, head = [], others }, body = ARTICLE) =>
    inspectFiles({ page: { body: page({ head: [USAGE, meta(policy), ...head], body }), headers }, ...others });
  const contradictions = ({ findings }) => findings.filter(({ rule }) => rule === 'signal-contradicts');

  test.each([
    ['Content-Signal: search=yes, ai-input=yes, ai-train=yes', inRobots],
    ['Content-Signal: /story Search = Yes,ai-input=yes, ai-train=no, use=immediate', inRobots],
    ['Content-Usage: train-ai=y;a=1, search=y', inHeader],
    ['Content-Usage: /story train-ai=y, search=n', inRobots],
    ['<meta name="tdm-reservation" content="0">', inHead],
    ['tdm-reservation: 0', inHeader],
    [permit('all'), inPage],
    [permit('search'), inPage],
  ])('for %s clears the finding and raises nothing, under every policy', async (line, place) => {
    let corrected = 0;
    for (const policy of POLICIES) {
      for (const body of [ARTICLE, ARTICLE + ZONE]) {
        const before = await inspect(policy, place(line), body);
        const others = before.findings.filter(({ replacement }) => !replacement).map(({ rule }) => rule);
        for (const { replacement } of contradictions(before).filter((found) => found.replacement)) {
          const after = await inspect(policy, place(replacement), body);
          expect(after.findings.filter((found) => found.replacement)).toEqual([]);
          expect(others).toEqual(expect.arrayContaining(after.findings.map(({ rule }) => rule)));
          corrected++;
        }
      }
    }
    expect(corrected).toBeGreaterThan(7);
  });

  test.each([
    ['1/1/0/0', 'ai-input=yes', undefined],
    ['1/0/0/0', 'ai-input=yes, use=reference', 'Content-Signal: /story$ ai-input=no, use=reference'],
    ['1/0/1/0', 'ai-input=no', undefined],
    ['1/0/1/0', 'ai-input=yes', 'Content-Signal: /story$ ai-input=no'],
  ])('under %s, for %s', async (policy, value, expected) => {
    const found = contradictions(await inspect(policy, inRobots(`Content-Signal: ${value}`)));
    expect(found.map(({ replacement }) => replacement)).toEqual(expected ? [expected] : []);
  });

  test.each([
    ['Content-Signal: search=yes, ai-train=no', inRobots],
    ['<meta name="robots" content="None, max-snippet:0 noai">', inHead],
    ['X-Robots-Tag: noindex', inHeader],
    ['"tdm-reservation": 1', inFile],
    [prohibit('ai-input ai-train'), inLicence],
  ])('is never offered to lift %s: the fix tightens AMES', async (line, place) => {
    const found = contradictions(await inspect('1/1/1/1', place(line)));
    expect(found).not.toEqual([]);
    for (const { replacement, fix } of found)
      expect([replacement, fix]).toEqual([undefined, expect.stringMatching(/^Take .* out of your AMES policy/)]);
  });

  test.each([
    ['a licence that other pages share', inLicence(permit('all'))],
    [
      'a line whose neighbour’s refusal it would silence',
      inRobots('Content-Signal: search=yes\nContent-Signal: ai-train=no'),
    ],
    ['a line with a longer path than the page’s', inRobots('Content-Signal: /s*t*o*r*y search=yes')],
    ['an address with a query', { others: { url: `${PAGE}?p=1`, ...forAll('Content-Signal: search=yes') } }],
  ])('is not offered for %s', async (_, place) => {
    const [{ replacement, fix }] = contradictions(await inspect('0/0/0/0', place));
    expect([replacement, fix]).toEqual([
      undefined,
      expect.stringMatching(/for this page too.*only if no page that it covers/),
    ]);
  });

  test('a yes to what only a zone reserves is marked, and a no is right', async () => {
    const report = await inspect('1/1/1/1', inHeader('Content-Signal: search=no, ai-train=yes'), ARTICLE + ZONE);
    const { statements } = rowOf(report.signals, 'Content-Signal');
    expect(statements.map((statement) => contradiction(statement, report))).toEqual([null, 'zone']);
    expect(contradictions(report)).toMatchObject([
      {
        message: expect.stringContaining('a zone’s own policy'),
        replacement: 'Content-Signal: search=no, ai-train=no',
        replacementFrom: ['page'],
        widens: true,
      },
    ]);
  });
});

describe('a prohibition is not lost', () => {
  const rsl = (contents) =>
    served(
      {},
      `<script type="application/rsl+xml"><rsl xmlns="https://rslstandard.org/rsl">${contents}</rsl></script>`,
    );
  const content = (url, terms) => `<content url="${url}"><license>${terms}</license></content>`;
  const ALL = '<permits type="usage">all</permits>';
  const onTraining = async (files) => statementsOn(await signalsOf(files), 'train').map(({ answer }) => answer);

  test.each([
    ['train-ai beside a grant of all', rsl(content('/', `${ALL}<prohibits type="usage">train-ai</prohibits>`))],
    [
      'under a closer content',
      rsl(content('/', '<prohibits type="usage">ai-train</prohibits>') + content('/story', ALL)),
    ],
  ])('%s', async (_, files) => {
    expect(await onTraining(files)).toEqual(['no']);
  });

  test('another namespace grants nothing', async () => {
    const files = rsl(content('/', '<permits xmlns="https://other.example" type="usage">all</permits>'));
    expect(await onTraining(files)).not.toContain('yes');
  });

  test('ai-use speaks of answers', async () => {
    const signals = await signalsOf(robots('User-agent: *', 'Content-Usage: ai-use=n'));
    expect(statementsOn(signals, 'ephemeral').map(({ answer }) => answer)).toEqual(['no']);
  });

  test('one line can name several crawlers', async () => {
    const { crawlers } = await signalsOf(robots('User-agent: GPTBot, ClaudeBot', 'Disallow: /'));
    expect(
      crawlers
        .filter(({ allowed }) => !allowed)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(['ClaudeBot', 'GPTBot']);
  });
});
