// A gathered page's plan, with the `.ax.md` that it has today.

import { canonicalUrl } from '../ames/head';
import { isSameAddress, isSamePage, isWebUrl, requestUrl, underOrigin } from '../ames/urls';
import type { TextFile } from '../gather/decode';
import { decode, onlyIfText } from '../gather/decode';
import type { Gathered } from '../gather/page';
import { exchangeUrlFor, isUnder } from '../write/addresses';
import type { Earlier } from '../write/earlier';
import { hasHandWrittenText, readEarlier, UNREADABLE } from '../write/earlier';
import type { WrittenExchange } from '../write/exchange';
import { writeExchange } from '../write/exchange';
import { canonicalOf } from '../write/metadata';
import type { Plan, PlanJob } from '../write/plan';
import { planPage } from '../write/plan';
import type { Mode } from '../write/widening';
import type { Site } from './page';

export interface Planned {
  plan: Plan;
  exchange: WrittenExchange | null;
  /** What is at the address of the page's `.ax.md` today. */
  exchangeFile: TextFile;
  /** Set where that is a file whose permissions cannot be read. */
  isUnreadable: boolean;
  /** Set where a person wrote its text, so that it is left as it is. */
  isTheirs: boolean;
}

/** Whether a manifest names a page of the site, other than the one that links it. */
async function isAnothers(
  { url, exchangeFile }: Gathered,
  job: PlanJob,
  earlier: Earlier | null,
  site: Site,
): Promise<boolean> {
  const owner = earlier?.manifest?.fields.canonical_url;
  if (typeof owner !== 'string' || !isWebUrl(owner) || isSamePage(owner, url)) return false;
  // A copy of a page names the original in its manifest, and must still not share the original's file.
  const isCopy = owner === canonicalUrl(job.page.outline, job.url);
  if (isCopy) return isSamePage(exchangeUrlFor(owner, owner), exchangeFile?.link.url ?? url);
  return (await site.getFile(underOrigin(url, owner), 'page')).state !== 'absent';
}

/** A page keeps the file that it links, unless that is not there, is off the site, or belongs to another page. */
async function keptAddress(
  gathered: Gathered,
  job: PlanJob,
  earlier: Earlier | null,
  site: Site,
): Promise<string | null> {
  const { url, exchangeFile } = gathered;
  if (!exchangeFile || exchangeFile.state === 'absent' || !isWebUrl(exchangeFile.link.url)) return null;
  const { link } = exchangeFile;
  const linked = new URL(link.url).origin === new URL(url).origin ? underOrigin(site.address, link.url) : link.url;
  return isUnder(linked, site.address) && !(await isAnothers(gathered, job, earlier, site)) ? linked : null;
}

/** A file's name does not say whether its host serves `/a` or `/a.html`. Its canonical link or the sitemap does. */
function planAsSpelt(job: PlanJob, { listedAs }: Site): Plan {
  const { page, url } = job;
  const linked = canonicalUrl(page.outline, url);
  const given = linked ?? (listedAs && underOrigin(url, listedAs));
  if (!given || given === url || !isSameAddress(given, url)) return planPage(job);
  const exchangeUrl = job.exchangeUrl ?? exchangeUrlFor(url, url);
  // With or without a slash, relative links would lead elsewhere.
  const isInSameFolder = new URL('.', given).href === new URL('.', url).href;
  const plan = planPage({ ...job, exchangeUrl, url: isInSameFolder ? requestUrl(given) : url });
  return linked ? plan : { ...plan, metadata: { ...plan.metadata, canonical: given } };
}

export async function planGathered(
  gathered: Gathered,
  job: PlanJob,
  site: Site,
  mode: Mode,
  parsed: Earlier | null,
): Promise<Planned> {
  const linked = parsed ?? readEarlier(gathered.exchangeFile?.text ?? '');
  const exchangeUrl = await keptAddress(gathered, job, linked, site);
  let exchangeFile: TextFile | null = exchangeUrl ? gathered.exchangeFile : null;
  let earlier = linked;
  if (!exchangeFile) {
    // A generator may have written the page anew, and left the `.ax.md` beside it.
    const beside = exchangeUrlFor(job.url, canonicalOf(job.page, job.url));
    exchangeFile = onlyIfText(decode(await site.getFile(underOrigin(gathered.url, beside), 'exchange')));
    earlier = readEarlier(exchangeFile.text) ?? linked;
  }
  if (exchangeFile.state === 'unknown') earlier = UNREADABLE;
  const isUnreadable = earlier?.manifest === null;
  // A check reports such a file by itself, and should not also ask for a stricter page.
  const plan = planAsSpelt({ ...job, exchangeUrl, earlier: isUnreadable && mode === 'check' ? null : earlier }, site);
  const isInPlace = exchangeUrl !== null || earlier !== linked;
  const mayReplace = mode === 'widen' || site.prune;
  const isTheirs = earlier !== null && isInPlace && !isUnreadable && !mayReplace && hasHandWrittenText(earlier);
  return { plan, exchange: writeExchange(plan), exchangeFile, isUnreadable, isTheirs };
}
