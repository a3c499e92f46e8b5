// Each file in test/markup is the fixture of the reader with its name: fragments, and what we write for them.
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { translate } from '../../lib';
import { linkedPage, PAGE } from '../support/fixtures';
import { faultsOf, inspectFiles } from '../support/inspect';

const LEAD = 'Owls hunt at dusk.';
const names = readdirSync('test/markup');

function bodyOf(markdown) {
  const lines = markdown.slice(markdown.indexOf(LEAD) + LEAD.length).split('\n');
  const unmarked = lines.filter((line) => !line.includes('[//]: #')).join('\n');
  return unmarked.replace(/^\n+|\n+$/g, '').replace(/\n{3,}/g, '\n\n');
}

describe.each(
  await Promise.all(names.map(async (name) => [name, (await import(`../markup/${name.slice(0, -3)}.ts`)).default])),
)('%s', (_, cases) => {
  test.each(cases.map(([name, html, expected, warning = null]) => [name, html, expected, warning]))(
    '%s',
    async (_name, html, expected, warning) => {
      const page = linkedPage(`<article><p>${LEAD}</p>${html}</article>`);
      const { markdown, warnings } = translate(page, { url: PAGE });
      expect(bodyOf(markdown)).toBe(expected);
      expect(warnings).toEqual(warning ? [expect.stringMatching(warning)] : []);
      expect(faultsOf(await inspectFiles({ page, exchange: markdown }))).toEqual([]);
    },
  );
});

test.each([
  ['MathML', '<math><mn>41</mn><mo>∓</mo><mi>x</mi></math>', '41', '42'],
  ['TeX in text', '<p>So \\(x^41\\).</p><script src="/katex.js"></script>', '41', '42'],
  ['a formula beside one that is lost', '<span class="katex">1</span> and <math><mn>41</mn></math>', '41', '42'],
  ['code in a cell', '<table><tr><th>A<tr><td><pre>a\n  b = 41</pre></table>', '41', '42'],
  ['an icon’s tick', '<ul><li><i class="fa fa-square-o"></i> Windows</ul>', '[ ]', '[x]'],
  ['a tick in a cell', '<table><tr><th>A<tr><td><i class="fa fa-check"></i></table>', '✓', '✗'],
])('a stale copy is caught: %s', async (_name, html, fresh, stale) => {
  const page = linkedPage(`<article><p>${LEAD}</p>${html}</article>`);
  const { markdown } = translate(page, { url: PAGE });
  expect(faultsOf(await inspectFiles({ page, exchange: markdown }))).toEqual([]);
  expect(faultsOf(await inspectFiles({ page, exchange: markdown.replace(fresh, stale) }))).not.toEqual([]);
});

test('every reader has a fixture', () => {
  expect(names).toEqual(readdirSync('lib/engine/content/markup'));
});
