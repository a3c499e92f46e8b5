// The tags and attributes in a page that are spelled as a build spells them. Every other byte stays as it is.

const TAG = String.raw`<(?:[\w.-]+:)?(?:link rel="automated-usage" href|meta name="ames-policy" content|link rel="alternate" type="text/markdown" href)="[^<>]*>`;
const ATTRIBUTE = ' data-ames(?:-policy)?="[^"<>]*"';
/** What only looks like markup is matched too, so that it is passed over. A build puts attributes first in a tag. */
const SPELLED = new RegExp(
  String.raw`<!--[^]*?(?:-->|$)|<(script|style|textarea)\b(?![^<>]*\/>)[^]*?(?:<\/\1|$)|(${TAG})|(<[^\s<>/]+)((?:${ATTRIBUTE})+)`,
  'g',
);
const ATTRIBUTES = new RegExp(ATTRIBUTE, 'g');
/** A build leaves no white space after a tag that it adds. */
const LAST_IN_HEAD = new RegExp(`(?:${TAG}){1,3}(?=</(?:[\\w.-]+:)?head|<body)|(?:${TAG}){2,3}`, 'i');

/** One character for each unit of the encoding, so that even invalid bytes come back. */
function unitsOf(bytes: Buffer): { text: string; encode(text: string): Buffer } {
  const mark = bytes.length % 2 ? '' : bytes.toString('hex', 0, 2);
  const encoding = mark === 'fffe' || mark === 'feff' ? 'utf16le' : 'latin1';
  const ordered = (units: Buffer): Buffer => (mark === 'feff' ? Buffer.from(units).swap16() : units);
  return { text: ordered(bytes).toString(encoding), encode: (text) => ordered(Buffer.from(text, encoding)) };
}

function spelledInText(text: string): string[] {
  return [...text.matchAll(SPELLED)].flatMap(([, , tag, , attributes]) => tag ?? attributes?.match(ATTRIBUTES) ?? []);
}

export const spelledIn = (page: Buffer): Set<string> => new Set(spelledInText(unitsOf(page).text));

export function without(page: Buffer, additions: readonly string[]): Buffer {
  const { text, encode } = unitsOf(page);
  const added = new Set(additions);
  const kept = (part: string): string => (added.has(part) ? '' : part);
  return encode(
    text.replace(SPELLED, (whole, _raw, tag?: string, opener?: string, attributes?: string) => {
      if (tag) return kept(tag);
      return attributes ? opener + attributes.replace(ATTRIBUTES, kept) : whole;
    }),
  );
}

/** What a build that left no record seems to have added. */
export function likelyAdditions(page: Buffer): string[] {
  const { text } = unitsOf(page);
  const tags = LAST_IN_HEAD.exec(text)?.[0];
  return tags ? spelledInText(text).filter((part) => !part.startsWith('<') || tags.includes(part)) : [];
}
