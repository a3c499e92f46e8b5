import { expect, test } from 'vitest';
import { translate } from '../../lib';
import { exchange, linkedPage, marker, ORIGIN, PAGE } from '../support/fixtures';
import { faultsOf, inspectFiles } from '../support/inspect';

const check = (html, body) => inspectFiles({ page: linkedPage(html), exchange: exchange({ body }) });
const faults = async (html, markdown) =>
  faultsOf(await check(`<article>${html}</article>`, `${marker('article')}\n\n${markdown}\n`)).sort();
const link = (label, path) => `[${label}](${ORIGIN}${path})`;
const REWORDED = ['text-changed'];
const HALF = '<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>';

const FAITHFUL = [
  ['“Cold” — under −2 °C, 1990–2000…', '"Cold" -- under -2 °C, 1990--2000...'],
  ['<b>1</b>/<b>2</b> of -<i>3</i> and <s>5</s>', '**1**/**2** of -*3* and ~~5~~'],
  ['½ cup', '1/2 cup'],
  ['10<sup>3</sup> and 10<sup>−3</sup> and 2<sup>8</sup>', '10^3 and 10⁻³ and 2<sup>8</sup>'],
  ['In 2020<sup><a href="#n">1</a></sup>', `In 2020[1](${PAGE}#n)`],
  ['<p>Step 1.</p><p>2 eggs -</p><p>3 figs</p>', 'Step 1. 2 eggs - 3 figs'],
  ['<p>- 3 figs</p>', '- 3 figs'],
  ['Home → News | 2026', 'Home News 2026'],
  [`<p>Add ${HALF} cup.</p>`, 'Add $`\\frac{1}{2}`$ cup.'],
  [`<p>Add:</p>${HALF}`, 'Add:\n\n```math\n\\tfrac12\n```'],
  ['<pre>if a:\n\n\tb()  \n</pre>', '    if a:\n\n    \tb()'],
  ['<ul><li><pre>a {\n  b\n}</pre></ul>', '* ~~~js\n  a {\n    b\n  }\n  ~~~'],
  ['<blockquote><pre>a\n  b</pre></blockquote>', '> <pre>a\n>   b</pre>'],
  ['<pre><button>Copy</button>a.b</pre>', '```\na.b\n```'],
  ['<code><table><tr><td>a</td><td>.</td></tr></table></code>', '`a` | `.`'],
  ['Call <code>a.b()</code>', 'Call a.b()'],
  ['<h2>Gear</h2><p>Gear</p><ol><li>Mask<li>Fins</ol>', 'Gear\n---\n\nGear\n\n+ Mask\n\n+ Fins'],
  ['<h2>Gear</h2><ul><li>Mask</ul>', '<h3>Gear</h3>\n<ul><li>Mask</li></ul>'],
  ['<a href="/é (1)">Map</a>', link('Map', '/%c3%a9%20%281%29')],
  ['<a href="/a">Map</a>', `<a href="${ORIGIN}/a">Map</a>`],
  [`<a href="/a">${ORIGIN}/a</a>`, `${ORIGIN}/a`],
  ['Map<a href="/a"></a><a href="#m">#</a><img src="/a.png" alt=""><img src="/p" width=1 height=1>', 'Map'],
  ['<picture><source srcset="/a.webp 1x,/b,c.webp 2x"><img src="/a.png"></picture>', `!${link('', '/b,c.webp')}`],
];

test.each(FAITHFUL)('%j agrees with %j', async (html, markdown) => expect(await faults(html, markdown)).toEqual([]));

test.each(FAITHFUL)('%j agrees with our own translation', async (html) => {
  const page = linkedPage(`<article>${html}</article>`);
  expect(faultsOf(await inspectFiles({ page, exchange: translate(page, { url: PAGE }).markdown }))).toEqual([]);
});

test.each([
  ['At −18 °C', 'At 18 °C', REWORDED],
  ['−18 °C', '18 °C', REWORDED],
  ['Owes -$5', 'Owes $5', REWORDED],
  ['1/2 tablet', '12 tablet', REWORDED],
  ['At 1:30', 'At 130', REWORDED],
  ['2 * 3', '2 3', REWORDED],
  ['Take .5 mg', 'Take 5 mg', REWORDED],
  ['About ~5', 'About 5', REWORDED],
  ['p &lt; 0.05', 'p > 0.05', REWORDED],
  ['a != b', 'a = b', REWORDED],
  ['a ≤ b', 'a ≥ b', REWORDED],
  ['10<sup>3</sup>', '103', REWORDED],
  [`Add ${HALF} cup.`, 'Add cup.', ['text-missing']],
  [`<p>Add ${HALF} cup.</p><p>Stir.</p>`, 'Add $\\frac12$ cup.\n\nShake.', REWORDED],
  ['<pre>if a:\n  b\n  c</pre>', '```\nif a:\n  b\nc\n```', ['code-changed']],
  ['<pre>a &amp;&amp; b</pre>', '```\na || b\n```', ['code-changed']],
  ['<pre>a += b</pre>', '```\na -= b\n```', REWORDED],
  ['Use <code>rm x</code>', 'Use `rm x*`', ['code-changed']],
  ['Use <code>--force</code>', 'Use force', ['code-changed']],
  ['<a href="/a">One</a>', link('One', '/b'), ['address-changed']],
  ['<a href="/a">One</a>', link('Two', '/b'), REWORDED],
  ['<a href="/a">One</a>', 'One', ['address-missing']],
  [
    '<a href="/a">One</a> <a href="/b">Two</a>',
    `${link('One', '/b')} ${link('Two', '/a')}`,
    ['address-changed', 'address-changed'],
  ],
  ['One<img src="/a.png" alt="A">', 'One', ['address-missing']],
  ['One<img src="/a.png" alt="">', `One !${link('', '/b.png')}`, ['address-changed']],
  ['<h2>One</h2><h2>Two</h2>', '## One\n\n**Two**', ['structure-flattened']],
  ['<ul><li>One<li>Two</ul>', 'One, Two', ['structure-flattened']],
  ['<pre>a.b</pre>', 'a.b', ['structure-flattened']],
])('%j does not agree with %j', async (html, markdown, rules) => expect(await faults(html, markdown)).toEqual(rules));

const OPEN = 'Owls hunt at dusk.';
const LETTER = 'We counted nine nests in May and two of them were empty.';
const JAPANESE = '五月に九つの巣を数えたが、二つは空だった。';
const withLetter = (open, reserved, inArticle, inAside) =>
  check(
    `<article><p>${open}</p></article><aside data-ames-policy="0/0/0/0">${reserved}</aside>`,
    `${marker('article')}\n${inArticle}\n\n${marker('aside | 0/0/0/0')}\n${inAside}\n`,
  );

test.each([
  ['copied into a paragraph', LETTER, `${OPEN} ${LETTER}`, LETTER],
  ['moved with a word changed', LETTER, `${OPEN}\n\n${LETTER.replace('May', 'June')}`, ''],
  ['quoted in part', `${LETTER} ${'Nothing else stirred. '.repeat(9)}`, `${OPEN}\n\n${LETTER}`, ''],
  ['in Japanese, with a word changed', JAPANESE, `${OPEN} ${JAPANESE.replace('九', '八')}`, JAPANESE],
  ['an image', '<img src="/n.png" alt="">', `${OPEN} !${link('', '/n.png')}`, ''],
])('reserved content leaks when it is %s', async (_, reserved, inArticle, inAside) => {
  const report = await withLetter(OPEN, reserved, inArticle, inAside);
  expect([report.layers.exchange.state, faultsOf(report)]).toEqual(['disagrees', ['text-under-wider-marker']]);
});

test('words that the wider zone has itself are no leak, even where they are stale', async () => {
  const report = await withLetter(`${LETTER} ${OPEN}`, LETTER, `${LETTER} Owls hunt at dawn.`, LETTER);
  expect(faultsOf(report).sort()).toEqual(REWORDED);
});

test('an image that the wider zone has itself is no leak', async () => {
  const [html, markdown] = ['<img src="/n.png" alt="N">', `!${link('N', '/n.png')}`];
  expect(faultsOf(await withLetter(html, html, markdown, markdown))).toEqual([]);
});

test('a staged page’s links agree with their live addresses', async () => {
  const origin = 'http://localhost:4000';
  const report = await inspectFiles({
    url: `${origin}/story`,
    staging: { origin, host: new URL(ORIGIN).host },
    page: linkedPage('<article><a href="/a">One</a> <a href="/b">Two</a></article>'),
    exchange: exchange({ body: `${marker('article')}\n${link('One', '/a')} ${link('Two', '/c')}\n` }),
  });
  expect(report.findings.filter(({ rule }) => rule.startsWith('address-')).map(({ message }) => message)).toEqual([
    expect.stringContaining(`${ORIGIN}/b`),
  ]);
});

test.each([
  ['/a.png', []],
  ['/b.png', ['address-changed']],
])('a declared item stands for its URL, %s', async (path, rules) => {
  const report = await inspectFiles({
    page: linkedPage('<article><img src="/a.png" alt="Nest"></article>'),
    exchange: exchange({
      more: `media:\n  - id: nest\n    url: "${ORIGIN}${path}"\n    type: photo\n    alt_text: Nest`,
      body: `${marker('article')}\n![Nest](ames-media:nest)\n`,
    }),
  });
  expect(faultsOf(report)).toEqual(rules);
});

const doses = (...rows) =>
  `<table><tr><th>Who</th><th>Toxic</th><th>Safe</th></tr>${rows.map((row) => `<tr><td>${row.join('<td>')}`).join('')}</table>`;
const piped = (...rows) => ['Who|Toxic|Safe', '-|-|-', ...rows].map((row) => `|${row}|`).join('\n');
test.each([
  ['<ol><li>Rinse<li>Dry</ol>', '1. Dry\n2. Rinse'],
  [doses(['Adult', 500, ''], ['Child', 50, '']), piped('Adult|50|', 'Child|500|')],
  [doses(['Yew', 'yes', '']), piped('Yew||yes')],
  [doses(['Yew', 12, 3]), piped('Yew|1|23')],
])('%j is out of order in %j', async (html, markdown) =>
  expect(await faults(html, markdown)).toEqual(['text-reordered']),
);

test.each([
  `![I dived the north bed in May and found it bare](${ORIGIN}/a.png)`,
  `[Owls](${ORIGIN}/ "I dived the north bed in May and found it bare")`,
  '[//]: # (I dived the north bed in May and found it bare)',
  `![](${ORIGIN}/bed.png?w=2)`,
])('reserved content leaks in %j', async (markdown) => {
  const html =
    '<article>Owls</article><aside data-ames-policy="0/0/0/0">I dived the north bed in May and found it bare.<img src="/bed.png"></aside>';
  const report = await check(html, `${marker('article')}\nOwls\n\n${markdown}\n\n${marker('aside | 0/0/0/0')}\n`);
  expect([faultsOf(report)[0], report.uses.index.state]).toEqual(['text-under-wider-marker', 'disputed']);
});
