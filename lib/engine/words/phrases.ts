// `Intl` would do these, but its first use costs a cold click several milliseconds.

export function listOf(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('');
}

export function describeCount(count: number): string {
  return count < 1000 ? String(count) : count.toLocaleString('en');
}

export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${describeCount(count)} ${count === 1 ? noun : plural}`;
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
