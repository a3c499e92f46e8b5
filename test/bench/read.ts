import { Readability } from '@mozilla/readability';
import { Defuddle } from 'defuddle/node';
import { parseHTML } from 'linkedom';
import Turndown from 'turndown';
import { gfm } from 'turndown-plugin-gfm';
import { link, PAGE, site } from '../support/fixtures';
import { fetchFrom } from '../support/inspect';
import { describeSet, each, setsOf } from './library';
import { ms, printTable, race, ratio } from './measure';

const ROUNDS = 3;

/** The peers get linkedom, the faster of the DOMs that they run on, and make no request. */
export async function benchRead(pages) {
  const { read, translate } = await import('../../dist/index.js');
  const turndown = new Turndown().use(gfm);
  async function readAllowed(fetch) {
    const { outcome, reason } = await read(PAGE, { use: 'ephemeral', fetch });
    // A page that gives no text has still been read and judged.
    if (outcome !== 'allow') refusals.add(reason);
  }
  const refusals = new Set();
  const rows = [];
  for (const set of setsOf(pages)) {
    const tagged = set.map((page) => fetchFrom({ page: page.replace(link(), ''), site: site() }));
    const translated = set.map((page) =>
      fetchFrom({ page, site: site(), exchange: translate(page, { url: PAGE }).markdown }),
    );
    const [fromHtml, fromExchange, defuddled, readable] = await race(
      [
        each(tagged, readAllowed),
        each(translated, readAllowed),
        each(set, (html) => Defuddle(parseHTML(html).document, PAGE, { markdown: true, useAsync: false })),
        each(set, (html) => turndown.turndown(new Readability(parseHTML(html).document).parse()?.content ?? '')),
      ],
      ROUNDS,
      1,
    );
    const peer = Math.min(defuddled, readable);
    const ours = [fromHtml, fromExchange].map((time) => `${ms(time)}, ${ratio(peer / time)}`);
    rows.push([describeSet(set), ...ours, ms(defuddled), ms(readable)]);
  }
  printTable('read', ['Input', 'Head tags alone', 'With a .ax.md', 'Defuddle', 'Readability with turndown'], rows);
  for (const reason of refusals) console.log(`Some pages gave no text: ${reason}`);
}
