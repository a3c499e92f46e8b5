import type { Rect } from './measure';

export interface Shading {
  rect: Rect;
  bright: boolean;
  /** Where something else hides it. */
  except: Rect[];
}

const sizeOf = ({ left, top, right, bottom }: Rect): [number, number, number, number] => [
  left,
  top,
  right - left,
  bottom - top,
];

export function paintShadings(canvas: HTMLCanvasElement, shadings: Shading[] | null, viewport: Rect): void {
  canvas.hidden = !shadings;
  const context = shadings && canvas.getContext('2d');
  if (!shadings || !context) return;
  canvas.width = viewport.right;
  canvas.height = viewport.bottom;
  context.fillStyle = '#0c0f16';
  context.fillRect(...sizeOf(viewport));
  for (const { rect, bright, except } of shadings) {
    context.save();
    for (const hidden of except) {
      context.beginPath();
      context.rect(...sizeOf(viewport));
      context.rect(...sizeOf(hidden));
      context.clip('evenodd');
    }
    if (bright) context.clearRect(...sizeOf(rect));
    else context.fillRect(...sizeOf(rect));
    context.restore();
  }
}
