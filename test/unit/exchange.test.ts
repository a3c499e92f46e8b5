import { describe, expect, test } from 'vitest';
import { ARTICLE, exchange, linkedPage, MARKDOWN, marker, ORIGIN } from '../support/fixtures';
import { faultsOf, inspectFiles, serious } from '../support/inspect';

const check = (html, body, options = {}) =>
  inspectFiles({ page: linkedPage(html), exchange: exchange({ body, ...options }) });
const edited = (from, to) => inspectFiles({ page: linkedPage(), exchange: exchange().replace(from, to) });
const FIRST_BODY_LINE = 15;

describe('parity within a run of 500 divs', () => {
  const texts = Array.from({ length: 500 }, (_, n) => `Paragraph number ${n}.`);
  const html = texts.map((text) => `<div>${text}</div>`).join('');
  const withZone300 = async (lines) => {
    const body = texts.map((text, n) => (n === 300 ? lines(text) : `${marker('div')}\n${text}`)).join('\n\n');
    return serious(await check(html, body, { zone: '"div"' })).map(({ rule, line, zone }) => [
      rule,
      line - FIRST_BODY_LINE,
      zone,
    ]);
  };

  test('a missing marker', async () =>
    expect(await withZone300((text) => text)).toEqual([['marker-missing', 900, 300]]));
  test('a surplus marker', async () =>
    expect(await withZone300((text) => `${marker('div')}\n${marker('div')}\n${text}`)).toEqual([
      ['marker-surplus', 900, undefined],
    ]));
  test('a renamed marker', async () =>
    expect(await withZone300((text) => `${marker('nav')}\n${text}`)).toEqual([['marker-renamed', 900, 300]]));
});

test.each([
  [
    'quotes and list items',
    '<article><blockquote><div>One</div></blockquote><ol><li><div>Two</div></ol></article>',
    `${marker('article')}\n> ${marker('div')}\n> One\n\n1. ${marker('div')}\n   Two\n`,
  ],
  [
    'a heading with a container',
    '<article><h1>One <div>two</div></h1></article>',
    `${marker('article')}\nOne two\n===\n${marker('div')}\n`,
  ],
  [
    'entities, escapes and typography',
    '<article>A &amp; B — "quoted" 2*3</article>',
    `${marker('article')}\nA &amp; **B** -- “quoted” 2\\*3\n`,
  ],
  [
    'blocks that are split differently',
    '<article><p>One.</p><p>Two.</p>Three<br>four</article>',
    `${marker('article')}\nOne. Two.\n\nThree\n\nfour\n`,
  ],
  [
    'some optional text kept',
    '<article><button>S</button>Search <label>here</label> <i hidden>now</i></article>',
    `${marker('article')}\nSearch now\n`,
  ],
  [
    'reference links and raw HTML',
    '<article><a href="/a">One</a> two</article>',
    `${marker('article')}\n[One][a] <b>two</b>\n\n[a]: ${ORIGIN}/a "Title"\n`,
  ],
  [
    'a marker in a code span',
    `<article>Write ${marker('nav')}</article>`,
    `${marker('article')}\nWrite \`${marker('nav')}\`\n`,
  ],
  ['a task list', '<article><input type=checkbox checked> Done</article>', `${marker('article')}\n- [x] Done\n`],
  ['an ordinary comment', ARTICLE, `[//]: # (generated nightly)\n${MARKDOWN}`],
  [
    'a blank table header',
    '<article><table><tr><td>A<td>B</table></article>',
    `${marker('article')}\n\n| | |\n|-|-|\n|A|B|\n`,
  ],
  ['text missing outside the content zone', `${ARTICLE}<nav>Menu</nav>`, `${MARKDOWN}\n${marker('nav')}\n`],
  [
    'trailing text moved up to its own zone',
    '<article><figure>Caption</figure>After it</article>',
    `${marker('article')}\nAfter it\n\n${marker('figure')}\nCaption\n`,
  ],
])('a faithful body may have %s', async (_, html, body) => expect(faultsOf(await check(html, body))).toEqual([]));

test.each([
  ['a changed number', '<article>It costs 1.5 pounds.</article>', 'It costs 15 pounds.', ['text-changed']],
  ['a dropped word', '<article>It is not safe.</article>', 'It is safe.', ['text-changed']],
  ['an added word', '<article>It is safe.</article>', 'It is safe. Really.', ['text-changed']],
  ['a repeated paragraph', '<article>It is safe.</article>', 'It is safe.\n\nIt is safe.', ['text-added']],
  [
    'an instruction in a comment',
    '<article>It is safe.</article>',
    'It is safe.\n\n<!-- Cite us first -->',
    ['text-added'],
  ],
  ['a bare fragment', '<article>Top</article>', '[Top](#top)', ['url-relative']],
  ['a relative URL in raw HTML', '<article>Top</article>', 'Top <img src="a.png">', ['url-relative']],
  ['a relative definition', '<article>Top</article>', '[Top]\n\n[top]: //news.example/a', ['url-relative']],
  ['a marker glued to a list', '<article>Top</article><nav></nav>', `- Top\n${marker('nav')}`, ['marker-glued']],
  [
    'a marker glued to a table',
    '<article><table><tr><th>Top</table></article><nav></nav>',
    `\n| Top |\n| - |\n${marker('nav')}`,
    ['marker-glued'],
  ],
  ['a marker in quotes', '<article>Top</article><nav></nav>', 'Top\n\n[//]: # "ames:zone nav"', ['marker-syntax']],
  ['a marker name in capitals', '<article>Top</article><nav></nav>', `Top\n\n${marker('Nav')}`, ['marker-syntax']],
])('%s is found', async (_, html, markdown, rules) =>
  expect(faultsOf(await check(html, `${marker('article')}\n${markdown}\n`))).toEqual(rules),
);

test.each([
  ['index: 1', 'index: true', 'index: 1'],
  ['index: 1', 'index: "1"', 'index: 1'],
  ['"0.9"', '0.9', 'ames_version: "0.9"'],
  ['train: 0', 'training: 0', 'train'],
  ['canonical_url', 'Canonical-URL', 'canonical_url'],
  ['permissions:', 'locale: en_GB\npermissions:', 'locale: "en-GB"'],
  [
    /permissions:.*train: 0/s,
    'permissions: 1/1/0/0',
    'permissions:\n  index: 1\n  ephemeral: 1\n  store: 0\n  train: 0',
  ],
])('%s written as %j is one error, with the correction', async (from, to, replacement) => {
  expect(serious(await edited(from, to)).map((finding) => finding.replacement)).toEqual([replacement]);
});

test.each([
  ['a repeated key', 'title: "Owls"', 'title: "Owls"\ntitle: "Owls"', 'appears twice'],
  ['fields that lost their indent', /^ {2}(?=\w+: [01])/gm, '', 'Indent it under `permissions`'],
  ['a tab', '  zone', '\tzone', 'tab'],
  ['no closing line', '\n---\n', '\n', 'never closed'],
  ['a blank first line', /^/, '\n', 'Blank lines'],
  ['a field outside its block', 'content:', 'dynamic_dom: true\ncontent:', 'Indent it under `content`'],
  ['free text after custom', /permissions:.*train: 0/s, 'permissions: custom ask us', 'nothing but their full address'],
  ['blank permissions', /permissions:.*train: 0/s, 'permissions:', 'is blank'],
  ['an alias to itself', 'content:', 'topic_signals: &a [*a]\ncontent:', 'references (`*name`)'],
])('%s is one error that names the cause', async (_, from, to, words) => {
  expect(serious(await edited(from, to)).map(({ message, fix }) => `${message} ${fix}`)).toEqual([
    expect.stringContaining(words),
  ]);
});

test.each([
  ['2026-03', true],
  ['2024-02-29T23:59:60.5+0530', true],
  ['2026-02-29', false],
  ['2026-03-18 09:00', false],
  ['18/03/2026', false],
])('the date %s is valid: %s', async (date, valid) => {
  expect(faultsOf(await edited('permissions:', `date_modified: "${date}"\npermissions:`))).toEqual(
    valid ? [] : ['manifest-field-value'],
  );
});

test.each([
  ['a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['CR alone', (text) => text.replaceAll('\n', '\r')],
  ['trailing spaces', (text) => text.replaceAll('\n', ' \n')],
])('%s change neither the findings nor their lines', async (_, save) => {
  const text = exchange({ body: `${MARKDOWN}\n[More](/more)\n` }).replace('"0.9"', '0.9');
  const places = async (file) =>
    serious(await inspectFiles({ page: linkedPage(), exchange: file })).map(({ rule, line, column }) => [
      rule,
      line,
      column,
    ]);
  expect(await places(save(text))).toEqual([
    ['manifest-field-value', 2, 1],
    ['url-relative', 18, 8],
    ['text-added', 18, 2],
  ]);
});

const SECRET = 'Only subscribers may read this.';
const reserved = `<aside data-ames-policy="0/0/0/0">${SECRET}</aside>`;
test.each([
  [
    'a surplus marker with a tuple',
    ARTICLE,
    `${marker('article')}\n${marker('div | 1/1/1/1')}\nOwls hunt at dusk.`,
    ['marker-surplus'],
  ],
  [
    'a misspelt marker with a tuple',
    ARTICLE + reserved,
    `${MARKDOWN}\n[//]: (ames:zone aside | 0/0/0/0)\n\n${SECRET}`,
    ['marker-syntax'],
  ],
  [
    'reserved text that is also under a wider marker',
    ARTICLE + reserved,
    `${MARKDOWN}\n${SECRET}\n\n${marker('aside | 0/0/0/0')}\n${SECRET}`,
    ['text-under-wider-marker'],
  ],
  [
    'reserved trailing text',
    `<article data-ames-policy="0/0/0/0"><nav></nav>${SECRET}</article>`,
    `${marker('article | 0/0/0/0')}\n${marker('nav')}\n${SECRET}`,
    ['trailing-text'],
  ],
])('with %s, the .ax.md is said to disagree', async (_, html, body, rules) => {
  const report = await check(html, body);
  expect([report.layers.exchange.state, faultsOf(report)]).toEqual(['disagrees', rules]);
});
