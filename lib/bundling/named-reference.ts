import { decodeHTMLStrict } from 'entities/decode';

/** Stands in for micromark's own table of named references, so that the packages hold parse5's alone. */
export function decodeNamedCharacterReference(name: string): string | false {
  const reference = `&${name};`;
  const decoded = decodeHTMLStrict(reference);
  return decoded !== reference && decoded;
}
