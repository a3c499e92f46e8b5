// Finds a restricted page's paragraphs on the pages that list it, where they have that page's wider policy.
import { permits, USES } from '../ames/policy';
import { finding } from '../report/command-rules';
import type { Finding } from '../report/finding';
import { itemAt } from '../text/lists';
import { from, say } from '../words/message';
import { listOfUses } from '../words/uses';
import type { Passage, Survey } from './survey';

/** What is kept of a page's paragraphs: numbers, so that a large site's take little memory. */
export interface Fingerprints {
  isList: boolean;
  /** For each paragraph, the hash of its opening, and then a bit for each use that it permits and for being published. */
  values: number[];
}

/** A list shows the start of a post. */
const PASSAGES_PER_POST = 12;
const PUBLISHED = 1 << USES.length;
const MAX_FINDINGS = 100;

/** Two 32-bit FNV hashes, as the 53 bits that a number holds. */
function hashOf(text: string): number {
  let [high, low] = [0x811c9dc5, 0x9747b28c];
  for (let at = 0; at < text.length; at++) {
    high = Math.imul(high ^ text.charCodeAt(at), 0x01000193);
    low = Math.imul(low ^ text.charCodeAt(at), 0x5bd1e995);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

function opennessOf({ policy, isPublished }: Passage): number {
  return USES.reduce((bits, use, index) => bits | (Number(permits(policy, use)) << index), isPublished ? PUBLISHED : 0);
}

export function fingerprintsOf({ isList, passages }: Survey, isHome: boolean): Fingerprints {
  const kept = isList || isHome ? passages : passages.slice(0, PASSAGES_PER_POST);
  return {
    isList: isList || isHome,
    values: kept.flatMap((passage) => [hashOf(passage.opening), opennessOf(passage)]),
  };
}

type Seen = Fingerprints & { url: string };

function* paragraphsOn(pages: Seen[]): Generator<{ url: string; hash: number; openness: number }> {
  for (const { url, values } of pages)
    for (let at = 0; at < values.length; at += 2)
      yield { url, hash: itemAt(values, at), openness: itemAt(values, at + 1) };
}

export class Repeats {
  private readonly posts: Seen[] = [];
  private readonly lists: Seen[] = [];

  add(url: string, fingerprints: Fingerprints): void {
    (fingerprints.isList ? this.lists : this.posts).push({ ...fingerprints, url });
  }

  /** Each has the list for its `url`. */
  findings(): Finding[] {
    const widest = new Map<number, number>();
    for (const { hash, openness } of paragraphsOn(this.lists)) widest.set(hash, openness | (widest.get(hash) ?? 0));
    // Words that two posts share are the template's.
    const originals = new Map<number, { url: string; openness: number } | null>();
    for (const { url, hash, openness } of paragraphsOn(this.posts))
      if (widest.has(hash)) originals.set(hash, originals.has(hash) ? null : { url, openness });

    const pairs = new Map<string, Finding>();
    for (const { url, hash, openness } of paragraphsOn(this.lists.sort((a, b) => a.url.localeCompare(b.url)))) {
      const original = originals.get(hash);
      const gained = original ? openness & ~original.openness : 0;
      if (!original || !gained || pairs.size >= MAX_FINDINGS) continue;
      const uses = USES.filter((_, index) => gained & (1 << index));
      const how = uses.length ? say`which permits ${listOfUses(uses)} as well` : say`whose translation publishes it`;
      const message = say`Text of ${from.page.name(original.url)} is also on ${from.page.url(url)}, ${how}.`;
      const fix = say`Have the template leave that post out of its lists, or give those lists an entry of {pages} that is as strict.`;
      pairs.set(`${url} ${original.url}`, finding('text-repeated', { url, message, fix, widens: true }));
    }
    return [...pairs.values()];
  }
}
