import { isWebUrl, parseUrl } from '../ames/urls';
import { parseBody } from '../parse/body';
import type { GetFile } from './download';
import type { FileStatus } from './file';
import { getSiteWideFile } from './site-wide';

export async function readLlmsTxt(getFile: GetFile, siteUrl: string): Promise<{ file: FileStatus; urls: string[] }> {
  const { text, ...file } = await getSiteWideFile(getFile, siteUrl, '/llms.txt', 'llms');
  const body = parseBody(text, 0);
  if (body === 'too-tangled') return { file: { ...file, state: 'unknown', failure: 'too-tangled' }, urls: [] };
  return { file, urls: body.links.flatMap(({ url }) => parseUrl(url, file.finalUrl)?.href ?? []) };
}

/** The page behind a Markdown copy that llms.txt links: `page.html.md`, `index.html.md` or `page.md`. */
export function pageOfMarkdown(url: string): string | null {
  const page = parseUrl(url);
  if (!page || !isWebUrl(url) || !/(?<!\.ax|\/)\.md$/i.test(page.pathname)) return null;
  page.pathname = page.pathname.slice(0, -'.md'.length).replace(/\/index(?:\.html)?$/i, '/');
  page.hash = '';
  return page.href;
}
