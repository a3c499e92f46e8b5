import fc from 'fast-check';
import { expect, test } from 'vitest';
import { builtSite } from '../support/command';
import { ORIGIN, page } from '../support/fixtures';
import { isWithin, placesOf, plant, plantedMarkup, stricter, TOKEN, tuples } from '../support/planted';
import { FUZZ_TIMEOUT, seeded } from '../support/random';

const HEADS = {
  '': '1/1/1/1',
  '<meta name="robots" content="noai">': '1/1/1/0',
  '<meta name="robots" content="noindex">': null,
  '<meta itemprop="isAccessibleForFree" content="false">': null,
};
const containers = fc.constantFrom(
  '<div>',
  '<div class="a">',
  '<section class="b">',
  '<aside class="cut">',
  '<div data-ames-policy="1/0/0/0">',
);
const markup = plantedMarkup(containers, fc.constantFrom('', '', ' class="cut"'));
const pages = fc.record({ head: fc.oneof(fc.constant(''), fc.constantFrom(...Object.keys(HEADS))), body: markup });
const sites = fc.record({
  pages: fc.tuple(pages, pages, pages),
  policy: tuples,
  a: tuples,
  b: tuples,
  exception: fc.record({ match: fc.constantFrom('/notes/**', '/NOTES/*.html', '/notes/two/'), policy: tuples }),
  publish: fc.constantFrom(undefined, undefined, 'manifest', 'head'),
});
const PATHS = ['index.html', 'one.html', 'notes/two.html'];
/** Every selector matches something, or the build would refuse. */
const ANCHORS =
  '<a href="/one">.</a><a href="/notes/two">.</a><div class="a"></div><div class="b"></div><i class="cut"></i>';

/** The most that each token may be given, by the page and the config alone. Null where no file may have it. */
function limitOf(around, own, { a, b }) {
  const classes = around.map(({ attrs }) => attrs.class);
  const zones = around.filter(({ isContainer }) => isContainer).flatMap(({ attrs }) => ({ a, b })[attrs.class] ?? []);
  const byHand = around.flatMap(({ attrs }) => attrs['data-ames-policy'] ?? []);
  const policy = [...(zones.length ? zones : [own.policy]), ...byHand, own.refusal ?? '1/1/1/1'].reduce(stricter);
  return { policy, isOmitted: classes.includes('cut') || !own.hasText };
}

/** What a reader is told of each token, who has only the built page or only its `.ax.md`. */
function* readingsOf(files, path) {
  const pagePolicy = /name="ames-policy" content="([^"]*)"/.exec(files[path])[1];
  for (const [token, around] of placesOf(files[path]))
    yield { token, policy: around.findLast(({ isContainer }) => isContainer)?.attrs['data-ames-policy'] ?? pagePolicy };
  const text = files[path.replace('.html', '.ax.md')] ?? '';
  const manifestPolicy = text.match(/(?<=^ {2}\w+: )[01]$/gm)?.join('/');
  let policy = manifestPolicy;
  for (const line of text.split('\n')) {
    const marker = /\(ames:zone [\w-]+(?: \| (.*))?\)/.exec(line);
    if (marker) policy = marker[1] ?? manifestPolicy;
    for (const token of line.match(TOKEN) ?? []) yield { token, policy, isInExchange: true };
  }
}

test(
  'no token reaches a file under a wider policy than it was given, an omitted one reaches none, and a second build changes nothing',
  async () => {
    let published = 0;
    await fc.assert(
      fc.asyncProperty(sites, async (given) => {
        const counter = { next: 0 };
        const sources = given.pages.map(({ head, body }) =>
          page({ head: [head], body: `<main>${plant(body, counter)}${ANCHORS}</main>` }),
        );
        const zones = [
          { select: '.a', policy: given.a },
          { select: '.b', policy: given.b },
        ];
        const exception = { ...given.exception, publish: given.publish };
        const config = {
          site: ORIGIN,
          publisher: 'News',
          policy: given.policy,
          zones,
          omit: ['.cut'],
          pages: [exception],
        };
        const site = builtSite(Object.fromEntries(PATHS.map((path, index) => [path, sources[index]])), config);
        expect((await site.build()).code).toBe(0);
        const files = site.snapshot();
        expect((files['llms.txt'] ?? '') + (files['sitemap.xml'] ?? '')).not.toMatch(TOKEN);
        for (const [index, path] of PATHS.entries()) {
          const isException = index === 2;
          const refusal = HEADS[given.pages[index].head];
          const asked = exception.match === '/notes/**' ? exception.policy : stricter(exception.policy, given.policy);
          const own = {
            policy: isException ? asked : given.policy,
            refusal,
            hasText: refusal !== null && !(isException && given.publish),
          };
          const places = placesOf(sources[index]);
          for (const { token, policy, isInExchange } of readingsOf(files, path)) {
            const limit = limitOf(places.get(token), own, given);
            expect(isWithin(policy, limit.policy), `${token} has ${policy}, not ${limit.policy}`).toBe(true);
            expect(Boolean(isInExchange && limit.isOmitted), `${token} is published`).toBe(false);
            if (isInExchange) published++;
          }
        }
        expect(await site.build()).toMatchObject({ written: [], deleted: [] });
      }),
      seeded(150),
    );
    expect(published).toBeGreaterThan(200);
  },
  FUZZ_TIMEOUT,
);
