import { isTuple, type Tuple } from '../ames/policy';
import { markerLine } from '../ames/snippets';
import type { Body } from '../parse/body-parts';
import { type ComparedBody, policyAt } from '../resolve/deployment';
import { itemAt } from '../text/lists';

/** The tuple that a zone's marker must carry. */
function requiredTuple(translation: ComparedBody, zone: number): Tuple | null {
  const policy = policyAt(translation, zone);
  return isTuple(policy) && policy !== translation.answer.policy ? policy : null;
}

export function expectedMarker(translation: ComparedBody, zone: number): string {
  return markerLine(itemAt(translation.page.outline.containers, zone).name, requiredTuple(translation, zone));
}

/** Whether the text after a marker gets another answer when the marker is, or is not, seen. */
export const changesTuple = ({ markers }: Body, index: number): boolean =>
  (markers[index]?.override ?? null) !== (markers[index - 1]?.override ?? null);
