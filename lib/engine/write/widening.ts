// Where the rules permit more than is already declared.
import { isTuple, type Stated, widenedUses } from '../ames/policy';
import { code, from, type Message, say } from '../words/message';
import { listOfUses } from '../words/uses';
import type { DeclaredIn } from './declared';

export interface Widening {
  /** The site's default, the page, or a zone by its index. */
  scope: 'site' | 'page' | number;
  /** The zone's name. */
  name?: string;
  declared: Stated['policy'];
  wanted: Stated['policy'];
  source: DeclaredIn;
  /** False for a zone that no rule speaks of. */
  isRuled: boolean;
}

const SOURCES: Record<DeclaredIn, string> = { page: 'The HTML', exchange: 'The .ax.md', site: 'The site file' };

export function describeWidening({ scope, name = '', declared, wanted, source }: Widening): Message {
  const subjects = { site: 'the site', page: 'this page' };
  const subject = typeof scope === 'number' ? say`the ${from.page.name(name)} zone` : subjects[scope];
  const gain = isTuple(wanted)
    ? `permit ${listOfUses(widenedUses(declared, wanted))}`
    : 'put your own terms in its place';
  return say`${SOURCES[source]} gives ${subject} ${code(declared)}. The rules say ${code(wanted)}, which would ${gain}.`;
}
