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

test('every reader has a fixture', () => {
  expect(names).toEqual(readdirSync('lib/engine/content/markup'));
});
