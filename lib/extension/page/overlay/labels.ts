import type { BoxStyle } from '../../protocol/scene';
import { intersect, type Rect } from './measure';

const HEIGHT = 18;
const CHARACTER_WIDTH = 6.7;
const PADDING = 12;
const MAX_SHIFTS = 4;

export function labelText(name: string, { policy, override, content, faulty }: BoxStyle): string {
  return [faulty && '▲', name, policy, override && 'own policy', content && 'main'].filter(Boolean).join(' ');
}

/** Above the box where there is room, so that a small zone is never hidden by its own label. Null if crowded out. */
export function placeLabel(box: Rect, text: string, viewport: Rect, taken: Rect[], rightToLeft: boolean): Rect | null {
  const width = Math.ceil(text.length * CHARACTER_WIDTH + PADDING);
  const isRoomy = box.bottom - box.top > HEIGHT * 3 && box.right - box.left > width;
  const rows = [box.top - HEIGHT, isRoomy ? box.top : box.bottom];
  for (const top of rows.filter((row) => row >= viewport.top && row + HEIGHT <= viewport.bottom)) {
    let left = Math.max(viewport.left, Math.min(rightToLeft ? box.right - width : box.left, viewport.right - width));
    for (let shift = 0; shift < MAX_SHIFTS; shift++) {
      const rect = { left, top, right: left + width, bottom: top + HEIGHT };
      if (rect.left < viewport.left || rect.right > viewport.right || rect.left > box.right || rect.right < box.left)
        break;
      const other = taken.find((placed) => intersect(placed, rect));
      if (!other) return rect;
      left = rightToLeft ? other.left - width - 2 : other.right + 2;
    }
  }
  return null;
}
