import { clip, collapseSpace } from '../text/strings';

const conjunction = new Intl.ListFormat('en-GB');

export function listOf(items: readonly string[]): string {
  return conjunction.format(items);
}

export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}

/** Keeps a page's text on one line, and unable to end its quotation or reorder our words. */
function tame(text: string, length: number): string {
  const line = collapseSpace(text.slice(0, length * 4));
  return clip(line, length)
    .replace(/[`“”]/g, "'")
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\uFFFD');
}

/** Prose from a page. Exports find it again by these quotation marks. */
export function quote(text: string): string {
  return `“${tame(text, 80)}”`;
}

/** A name, value or URL from a page. */
export function code(text: string): string {
  return `\`${tame(text, 160) || '""'}\``;
}

/** Such as "3 days ago". */
export function describeAge(since: string): string {
  const minutes = Math.max(0, Math.floor((Date.now() - Date.parse(since)) / 60_000));
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${countOf(minutes, 'minute')} ago`;
  return minutes < 1440
    ? `${countOf(Math.floor(minutes / 60), 'hour')} ago`
    : `${countOf(Math.floor(minutes / 1440), 'day')} ago`;
}

export function describeSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} kB` : `${Number((bytes / 1e6).toFixed(1))} MB`;
}
