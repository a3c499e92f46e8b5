import type { Body } from './body-parts';
import { type FrontMatter, type Manifest, parseFrontMatter, readManifest } from './manifest';

export interface ExchangeDocument {
  source: string;
  frontMatter: FrontMatter;
  manifest: Manifest | null;
  /** Null for a manifest with no translation. */
  body: Body | 'unread' | 'too-tangled' | null;
}

/** `withBody` reads its translation. */
export function parseExchange(text: string): ExchangeDocument {
  const frontMatter = parseFrontMatter(text);
  const hasBody = text.slice(frontMatter.bodyStart).trim() !== '';
  return {
    source: text,
    frontMatter,
    manifest: readManifest(frontMatter.yaml),
    body: hasBody ? 'unread' : null,
  };
}

/** Tells an exchange document under another name from an ordinary Markdown file. */
export function claimsAmes(text: string): boolean {
  return /^["']?ames_version["']?\s*:/m.test(text.slice(0, parseFrontMatter(text).bodyStart));
}
