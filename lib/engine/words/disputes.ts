import type { Layer } from '../ames/policy';
import { type Policy, permits } from '../ames/policy';
import type { Dispute } from '../ames/uses';
import { from, listOfParts, type Message, say, type Value } from './message';
import { listOfUses } from './uses';

const MAX_NAMES = 3;

/** Such as “a”, “b”, “c” and 2 more. */
export function listOfZones(names: readonly Value[]): Message {
  const more = names.length - MAX_NAMES;
  return listOfParts([...names.slice(0, MAX_NAMES), ...(more > 0 ? [`${more} more`] : [])]);
}

function describeRefusal(policy: Policy): string {
  if (policy === 'custom') return 'says that the publisher’s own terms apply';
  return policy === 'none' ? 'declares nothing' : 'does not';
}

/** Each clause follows the word "the". */
function clausesOf({ source, html, other, uses }: Dispute, layer: Layer | null): string[] {
  const ownName = source === 'tab' ? 'page that agents get' : 'HTML';
  const readers = [layer === 'site' ? 'site’s default' : ownName, source === 'tab' ? 'page in your browser' : '.ax.md'];
  const sides = [
    { yes: html, no: other, names: readers },
    { yes: other, no: html, names: readers.toReversed() },
  ];
  return sides.flatMap(({ yes, no, names }) => {
    const permitted = uses.filter((use) => permits(yes, use));
    if (!permitted.length) return [];
    return `${names[0]} permits ${listOfUses(permitted)}, but the ${names[1]} ${describeRefusal(no)}.`;
  });
}

/** Who says what, a sentence for each difference. */
export function describeDisputes({ disputes = [], layer }: { disputes?: Dispute[]; layer: Layer | null }): Message[] {
  const byClause = new Map<string, Dispute[]>();
  for (const dispute of disputes)
    for (const clause of clausesOf(dispute, layer)) byClause.set(clause, [...(byClause.get(clause) ?? []), dispute]);
  return [...byClause].map(([clause, alike]) => {
    const names = alike.flatMap(({ source, zone }) => (zone === null ? [] : from[source].quote(zone)));
    return names.length < alike.length ? say`The ${clause}` : say`In ${listOfZones(names)}, the ${clause}`;
  });
}
