// The plan for a page that the origin has just rendered.

import { canonicalUrl, exchangeLinks } from '../ames/head';
import { carriesCredential, withoutTracking } from '../ames/tokens';
import type { TextFile } from '../gather/decode';
import type { ParsedPage } from '../parse/page';
import { readRefusals } from '../signals/refusals';
import { evidenceOf, headOf } from '../signals/site-signals';
import { servedExchangeUrl } from '../write/addresses';
import type { Config } from '../write/config';
import { type Plan, type PlanJob, planPage } from '../write/plan';
import { settingsFor } from '../write/settings';
import { bindingDefault } from '../write/site-file';
import type { SiteFiles } from './origin';

export interface Rendered {
  file: TextFile;
  page: ParsedPage;
  /** False where no anonymous `GET` would give it again, as with the answer to a form. */
  isRepeatable: boolean;
}

/** The address of a `.ax.md` that the page links by itself, and that stays the site's own. */
function ownExchangeOf({ page, url }: Pick<PlanJob, 'page' | 'url'>): string | null {
  const [link] = exchangeLinks(page.outline, url);
  return link?.certain ? link.url : null;
}

export const isTheirs = ({ job }: Plan): boolean => ownExchangeOf(job) !== null;

/** Null where the config leaves the page as it is. */
export function planRendered(rendered: Rendered, config: Config, { signals, siteFile }: SiteFiles): Plan | null {
  const { file, page, isRepeatable } = rendered;
  const { url, headers } = file;
  const canonical = canonicalUrl(page.outline, url);
  const settings = settingsFor(config, url, canonical);
  if (settings.publish === 'skip') return null;
  const mayTranslate = isRepeatable && !carriesCredential(url);
  const plan = planPage({
    page,
    url,
    settings: mayTranslate ? settings : { ...settings, publish: 'head' },
    exchangeUrl: ownExchangeOf({ page, url }) ?? servedExchangeUrl(url),
    refusals: readRefusals(evidenceOf(url, headOf(page.outline, url, headers), signals)),
    siteDefault: bindingDefault(config, siteFile),
  });
  // Here an id that looks like a token is known to select the page.
  return canonical ? plan : { ...plan, metadata: { ...plan.metadata, canonical: withoutTracking(url) } };
}
