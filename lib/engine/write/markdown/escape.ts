// Text from a page must never become a marker or any other syntax.

const ALWAYS_SPECIAL = /[\\*[\]`~]|<(?!\s)|&(?=#?\w+;|#?\w*$)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const MAY_BE_SPECIAL = /[\\*[\]`~<&_]/;

export function escapeText(text: string, inTable = false): string {
  const escaped = MAY_BE_SPECIAL.test(text) ? text.replace(ALWAYS_SPECIAL, '\\$&') : text;
  return inTable ? escaped.replaceAll('|', '\\|') : escaped;
}

/** What would start a heading, quote, list, rule or table row at the start of a line. */
export function escapeLineStart(line: string): string {
  return line.replace(/^(?:\d{1,9}(?=[.)](?: |$))|(?=#{1,6}(?: |$)|[-+](?: |$)|[>|]|[-=:][-=:| ]*$))/, '$&\\');
}

export function escapeUrl(url: string): string {
  return url.replace(/[\s<>|`]/g, encodeURIComponent).replace(/[\\()]|&(?=#?\w+;)/g, '\\$&');
}
