// Lists translations in `llms.txt`, and keeps all else that it holds.
import { hostOf } from '../ames/urls';
import { collapseSpace } from '../text/strings';
import { pathOnSite, rootOf } from './addresses';
import { isTranslation, type Listed, type Listings, ownPath } from './listing';
import { escapeText, escapeUrl } from './markdown/escape';

const HEADING = '## Markdown translations (AMES)';
/** A list item that starts with a link, and whatever follows the link. */
const ITEM = /^\s*[-*+] +\[(?:\\.|[^\\\]])*\]\(<?((?:\\.|[^\\\s)>])*)>?\)(.*)$/;

export function llmsLine({ title, url }: Pick<Listed, 'title' | 'url'>): string {
  return `- [${escapeText(title || hostOf(url))}](${escapeUrl(url)})`;
}

/** A link that was placed or described by hand stays as it is, for as long as its file does. */
export function listInLlms(existing: string, { site, listed, untouched }: Listings, publisher: string): string {
  const wanted = new Map(listed.map((item) => [pathOnSite(item.url, site), item]));
  const present = new Set<string>();
  const source = existing.trim() ? existing : `# ${escapeText(collapseSpace(publisher))}\n`;
  const lines: string[] = [];
  let isInOurs = false;
  /** Where the last line of our section is. */
  let oursEnd = -1;
  for (const line of source.split(/\r?\n/)) {
    if (/^#{1,2} /.test(line)) isInOurs = line.trim() === HEADING;
    const [, address, description = ''] = ITEM.exec(line) ?? [];
    const path = address ? ownPath(address.replace(/\\(.)/g, '$1'), site, rootOf(site)) : null;
    const item = wanted.get(path ?? '');
    if (isTranslation(path) && !item && !untouched.has(path)) continue;
    if (path) present.add(path);
    lines.push(item && isInOurs ? llmsLine(item) + description : line);
    if (isInOurs && line.trim()) oursEnd = lines.length;
  }

  const added = [...wanted].flatMap(([path, item]) => (present.has(path) ? [] : llmsLine(item)));
  const lineBreak = existing.includes('\r\n') ? '\r\n' : '\n';
  if (!added.length) return existing.trim() ? lines.join(lineBreak) : existing;
  if (oursEnd >= 0) return [...lines.slice(0, oursEnd), ...added, ...lines.slice(oursEnd)].join(lineBreak);
  return [lines.join(lineBreak).trimEnd(), '', HEADING, '', ...added, ''].join(lineBreak);
}
