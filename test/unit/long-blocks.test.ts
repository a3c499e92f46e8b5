import { expect, test, vi } from 'vitest';
import { translate } from '../../lib';
import { readLlmsTxt } from '../../lib/engine/gather/llms';
import { parseBody } from '../../lib/engine/parse/body';
import { LIMITS, MAX_ELEMENTS } from '../../lib/engine/parse/limits';
import { linkedPage, ORIGIN, PAGE } from '../support/fixtures';
import { faultsOf, getFileFrom, inspectFiles } from '../support/inspect';
import { LONG_BLOCKS } from '../support/long-blocks';

test.each(Object.keys(LONG_BLOCKS))('we read our own %s, and notice a change at its end', async (name) => {
  const page = linkedPage(`<main>${LONG_BLOCKS[name](name === 'paragraph of links' ? 21_000 : 3000)}</main>`);
  const { markdown } = translate(page, { url: PAGE });
  const report = await inspectFiles({ page, exchange: markdown });
  expect([report.layers.exchange.state, faultsOf(report)]).toEqual(['agrees', []]);
  expect(faultsOf(await inspectFiles({ page, exchange: markdown.replace('Owl 2999', 'Owl 2998') }))).not.toEqual([]);
});

test('we read our own long paragraph that quotes a marker as code', () => {
  const quoted = '<code>[//]: # (ames:zone a)</code>';
  const page = linkedPage(`<main><p>See ${quoted} ${'<a href="/owl">Owl</a> '.repeat(21_000)}</p></main>`);
  const { markdown } = translate(page, { url: PAGE });
  expect(parseBody(markdown, markdown.indexOf('[//]')).links).toHaveLength(21_000);
});

test('an llms.txt of 50,000 star bullets is read whole', async () => {
  const text = Array.from({ length: 50_000 }, (_, number) => `* [Page](/p${number})\n`).join('');
  expect((await readLlmsTxt(getFileFrom({ '/llms.txt': text }), ORIGIN)).urls).toHaveLength(50_000);
});

test('the limit on tangled Markdown is on work, whatever the clock says', () => {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => (now += 60_000));
  const isRefused = (count) => parseBody('a <!-- '.repeat(count), 0) === 'too-tangled';
  expect([isRefused(200), isRefused(5000)]).toEqual([false, true]);
  vi.restoreAllMocks();
});

test('a translation too large to read is not written, and a page of too many elements is unknown', async () => {
  const large = translate(linkedPage(`<main>${'é'.repeat(LIMITS.exchange / 2)}</main>`), { url: PAGE });
  expect([large.markdown.endsWith('---\n'), large.warnings]).toEqual([
    true,
    [expect.stringContaining('only a manifest')],
  ]);
  const report = await inspectFiles({ page: linkedPage('<br>'.repeat(MAX_ELEMENTS)) });
  expect([report.policy, report.findings[0].message]).toEqual(['unknown', expect.stringContaining('elements')]);
});
