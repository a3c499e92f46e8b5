import { distance } from 'fastest-levenshtein';

const squash = (name: string): string =>
  name
    .slice(0, 60)
    .toLowerCase()
    .replace(/^ames|[^a-z\d]/g, '');

/** The known name that was probably meant. `synonyms` maps other usual names to known ones. */
export function closest(
  written: string,
  known: readonly string[],
  synonyms: Record<string, string> = {},
): string | undefined {
  const name = squash(written);
  const synonym = Object.hasOwn(synonyms, name) ? synonyms[name] : undefined;
  if (synonym && known.includes(synonym)) return synonym;
  const [best] = known
    .map((candidate) => ({ candidate, edits: distance(name, squash(candidate)) }))
    .filter(({ edits }) => edits <= Math.min(2, Math.floor(name.length / 2.5)))
    .sort((a, b) => a.edits - b.edits);
  return (
    best?.candidate ?? (name.length >= 3 ? known.find((candidate) => squash(candidate).includes(name)) : undefined)
  );
}
