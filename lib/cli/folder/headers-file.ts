// The response headers that a folder's `_headers` file gives its pages, as on Netlify and Cloudflare Pages.

import { allSpellings, hostOf, hostsMatch } from '../../engine/ames/urls';
import { decodePath, pathOnSite } from '../../engine/write/addresses';

/** Only those that can refuse a use. A line that takes one away again is not followed. */
const REFUSING_HEADER = /^(x-robots-tag|tdm-reservation)\s*:\s*(.*)$/i;

export interface HeaderRule {
  path: RegExp;
  name: string;
  value: string;
}

/** `*` matches anything, and `:name` one step. */
function patternOf(text: string, step: string): RegExp {
  const escaped = text.replace(/[.+?^${}()|[\]\\]/g, '\\$&');
  return new RegExp(`^${escaped.replace(/\*+/g, '.*').replace(/:[a-z]\w*/gi, step)}$`, 'i');
}

/** A rule for another host, such as a preview's, is left out. */
export function readHeadersFile(text: string, site: string): HeaderRule[] {
  const rules: HeaderRule[] = [];
  let path: RegExp | null = null;
  for (const line of text.split(/[\r\n]+/).map((one) => one.trim())) {
    const [, name, value = ''] = REFUSING_HEADER.exec(line) ?? [];
    if (name && path) rules.push({ path, name: name.toLowerCase(), value });
    if (!/^(?:[/*]|https?:\/\/)/i.test(line)) continue;
    const [, host, rest] = /^(?:https?:\/\/([^/]*))?(.*)$/is.exec(line) ?? [];
    const isOurs = !host || hostsMatch(host.toLowerCase(), hostOf(site)) || patternOf(host, '[^.]+').test(hostOf(site));
    path = isOurs ? patternOf(decodePath(rest || '/'), '[^/]+') : null;
  }
  return rules;
}

export function headersFor(rules: HeaderRule[], url: string, site: string): Record<string, string> {
  if (!rules.length) return {};
  const paths = [decodePath(new URL(url).pathname), pathOnSite(url, site)].flatMap(allSpellings);
  const headers: Record<string, string> = {};
  for (const { path, name, value } of rules) {
    if (!paths.some((one) => path.test(one))) continue;
    if (name === 'x-robots-tag') headers[name] = headers[name] ? `${headers[name]}, ${value}` : value;
    else if (headers[name] !== '1') headers[name] = value;
  }
  return headers;
}
