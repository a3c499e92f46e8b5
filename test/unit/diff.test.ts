import { expect, onTestFinished, test } from 'vitest';
import { translate } from '../../lib';
import { spellDiffPart } from '../../lib/engine/report/finding';
import { reportAsMarkdown } from '../../lib/engine/report/markdown';
import { ames, builtSite, post } from '../support/command';
import { ARTICLE, exchange, linkedPage, PAGE } from '../support/fixtures';
import { faultsOf, inspectFiles, serious } from '../support/inspect';
import { serve } from '../support/server';

const LEAD = 'The barn owl was first ringed on the marsh by a keeper whose notes were lost in the great flood';
const lineOf = (text, { line }) => text.split('\n')[line - 1];
const spelled = ({ diff }) => diff.map(spellDiffPart).join('');

/** A page whose `.ax.md` was written before the edit. */
async function stale(html, before, after) {
  const old = linkedPage(`<article>${html}</article>`);
  const files = {
    page: old.replace(before, after),
    exchange: translate(old, { url: PAGE, publisher: 'News' }).markdown,
  };
  const report = await inspectFiles(files);
  return { ...files, report, findings: serious(report) };
}

const codeLines = (wrap) => ['let a = 1;', 'let b = 1;', 'let limit = 10;', 'run(a, b);'].map(wrap).join('\n');

test.each([
  [
    'late in a paragraph',
    `<p>${LEAD},\n<b>on</b>\nFebruary 9, 2004, at dusk.</p>`,
    '2004',
    '2005',
    /February 9, \[-2004,-] {\+2005,\+} at dusk/,
  ],
  ['a line of code', `<pre>${codeLines((line) => line)}</pre>`, '10', '25', /let limit = \[-10-]{\+25\+};\nrun/],
  [
    'a highlighted line',
    `<pre>${codeLines((line) => `<div class="line">${line}</div>`)}</pre>`,
    '10',
    '25',
    /\[-10-]{\+25\+}/,
  ],
  [
    'a cell',
    '<table><tr><th>Owl<th>Eggs\n<tr><td>Barn<td>41\n<tr><td>Tawny<td>3</table>',
    '41',
    '62',
    /^Barn \| \[-41-]{\+62\+}$/,
  ],
  [
    'a header cell',
    '<table><tr><th>Owl<th>Eggs\n<tr><td>Barn<td>4</table>',
    'Eggs',
    'Chicks',
    /^Owl \| \[-Eggs-]{\+Chicks\+}$/,
  ],
  ['Chinese', '<p>仓鸮在黄昏时分捕猎，二零零四年首次在沼泽地被环志。</p>', '四', '五', /二零零\[-四-]{\+五\+}年/],
])('a change in %s is one finding, with both values and both lines', async (_, html, before, after, diff) => {
  const { findings, page, exchange: markdown, report } = await stale(html, before, after);
  expect(findings).toMatchObject([{ rule: 'text-changed', regenerates: true }]);
  const [finding] = findings;
  expect(spelled(finding)).toMatch(diff);
  expect(finding.message).toMatch(new RegExp(`${after}.*${before}`));
  expect(lineOf(markdown, finding)).toContain(before);
  expect(lineOf(page, finding.counterpart)).toContain(after);
  expect(reportAsMarkdown(report)).toContain(spelled(finding));
});

test.each([
  [
    'words taken off the end',
    `<p>${LEAD} of that year.</p>`,
    ' of that year.',
    '',
    /great flood ?\[-of that year\.-]$/,
  ],
  ['a sign in code', '<pre>if (a &amp;&amp; b) run();</pre>', '&amp;&amp;', '||', /\[-&&-]{\+\|\|\+}/],
  [
    'two changes far apart',
    `<p>One. ${LEAD}. ${LEAD}. Two.</p>`,
    /One(.*)Two/,
    'Six$1Ten',
    /^\[-One.*… ….*{\+Ten\.\+}$/,
  ],
])('%s', async (_, html, before, after, diff) => {
  const { findings } = await stale(html, before, after);
  expect(findings.map(spelled)).toEqual([expect.stringMatching(diff)]);
});

test.each([
  ['a new strike', '<p>Do not feed them.</p>', 'not', '<del>not</del>', /strikes out “not”, and the .ax.md nothing/],
  ['a strike that is gone', '<p>Do <s>not</s> feed them.</p>', '<s>not</s>', 'not', /strikes out nothing/],
  [
    'a renumbered list',
    '<ol><li>Rinse<li>Dry</ol>',
    '<ol>',
    '<ol start="4">',
    /“Rinse” is number 4 on the page, but 1/,
  ],
  [
    'a renumbered item',
    '<ol><li>Rinse<li>Dry</ol>',
    '<li>Dry',
    '<li value="7">Dry',
    /“Dry” is number 7 on the page, but 2/,
  ],
])('%s does not agree', async (_, html, before, after, message) => {
  const { findings, report } = await stale(html, before, after);
  expect(findings).toMatchObject([
    { rule: 'marks-changed', message: expect.stringMatching(message), regenerates: true },
  ]);
  expect(report.layers.exchange.state).toBe('differs');
});

test.each([
  ['topic_signals:\n  intended_audience: "%"', ['text-in-manifest'], 'disputed'],
  ['visual_register:\n  visual_direction: "As a reader said: %"', ['text-in-manifest'], 'disputed'],
  ['topic_signals:\n  intended_audience: Birdwatchers', [], 'partly'],
])('reserved text in the manifest: %j', async (field, rules, state) => {
  const letter = 'A reader saw one at noon by the old mill.';
  const page = linkedPage(`${ARTICLE}<aside data-ames-policy="0/0/0/0">${letter}</aside>`);
  const report = await inspectFiles({ page, exchange: exchange({ body: '', more: field.replace('%', letter) }) });
  expect([faultsOf(report), report.uses.index.state]).toEqual([rules, state]);
});

test('the terminal shows the same diff, and both places', async () => {
  const site = builtSite({ 'index.html': post('', `${LEAD} of 2004.`) });
  await site.build();
  site.edit('index.html', '2004', '2005');
  const { stdout } = await ames('check', site.dir, '--config', site.config);
  expect(stdout).toContain('great flood of [-2004.-]{+2005.+}');
  expect(stdout).toMatch(/index\.ax\.md:\d+:\d+ and \S*index\.html:\d+:\d+/);
});

test.each([
  [
    'beside a formula',
    '<table><tr><th>Key<tr><td>mode</table><math display="block"><mi>W</mi><mo>=</mo><mn>2</mn></math>',
    'mode',
    'new mode',
  ],
  [
    'after a label that may be left out',
    '<p>Run:</p><label>pnpm</label><pre>pnpm add</pre>',
    'pnpm add',
    'sudo pnpm add',
  ],
])('a short change %s is paired', async (_, html, before, after) => {
  expect((await stale(html, before, after)).findings.map(spelled)).toEqual([
    expect.stringMatching(/^{\+(new|sudo)\+} /),
  ]);
});

test('one edit does not hide a strike beside it', async () => {
  const { report } = await stale('<p>Feed 10.</p><p>Do not.</p>', /10(.*)not/, '20$1<s>not</s>');
  expect(faultsOf(report).sort()).toEqual(['marks-changed', 'text-changed']);
});

test('the terminal shows each page’s own change', async () => {
  const site = builtSite({ 'index.html': post('', 'In 2004.'), 'owls/index.html': post('', 'In 2004.') });
  await site.build();
  site.edit('index.html', '2004', '2005');
  site.edit('owls/index.html', '2004', '2006');
  const { stdout } = await ames('check', site.dir, '--config', site.config);
  expect(stdout.match(/{\+200\d/g)).toEqual(['{+2005', '{+2006']);
});

test.each(['text', 'json', 'markdown', 'github'])(
  'a token in the address is not in the command’s %s',
  async (format) => {
    const token = 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0NTY3ODkwIn0.dBjftJeZ4CVPmB92K27uhbUJU1p1r';
    const server = await serve({ '/story': linkedPage() });
    onTestFinished(server.close);
    const { stdout } = await ames('check', server.url(`/story?t=${token}`), '--no-config', '--format', format);
    expect(stdout).toContain('/story');
    expect(stdout).not.toContain(token.slice(0, 20));
  },
);
