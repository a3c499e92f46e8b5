// A fix that is offered must work: it clears its finding, and raises nothing new.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyRules, translate } from '../../lib';
import { USES } from '../../lib/engine/ames/policy';
import { listOfUses } from '../../lib/engine/words/uses';
import { demoPages } from '../demo/pages';
import { EXAMPLES } from '../rules/reference';
import { ARTICLE, exchange, link, linkedPage, meta, ORIGIN, PAGE, page, site, USAGE } from '../support/fixtures';
import { faultsOf, inspectFiles, serious } from '../support/inspect';
import { seeded } from '../support/random';

const isEdit = ({ replacement, span } = {}) => replacement !== undefined && span;
const hasEdit = (finding) => isEdit(finding) || isEdit(finding.counterpart);

/** Puts each replacement in place of what its finding underlines, and regenerates where it says to. */
function applied(files, findings) {
  const fixed = { ...files };
  const edits = findings
    .flatMap((finding) => [
      ...[finding, ...finding.repeats].map(({ span }) => ({ ...finding, span })),
      finding.counterpart,
    ])
    .filter(isEdit);
  for (const { file, span, replacement } of edits.sort((a, b) => b.span.start - a.span.start))
    fixed[file] = fixed[file].slice(0, span.start) + replacement + fixed[file].slice(span.end);
  if (findings.some(({ file, regenerates }) => regenerates && file === 'page'))
    fixed.exchange = translate(fixed.page, { url: PAGE, publisher: 'News' }).markdown;
  return fixed;
}

/** Gives the rules whose fixes were tried. */
async function expectFixesToWork(files) {
  const report = await inspectFiles(files);
  const offered = report.findings.filter(hasEdit);
  for (const finding of offered) {
    const after = await inspectFiles(applied(files, [finding]));
    const count = ({ findings }) => findings.filter(({ rule }) => rule === finding.rule).length;
    expect(count(after), finding.rule).toBeLessThan(count(report));
    expect(
      faultsOf(after).filter((rule) => !faultsOf(report).includes(rule)),
      finding.rule,
    ).toEqual([]);
  }
  return offered.map(({ rule }) => rule);
}

function withTranslation(files) {
  const html = files.page.replace('</head>', `${link()}</head>`).replace('<body>', '<body><main>Owls</main>');
  return { ...files, page: html, exchange: translate(html, { url: PAGE, policy: '1/1/0/0' }).markdown };
}

test('in every rule’s failing example, also with a .ax.md and with CRLF', async () => {
  const tried = new Set();
  for (const { failing } of Object.values(EXAMPLES)) {
    const { files } = failing;
    const crlf = Object.fromEntries(
      Object.entries(files).map(([name, file]) => [name, file.replaceAll?.('\n', '\r\n') ?? file]),
    );
    const mayTranslate =
      typeof files.page === 'string' && !files.exchange && !files.tab && !files.page.includes('.ax.md');
    for (const variant of [files, crlf, ...(mayTranslate ? [withTranslation(files)] : [])])
      for (const rule of await expectFixesToWork(variant)) tried.add(rule);
  }
  expect(tried.size).toBeGreaterThanOrEqual(30);
});

const dynamic = (content) => ({
  page: linkedPage(),
  tab: linkedPage('<article><p>Owls hunt at dusk.</p><div>New</div></article>'),
  exchange: exchange().replace('content:\n  zone: "article"', content),
});

test.each([
  ['dynamic-dom-missing', dynamic('content:\n    zone: "article"')],
  ['dynamic-dom-missing', dynamic('content: { zone: article }')],
  ['dynamic-dom-missing', dynamic('content:\n  zone: article\n  dynamic_dom: false # why')],
  [
    'manifest-syntax',
    { page: linkedPage(), exchange: exchange({ more: 'visual_register:\n  colors: [#1a1a1a, "#fff", #000]' }) },
  ],
  ['manifest-field-missing', { page: linkedPage(), exchange: exchange().replace('ames_version: "0.9"\n', '') }],
  ['title-differs', { page: linkedPage(), exchange: exchange().replace('title: "Owls"', 'title: >\n  Hawks') }],
  [
    'attribute-not-on-container',
    withTranslation({
      page: page({ body: '<article><p class=a data-ames-policy="0/0/0/0">Theirs</p><p>Ours</p></article>' }),
    }),
  ],
  [
    'nothing-inherits',
    withTranslation({
      page: page({
        body: `${ARTICLE}<aside data-ames-policy="0/0/0/0"><div id=a>One</div><section>Two</section></aside>`,
      }),
    }),
  ],
])('%s: %#', async (rule, files) => expect(await expectFixesToWork(files)).toContain(rule));

test.each(['trailing-text', 'manifest'])('on the demo’s /mistakes/%s', async (name) => {
  const { files, path } = demoPages(ORIGIN).find((entry) => entry.path === `/mistakes/${name}`);
  const [html, markdown] = [path, `${path}.ax.md`].map((file) => files[file].replaceAll(path, '/story'));
  expect(await expectFixesToWork({ page: html, exchange: markdown })).not.toEqual([]);
});

test('a policy that a script sets is moved into the HTML and the .ax.md, as its fix says', async () => {
  const files = { page: linkedPage(), exchange: exchange(), tab: linkedPage(ARTICLE, '1/0/0/0') };
  const [finding] = (await inspectFiles(files)).findings;
  expect(finding).toMatchObject({
    rule: 'scripts-change-policy',
    regenerates: true,
    fix: expect.stringContaining('make the .ax.md again'),
  });
  const rules = { site: ORIGIN, publisher: 'News', policy: '1/1/0/0' };
  const { markdown } = applyRules(files.tab, { url: PAGE, rules, earlier: files.exchange });
  expect(faultsOf(await inspectFiles({ page: files.tab, tab: files.tab, exchange: markdown }))).toEqual([]);
});

const scriptFinding = async (files) =>
  (await inspectFiles(files)).findings.find(({ rule }) => rule === 'scripts-change-policy');

test('a script’s policy is offered as an edit only where it permits nothing more', async () => {
  const under = (policy) =>
    scriptFinding({ page: linkedPage(), exchange: exchange(), tab: linkedPage(ARTICLE, policy) });
  expect(await under('1/0/0/0')).toMatchObject({
    excerpt: { fault: 'content="1/1/0/0"' },
    replacement: 'content="1/0/0/0"',
  });
  expect(await under('1/0/0/1')).not.toHaveProperty('replacement');
});

test.each([
  ['attribute', / data-ames-policy="[^"]*"/],
  ['tag', /<meta name="ames-policy"[^>]*>/],
])('a policy %s that a render drops belongs in the component', async (_, dropped) => {
  const html = linkedPage(`${ARTICLE}<aside data-ames-policy="0/0/0/0">Letters</aside>`);
  const finding = await scriptFinding({ page: html, exchange: exchange(), tab: html.replace(dropped, '') });
  expect(finding.fix).toContain('in the component or template that the script renders');
  expect(finding.fix).not.toMatch(/server sends|\.ax\.md/);
  expect(finding.regenerates).toBeUndefined();
});

test.each(['\n', '\r\n'])('what a fix replaces keeps its lines, ended by %j', async (ending) => {
  const markdown = exchange().replace('title: "Owls"', 'title: >\n  Hawks').replaceAll('\n', ending);
  const { findings } = await inspectFiles({ page: linkedPage(), exchange: markdown });
  expect(findings.find(({ rule }) => rule === 'title-differs').excerpt.fault).toContain('>\n  Hawks');
});

const DAMAGE = [
  (line) => line,
  (line) => line.replace(':', ' ='),
  (line) => line.replace(/(?<=AMES-\w{3})\w/, ''),
  (line) => (/Publisher/.test(line) ? line : `${line} # a comment`),
  (line) => (/Publisher|Policy/.test(line) ? line : ''),
  (line) => line.replace('1/0/0/0', '1,0,0,0').replace('0.9', '1.0').replace(' news.', ' https://news.'),
];

test('one round of fixes mends a site file, whatever is wrong with each line', async () => {
  const lines = site().trim().split('\n');
  await fc.assert(
    fc.asyncProperty(fc.tuple(...lines.map(() => fc.constantFrom(...DAMAGE))), async (damage) => {
      const files = { page: page({ head: [] }), site: `${lines.map((line, at) => damage[at](line)).join('\n')}\n` };
      const { findings } = await inspectFiles(files);
      const mended = await inspectFiles(applied(files, findings.filter(hasEdit)));
      expect([mended.policy, faultsOf(mended)]).toEqual(['1/0/0/0', []]);
    }),
    seeded(300),
  );
});

const SPELLINGS = ['/x/', '/x', '/x.html', '/x/index.html'];

test.each(SPELLINGS)('at %s, no spelling of the page is replaced as its canonical_url', async (path) => {
  const faultsWith = async (url, html = linkedPage()) =>
    faultsOf(await inspectFiles({ url: ORIGIN + path, page: html, exchange: exchange({ url }) }));
  const declaring = linkedPage().replace('</head>', '<link rel="canonical" href="/x/"></head>');
  for (const other of SPELLINGS)
    expect([await faultsWith(ORIGIN + other), await faultsWith(ORIGIN + other, declaring)]).toEqual([[], []]);
  for (const other of [`${ORIGIN}/y/`, `${ORIGIN}/x/?p=2`, 'https://other.example/x/', 'http://news.example/x/'])
    expect(await faultsWith(other)).toEqual(['canonical-differs']);
});

test.each([
  ['an address', '<a href="//cdn.example/a">Owls</a> <img src="//cdn.example/b.png" alt="Barn">', ''],
  ['a base', '<a href="a">Owls</a> <img src="b.png" alt="Barn">', '<base href="//cdn.example/">'],
])('on an http staging origin, %s with no scheme is read as in production', async (_, links, base) => {
  const html = linkedPage(`<article><p>${links}</p></article>`)
    .replace('href="/story.ax.md"', `href="${PAGE}.ax.md"`)
    .replace('</head>', `${base}</head>`);
  const { markdown } = translate(html, { url: PAGE, publisher: 'News' });
  const staging = { origin: 'http://localhost:4000', host: 'news.example' };
  const faultsWith = async (text) =>
    faultsOf(await inspectFiles({ url: `${staging.origin}/story`, staging, page: html, exchange: text }));
  expect(await faultsWith(markdown)).toEqual([]);
  expect(await faultsWith(markdown.replace('https://cdn', 'http://cdn'))).toEqual(['address-changed']);
});

const PATHS = ['/', '/story', '/story/more', '/storybook'];
const [ROBOTS, TDMREP, LICENCE] = ['/robots.txt', '/.well-known/tdmrep.json', '/licence.xml'];
const anyOf = (...values) => fc.constantFrom(...values);
const anyPolicy = anyOf('0/0/0/0', '1/0/0/0', '0/1/0/1', '1/1/0/0', '1/1/1/1');

const anyRobotsLine = fc
  .tuple(
    anyOf('', '', '/story ', '/story$ ', '/s*y '),
    anyOf(
      ['Content-Signal', 'search=yes, ai-input=yes, ai-train=yes'],
      ['Content-Signal', 'search=yes, ai-train=no'],
      ['Content-Signal', 'ai-input=no'],
      ['Content-Usage', 'search=y, train-ai=y'],
      ['Content-Usage', 'ai-use=n'],
    ),
  )
  .map(([path, [name, value]]) => `${name}: ${path}${value}`);

const anySite = fc
  .record({
    policies: fc.tuple(...PATHS.map(() => fc.option(anyPolicy, { freq: 3 }))),
    zone: anyOf('', '<aside data-ames-policy="0/0/0/0">Letters</aside>'),
    damage: fc.option(
      fc.tuple(
        fc.nat(6),
        anyOf(...DAMAGE, (line) => line.replace(' news.', ' old.')),
      ),
      { freq: 3 },
    ),
    lines: fc.array(fc.oneof({ arbitrary: anyRobotsLine, weight: 4 }, anyOf(`License: ${ORIGIN}${LICENCE}`)), {
      maxLength: 3,
    }),
    reservation: anyOf(0, 1, null),
  })
  .map(({ policies, zone, damage, lines, reservation }) => ({
    pages: Object.fromEntries(
      PATHS.map((path, at) => [
        path,
        page({ head: policies[at] ? [USAGE, meta(policies[at])] : [], body: ARTICLE + (policies[at] ? zone : '') }),
      ]),
    ),
    site: site()
      .split('\n')
      .map((line, at) => (at === damage?.[0] ? damage[1](line) : line))
      .join('\n'),
    [ROBOTS]: ['User-agent: *', ...lines].join('\n'),
    [TDMREP]: JSON.stringify(reservation === null ? [] : [{ location: '/', 'tdm-reservation': reservation }]),
    [LICENCE]:
      '<rsl xmlns="https://rslstandard.org/rsl"><content url="/"><license><permits type="usage">all</permits></license></content></rsl>',
  }));

const inspectSite = ({ pages, ...shared }) =>
  Promise.all(PATHS.map((path) => inspectFiles({ url: ORIGIN + path, page: pages[path], ...shared })));

/** Does what the fix's words say, as the owner of the site would. */
function followed({ pages, ...shared }, path, finding) {
  const { fix, message, replacement } = finding;
  let files = { ...shared, page: pages[path] };
  const line = /\(robots\.txt line (\d+)\)/.exec(message)?.[1];
  if (hasEdit(finding)) files = applied(files, [finding]);
  else if (line) {
    const [at, replaced] = fix.startsWith('Add this line below') ? [Number(line), 0] : [line - 1, 1];
    files[ROBOTS] = files[ROBOTS].split('\n').toSpliced(at, replaced, replacement).join('\n');
  } else {
    expect(fix).toMatch(/^Add this tag to this page’s head/);
    files.page = files.page.replace('</head>', `${replacement}</head>`);
  }
  const { page: html, ...rest } = files;
  return { ...rest, pages: { ...pages, [path]: html } };
}

const permitted = ({ uses }) => USES.filter((use) => ['permitted', 'partly'].includes(uses[use].state));
const saying = ({ signals }, wanted) =>
  signals.rows.flatMap(({ name, statements }) =>
    statements.filter(({ answer }) => answer === wanted).map(({ use }) => `${name} ${use}`),
  );
/** A fault is the same one when its line has moved. */
const faultsIn = (report) => serious(report).map(({ message }) => message.replace(/line \d+/, ''));
const added = (before, after) => after.filter((item) => !before.includes(item));

test('in a small site, a fix raises nothing on any page, and widens nothing unless it says so', async () => {
  const tried = new Set();
  await fc.assert(
    fc.asyncProperty(anySite, fc.nat(PATHS.length - 1), async (files, visited) => {
      const before = await inspectSite(files);
      for (const finding of before[visited].findings.filter(({ replacement }) => replacement !== undefined)) {
        tried.add(`${finding.rule} ${finding.fix.split(' ', 3).join(' ')}`);
        const after = await inspectSite(followed(files, PATHS[visited], finding));
        expect(added(faultsIn(after[visited]), faultsIn(before[visited])), finding.fix).not.toEqual([]);
        for (const [at, now] of after.entries()) {
          const was = before[at];
          const granted = added(permitted(was), permitted(now));
          if (granted.length) {
            expect(finding.fix).toContain(`permits ${listOfUses(granted)} on every page with no policy`);
            tried.add('a grant');
          }
          expect(added(saying(was, 'yes'), saying(now, 'yes')), finding.fix).toEqual([]);
          expect(added(saying(now, 'no'), saying(was, 'no')), finding.fix).toEqual([]);
          if (at !== visited) expect(saying(now, 'no'), finding.fix).toEqual(saying(was, 'no'));
          // A page that the mended site file now speaks for has a policy that other signals can contradict.
          const raised = serious(now).filter(({ rule }) => !granted.length || rule !== 'signal-contradicts');
          expect(added(faultsIn(was), faultsIn({ findings: raised })), finding.fix).toEqual([]);
        }
      }
    }),
    seeded(200),
  );
  for (const kind of [
    'Add this line',
    'Use this line',
    'Add this tag',
    'site-field-missing',
    'site-field-value',
    'a grant',
  ])
    expect([...tried].join('\n')).toContain(kind);
});

test.each([
  ['1/0/0/0', '[//]: # (ames:zone letters | 1/0/0/0)'],
  ['1/0/0/O', undefined],
  [null, undefined],
])('where the zone’s policy is %s, a mistyped marker’s fix keeps the restriction', async (inHtml, replacement) => {
  const withPolicy = (policy) =>
    linkedPage(
      `<article><p>Owls.</p></article><aside data-ames="letters"${policy ? ` data-ames-policy="${policy}"` : ''}>Sir.</aside>`,
    );
  const { markdown } = translate(withPolicy('1/0/0/0'), { url: PAGE, publisher: 'News' });
  const { findings } = await inspectFiles({
    page: withPolicy(inHtml),
    exchange: markdown.replace('| 1/0/0/0', '| 1/0/0/O'),
  });
  expect(findings.find(({ rule }) => rule === 'marker-tuple').replacement).toBe(replacement);
});
