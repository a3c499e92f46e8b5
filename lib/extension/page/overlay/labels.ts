import type { BoxStyle } from '../../protocol/scene';
import { intersect, type Rect } from './measure';

const HEIGHT = 18;
const CHARACTER_WIDTH = 6.7;
const PADDING = 12;
const GAP = 2;
const PROBES = 4;
const MAX_CAREFUL_LABELS = 8;
const HIT_TEST_ELEMENTS = 10_000;

export function labelText(name: string, { answer, isDisputed, faulty }: BoxStyle): string {
  return isDisputed ? `${answer}: ${name}` : `${faulty ? '▲ ' : ''}${name} ${answer}`;
}

const range = new Range();

/** Looking for text takes hit tests, which cost more in a larger page. So only the first labels keep off their neighbours' text. */
function carefulLabels(): number {
  return Math.min(MAX_CAREFUL_LABELS, Math.floor(HIT_TEST_ELEMENTS / document.getElementsByTagName('*').length));
}

/** The caret falls in the nearest text, whose own lines then say whether it is under the label. */
function coversText(label: Rect): boolean {
  const nearby = new Set<Node | undefined>();
  for (let probe = 0; probe < PROBES; probe++) {
    const x = label.left + ((label.right - label.left) * probe) / (PROBES - 1);
    for (const y of [label.top + 1, label.bottom - 1]) nearby.add(document.caretPositionFromPoint(x, y)?.offsetNode);
  }
  return [...nearby].some((node) => {
    if (!(node instanceof Text)) return false;
    range.selectNodeContents(node);
    return [...range.getClientRects()].some((line) => intersect(line, label));
  });
}

/** Above the box, then beside it, then below it, and last inside its corners. */
function placesAround(box: Rect, width: number, viewport: Rect, rightToLeft: boolean): Rect[] {
  const inOrder = (left: number, right: number): number[] => (rightToLeft ? [right, left] : [left, right]);
  const onScreen = (left: number): number => Math.max(viewport.left, Math.min(left, viewport.right - width));
  const corners = inOrder(box.left, box.right - width).map(onScreen);
  const row = (top: number, lefts: number[]): Rect[] =>
    lefts.map((left) => ({ left, top, right: left + width, bottom: top + HEIGHT }));
  return [
    ...row(box.top - HEIGHT, corners),
    ...row(box.top, inOrder(box.left - width - GAP, box.right + GAP)),
    ...row(box.bottom, corners),
    ...row(box.top, corners),
    ...row(box.bottom - HEIGHT, corners),
  ];
}

/** A label never covers the text that it describes. Null where there is no such place. */
export function placeLabel(box: Rect, text: string, viewport: Rect, taken: Rect[], rightToLeft: boolean): Rect | null {
  const width = Math.ceil(text.length * CHARACTER_WIDTH + PADDING);
  const isWhole = ({ left, top, right, bottom }: Rect): boolean =>
    left >= viewport.left && right <= viewport.right && top >= viewport.top && bottom <= viewport.bottom;
  const isRoomy = box.bottom - box.top > HEIGHT * 3 && box.right - box.left > width;
  const isOutside = (place: Rect): boolean => !intersect(place, box);
  const free = placesAround(box, width, viewport, rightToLeft).filter(
    (place) => isWhole(place) && (isRoomy || isOutside(place)) && !taken.some((other) => intersect(other, place)),
  );
  const clear = taken.length < carefulLabels() ? free.find((place) => !coversText(place)) : undefined;
  return clear ?? free.find(isOutside) ?? null;
}
