// The addresses of a running audit: those in its plan, and those that its pages link to.
import { baseUrl, isExchangePath } from '../ames/head';
import { carriesToken, publicUrl } from '../ames/tokens';
import { isWebUrl, parseUrl, requestUrl, stagedUrl, withoutQuery } from '../ames/urls';
import { attribute, htmlTree } from '../parse/html';
import type { ParsedPage } from '../parse/page';
import type { Robots } from '../parse/robots';
import { type AuditOptions, type AuditRow, MAX_PAGES } from './audit';
import { pageKey, reasonToSkip } from './scope';

/** A calendar or a set of filters has no end. */
const MAX_QUERIES_PER_PATH = 200;

export function linksOn({ elements, outline }: ParsedPage, url: string): string[] {
  const written = new Set<string>();
  for (const node of elements) {
    const tag = htmlTree.tag(node);
    const href = tag === 'a' || tag === 'area' ? attribute(node, 'href') : null;
    if (href && !/\bnofollow\b/i.test(attribute(node, 'rel') ?? '')) written.add(href.replace(/#.*/s, ''));
  }
  const base = baseUrl(outline, url);
  return [...written].flatMap((href) => parseUrl(href, base)?.href ?? []);
}

export class Frontier {
  readonly urls: string[];
  /** Set once a link has been passed over because of a limit. */
  isCutShort = false;
  private readonly seen: Set<string>;
  private readonly queries = new Map<string, number>();
  /** Which place in the plan has each page as its row. */
  private readonly owners = new Map<string, number>();

  constructor(
    planned: string[],
    done: readonly AuditRow[],
    private readonly options: AuditOptions,
    private readonly robots: Robots,
    private readonly onDisallowed?: (url: string) => void,
  ) {
    this.urls = [...planned];
    this.seen = new Set(planned.map(pageKey));
    for (const { url, index, dropped } of done) if (!dropped) this.claim(url, index);
  }

  /** False where another address has led to this page already. */
  claim(url: string, index: number): boolean {
    const key = pageKey(url);
    this.seen.add(key);
    if (!this.owners.has(key)) this.owners.set(key, index);
    return this.owners.get(key) === index;
  }

  /** Gives those that are new, which now end the plan. */
  add(links: string[]): string[] {
    const before = this.urls.length;
    for (const link of links) {
      const address = requestUrl(stagedUrl(link, this.options.staging));
      if (this.seen.has(pageKey(address)) || !isWebUrl(address) || isExchangePath(address)) continue;
      const reason = reasonToSkip(address, this.options, this.robots);
      if (reason === 'disallowed') {
        this.seen.add(pageKey(address));
        this.onDisallowed?.(address);
      }
      if (reason || carriesToken(address)) continue;
      const url = publicUrl(address);
      if (this.seen.has(pageKey(url))) continue;
      const path = withoutQuery(url);
      const queries = this.queries.get(path) ?? 0;
      if (queries >= MAX_QUERIES_PER_PATH || this.urls.length >= MAX_PAGES) {
        this.isCutShort = true;
        continue;
      }
      this.queries.set(path, queries + 1);
      this.seen.add(pageKey(url));
      this.urls.push(url);
    }
    return this.urls.slice(before);
  }
}
