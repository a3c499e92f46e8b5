import { micromark } from 'micromark';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { auditAsCsv, auditAsJson } from '../../lib/engine/audit/export';
import { failedRow } from '../../lib/engine/audit/row';
import { collectFindings } from '../../lib/engine/report/collect';
import { reportAsMarkdown } from '../../lib/engine/report/markdown';
import { redactReport, redactUrls } from '../../lib/engine/report/redact';
import { quote } from '../../lib/engine/words/phrases';
import { exchange, link, MARKDOWN, meta, PAGE, page, USAGE } from '../support/fixtures';
import { inspectFiles } from '../support/inspect';
import { poisonedSite } from '../support/poison';

test.each([
  ['https://ann:pw@a.example/p?token=abc&page=2', 'https://a.example/p?token=…&page=…'],
  ['<a href="/p?a=1&amp;b=2">', '<a href="/p?a=…&amp;b=…">'],
  ['https://a.example/#access_token=abc', 'https://a.example/#access_token=…'],
  ['`/p?SECRET` Really? Yes.', '`/p?…` Really? Yes.'],
])('%s is redacted', (text, expected) => expect(redactUrls(text)).toBe(expected));

test('a default export holds no query value, even where an excerpt cuts a URL', async () => {
  const query = `?sig=${'SECRET'.repeat(12)}`;
  const html = page({
    head: [USAGE, meta(), link(`/story.ax.md${query}`)],
    body: `<article><a href="/a${query}"><div data-ames="A">x</div></a></article>`,
  });
  const report = await inspectFiles({
    url: PAGE + query,
    page: html,
    exchange: exchange({ body: `${MARKDOWN}\n[More](/more${query}) and [again](/b)\n` }),
  });
  expect(JSON.stringify(report)).toContain('SECRET');
  expect(JSON.stringify(redactReport(report))).not.toContain('SECRET');
});

test('text fetched with a sign-in, or seen only in the tab, is left out', async () => {
  const html = page({
    head: [USAGE, meta(), link()],
    title: 'Private',
    body: '<article><p>Private words</p><div data-ames="A">Private</div></article>',
  });
  const signedIn = await inspectFiles({
    page: html,
    exchange: exchange({ body: `${MARKDOWN}\n[Private too](/Private)\n` }),
  });
  signedIn.files.page.signedIn = true;
  for (const report of [signedIn, await inspectFiles({ page: { status: 401 }, tab: html })]) {
    expect(JSON.stringify(report)).toContain('Private');
    expect(JSON.stringify(redactReport(report))).not.toContain('Private');
  }
});

test('whatever a page says stays text in the Markdown export', async () => {
  const report = await inspectFiles(poisonedSite(PAGE));
  const html = micromark(reportAsMarkdown(report), { allowDangerousHtml: true, allowDangerousProtocol: true });
  expect(html).toContain('onerror');
  expect([...new Set(html.match(/(?<=<)\w+/g))].sort()).toEqual(['code', 'h1', 'h2', 'h3', 'li', 'p', 'pre', 'ul']);
});

test('a title never becomes a formula in the CSV', () => {
  const titles = ['=1+1', '+1', '-1', '@A1', ' =1', '\t=1', '=A\nB', 'x;=1', 'Plain, "quoted"'];
  const rows = titles.map((title, index) => ({ ...failedRow(index, `${PAGE}?key=SECRET`, ''), title }));
  const { data } = Papa.parse(auditAsCsv({ options: {} }, rows, false), { header: true, skipEmptyLines: true });
  expect(data.map(({ title }) => title)).toEqual([
    ...titles.slice(0, 5).map((title) => `'${title}`),
    "'\t'=1",
    "'=A\nB",
    "x;'=1",
    'Plain, "quoted"',
  ]);
  expect(auditAsJson({ options: {} }, rows, false)).not.toContain('SECRET');
});

test.each([0, 200, 401])('the CSV of %i pages has a line for each, in order', (count) => {
  const urls = Array.from({ length: count }, (_, index) => `${PAGE}/${index}`);
  const csv = auditAsCsv({ options: {} }, urls.map((url, index) => failedRow(index, url, '')).reverse(), false);
  expect(csv.split('\r\n').map((line) => line.split(',')[0])).toEqual(['\uFEFFurl', ...urls, '']);
});

test('a quotation keeps joiners, and cannot reorder our words', () => {
  expect(quote('👩‍🔬 a\u202Eb')).toBe('“👩‍🔬 a\uFFFDb”');
});

const RULE = { id: 'link', title: 'Link', severity: 'error', section: '1', file: 'page' };
function findingsFor(targets) {
  const problems = targets.map((target, line) => ({
    message: `Wrong link to ${target}.`,
    fix: `Link to ${target}.`,
    replacement: target,
    at: { start: line * 2, end: line * 2 + 1 },
  }));
  return collectFindings([{ rule: RULE, problems }], { page: 'x\n'.repeat(targets.length) }, true).findings;
}

test('past 25 causes, no place is listed under the words or replacement of another', () => {
  const targets = Array.from({ length: 30 }, (_, index) => `/p${index}`);
  expect(findingsFor(targets.slice(0, 25)).at(-1).replacement).toBe('/p24');
  const rest = findingsFor(targets).at(-1);
  expect(rest.count).toBe(6);
  expect(rest.replacement).toBeUndefined();
  expect(rest.message + rest.fix).not.toContain('/p');
});

test('the Markdown export lists the places that it counts, and says how many it leaves out', async () => {
  const report = await inspectFiles({ page: page({}) });
  const markdown = reportAsMarkdown({ ...report, findings: findingsFor(Array(23).fill('/p')) });
  expect(markdown).toContain('(23 places)');
  expect(new Set(markdown.match(/^At: page \d+:1$/gm)).size).toBe(21);
  expect(markdown).toContain('Not listed: 2 more places.');
});

test('signed-in text is left out of a fix, and of a one-word quotation', async () => {
  const report = await inspectFiles({ page: page({}) });
  report.files.page.signedIn = true;
  report.findings = findingsFor(['`invoice-SECRET.pdf`', '`1/1/0/0`']);
  expect(redactReport(report).findings.map(({ message, fix }) => [message, fix])).toEqual([
    ['Wrong link to `…`.', 'Link to `…`.'],
    ['Wrong link to `1/1/0/0`.', 'Link to `1/1/0/0`.'],
  ]);
});
