// A fix that is offered must work: it clears its finding, and raises nothing new.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyRules, translate } from '../../lib';
import { demoPages } from '../demo/pages';
import { EXAMPLES } from '../rules/reference';
import { ARTICLE, exchange, link, linkedPage, ORIGIN, PAGE, page, site } from '../support/fixtures';
import { faultsOf, inspectFiles } from '../support/inspect';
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
