import { structuredPatch } from 'diff';

const MAX_EDITS = 2000;

/** The changed lines in unified form: empty when there are none, null when there are too many to list. */
export function describeChanges(before: string, after: string): string[] | null {
  const patch = structuredPatch('', '', before.replace(/\r\n?/g, '\n'), after, '', '', {
    context: 1,
    maxEditLength: MAX_EDITS,
  });
  return (
    patch?.hunks.flatMap(({ newStart, lines }) => [
      `@@ line ${newStart}`,
      ...lines.filter((line) => !line.startsWith('\\')),
    ]) ?? null
  );
}
