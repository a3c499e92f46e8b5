// What an agent is given, and how it is put into words.

import { listOf } from '../words/phrases';
import { escapeText, escapeUrl } from '../write/markdown/escape';
import type { Judgement } from './judge';

export interface Attribution {
  url: string;
  title?: string;
  publisher?: string;
}

export interface Reading extends Judgement {
  /** Null unless it is allowed. */
  markdown: string | null;
  /** The source to cite. */
  attribution: Attribution;
  /** The names of the regions that were left out because they do not permit the use. */
  withheld: string[];
}

const MAX_NAMED = 3;

/** A plural or a phrase reads as a noun. Another name may not, as in "the paid". */
const nameInSentence = (name: string): string => (/s$| /.test(name) ? `the ${name}` : `the “${name}” part`);

/** Such as "the comments and the “related” part". */
export function describeWithheld(withheld: string[]): string {
  const more = withheld.length - MAX_NAMED;
  return listOf([...withheld.slice(0, MAX_NAMED).map(nameInSentence), ...(more > 0 ? [`${more} more`] : [])]);
}

/** The text under its citation. */
export function withCitation(markdown: string, { url, title, publisher }: Attribution): string {
  const link = title ? `[${escapeText(title, false)}](${escapeUrl(url)})` : `<${url}>`;
  return `Source: ${link}${publisher ? `, ${escapeText(publisher, false)}` : ''}\n\n${markdown}`;
}
