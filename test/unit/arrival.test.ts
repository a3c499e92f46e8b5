import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { USES } from '../../lib/engine/ames/policy';
import { parsePage } from '../../lib/engine/parse/page';
import { inspecting } from '../../lib/extension/worker/inspecting';
import { exchange, link, marker, meta, PAGE, page, site, USAGE } from '../support/fixtures';
import { getFileFrom } from '../support/inspect';

const tuple = fc.constantFrom('1/1/1/1', '1/1/0/0', '1/0/0/0', '0/0/0/0');
const maybe = (value) => fc.option(value, { nil: undefined, freq: 3 });
const orFailing = (file) => fc.oneof({ arbitrary: file, weight: 4 }, fc.constantFrom({ status: 404 }, { status: 500 }));

const html = fc
  .tuple(maybe(tuple), maybe(tuple), maybe(fc.constantFrom('/story.ax.md', '/story.md')))
  .map(([own, zone, href]) =>
    page({
      head: [own ? USAGE + meta(own) : '', href ? link(href) : ''],
      body: `<article${zone ? ` data-ames-policy="${zone}"` : ''}><p>Owls hunt at dusk.</p></article>`,
    }),
  );
const SPELLINGS = [
  marker,
  (zone) => `Glued\n${marker(zone)}`,
  (zone) => `~~~\n${marker(zone)}\n~~~`,
  (zone) => `> - ${marker(zone)}`,
  (zone) => `[x]: #\n"AMES : zone ${zone.replace(' | ', '\n|')}"\n`,
  (zone) => `${marker('article')}\n${marker(zone)}`,
];
const override = fc.oneof({ arbitrary: tuple, weight: 3 }, fc.constantFrom('custom', '1/0/0'));
const markdown = fc.tuple(tuple, maybe(override), fc.constantFrom(...SPELLINGS)).map(([own, zone, spell]) => {
  const digits = own.split('/');
  const body = `${spell(zone ? `article | ${zone}` : 'article')}\nOwls hunt at dusk.\n`;
  return exchange({ body }).replace(/(index|ephemeral|store|train): \d/g, (_, use) => `${use}: ${digits.shift()}`);
});

const deployment = fc.record({
  served: html,
  otherTab: maybe(html),
  siteFile: orFailing(tuple.map((Policy) => site({ Policy }))),
  exchangeFile: orFailing(markdown),
  order: fc.shuffledSubarray(['page', 'site', 'exchange'], { minLength: 3 }),
});

test('in any order of arrival, a confirmed answer stays, and the early answer is the final one', async () => {
  await inspecting.loadAll();
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  let confirmedEarly = 0;
  await fc.assert(
    fc.asyncProperty(deployment, async ({ served, otherTab, siteFile, exchangeFile, order }) => {
      const get = getFileFrom({ page: served, site: siteFile, exchange: exchangeFile, '/story.md': exchangeFile });
      const slowly = (url, kind) =>
        new Promise((resolve) => setTimeout(() => resolve(get(url, kind)), 500 * (order.indexOf(kind) + 1)));
      const tab = { url: PAGE, characterSet: 'UTF-8', outline: parsePage(otherTab ?? served).outline, hidden: [] };
      const interim = [];
      const inspection = inspecting.inspectTab(tab, null, slowly, (report, isEarly) =>
        interim.push({ ...report, isEarly }),
      );
      await vi.advanceTimersByTimeAsync(5000);
      const { report } = await inspection;
      const answerOf = ({ uses, disputes, zones, layers }) => [
        uses,
        disputes,
        // The popup then warns against taking a yes.
        USES.some((use) => uses[use].state === 'permitted') && layers.exchange.state === 'disagrees',
        zones.map(({ policy, amended }) => [policy, amended]),
      ];
      expect(interim.filter(({ isEarly }) => isEarly).map(answerOf)).toEqual([answerOf(report)]);
      for (const { uses } of interim) {
        for (const use of USES.filter((one) => uses[one].state !== 'unknown')) {
          confirmedEarly++;
          expect(uses[use].state).toBe(report.uses[use].state);
        }
      }
    }),
    { seed: 21, numRuns: 1000 },
  );
  expect(confirmedEarly).toBeGreaterThan(0);
});
