import type { Container } from '../ames/outline';
import { SITE_FILE_PATH } from '../ames/policy';
import type { Staging } from '../ames/urls';
import type { TextFile } from '../gather/decode';
import { pendingFile } from '../gather/file';
import { type FrontMatter, type Manifest, parseFrontMatter, readManifest } from '../parse/manifest';
import { looksLikeHtml } from '../parse/syntax';
import type { Sources } from '../report/report';
import { readSiteDeclaration, type SiteDeclaration } from '../resolve/site-declaration';

/** What the site serves today. */
export interface Served {
  url: string;
  staging: Staging | null;
  sources: Sources;
  /** The page's `Content-Type`, which tells XHTML from HTML. */
  contentType?: string | undefined;
  /** The address of the `.ax.md` that the page links. */
  exchangeUrl: string | null;
  /** Whether the site file could be read, or is known to be absent. */
  siteIsKnown: boolean;
}

export function asFile(url: string, kind: TextFile['kind'], text: string): TextFile {
  return { ...pendingFile(url, kind), state: text ? 'found' : 'absent', status: text ? 200 : 404, text };
}

export function siteFileOf({ url }: Served, text: string): TextFile {
  return asFile(new URL(SITE_FILE_PATH, url).href, 'site', text);
}

export function servedSite(served: Served): SiteDeclaration {
  return readSiteDeclaration(siteFileOf(served, served.sources.site), served.url, served.staging);
}

export function servedManifest({ sources }: Served): { frontMatter: FrontMatter; manifest: Manifest | null } | null {
  if (!sources.exchange.trim() || looksLikeHtml(sources.exchange)) return null;
  const frontMatter = parseFrontMatter(sources.exchange);
  return { frontMatter, manifest: readManifest(frontMatter.yaml) };
}

/** Names each zone by its id, or else by how its text begins, so that a choice never passes to a new neighbour. */
export function zoneKeys(containers: Container[]): string[] {
  const leads = containers.map(({ sample }) => sample);
  for (let zone = containers.length - 1; zone >= 0; zone--) {
    const parent = containers[zone]?.parent ?? -1;
    if (containers[parent]?.sample === '' && leads[zone]) leads[parent] = leads[zone] ?? '';
  }
  const seen = new Map<string, number>();
  return containers.map(({ tag, id, classes }, zone) => {
    const traits = id ? `${tag}#${id}` : `${tag}.${classes}|${leads[zone]?.slice(0, 24)}`;
    seen.set(traits, (seen.get(traits) ?? 0) + 1);
    return `${traits}|${seen.get(traits)}`;
  });
}
