// The path patterns of robots.txt (RFC 9309), which TDMRep and Content-Usage borrow.

export interface PathPattern {
  /** The text between its wildcards. */
  parts: string[];
  /** In octets. The longest pattern that matches decides. */
  length: number;
}

const UNRESERVED = /[\w.~-]/;
const ESCAPE_OR_UNSAFE = /%([\da-fA-F]{2})|[^\w.~/?&=-]/gu;
const encoder = new TextEncoder();

const escaped = (byte: number): string => `%${byte.toString(16).padStart(2, '0')}`;

/** One spelling for each octet. A delimiter such as `/` stays distinct from its escape. */
function normalize(text: string): string {
  return text.replace(ESCAPE_OR_UNSAFE, (found, hex?: string) => {
    if (!hex) return Array.from(encoder.encode(found), escaped).join('');
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    return UNRESERVED.test(character) ? character : found.toLowerCase();
  });
}

/** The path and query, in the spelling that patterns are compared with. */
export function comparablePath(url: string): string {
  const { pathname, search, href } = new URL(url);
  const hasEmptyQuery = /^[^?#]*\?(?:#|$)/.test(href);
  return normalize(pathname + (hasEmptyQuery ? '?' : search));
}

export function parsePattern(text: string): PathPattern {
  const isAnchored = text.endsWith('$');
  const parts = (isAnchored ? text.slice(0, -1) : text).split('*').map(normalize);
  const length = parts.join('*').replace(/%../g, '%').length + Number(isAnchored);
  return { parts: isAnchored ? parts : [...parts, ''], length };
}

/** Takes the first place for each part, so it never backtracks. */
export function matchesPath({ parts, length }: PathPattern, path: string): boolean {
  const [first = '', last = ''] = [parts[0], parts.at(-1)];
  if (!length || !path.startsWith(first)) return false;
  if (parts.length === 1) return path === first;
  let position = first.length;
  for (const part of parts.slice(1, -1)) {
    const found = path.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return path.endsWith(last) && position <= path.length - last.length;
}
