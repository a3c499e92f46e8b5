import LinkHeader from 'http-link-header';
import { from, say, type Value } from '../words/message';
import { type Evidence, emptyRow, remark } from './evidence';
import type { SignalRow } from './signals';

const MEDIA_TYPE = 'application/rsl+xml';

function headerLicences(header = ''): string[] {
  try {
    return LinkHeader.parse(header)
      .rel('license')
      .flatMap(({ uri, type }) => (type?.toLowerCase() === MEDIA_TYPE ? uri : []));
  } catch {
    return [];
  }
}

/** A licence is shown as present and is not mapped: its terms can hang on payment, user and place. */
export function readRsl(evidence: Evidence): SignalRow {
  const row = emptyRow('RSL', evidence, 'page', 'robots');
  const found = (url: Value, source: string): void =>
    remark(row, say`A licence is at ${url} (${source}). Its terms were not read.`);
  for (const { key, value, line } of evidence.robots?.lines ?? [])
    if (key === 'license') found(from.signals.url(value), `robots.txt line ${line}`);
  for (const { rels, type, href } of evidence.page?.links ?? [])
    if (rels.includes('license') && type === MEDIA_TYPE) found(from.page.url(href), 'a link tag');
  for (const url of headerLicences(evidence.page?.headers.link)) found(from.page.url(url), 'the Link header');
  return row;
}
