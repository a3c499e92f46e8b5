import { itemAt } from '../../../engine/text/lists';
import { Clipper, intersect, isRendered, type Rect, rectOf } from './measure';
import type { Placed } from './painter';

const SWEEP_MS = 3;

/**
 * Knows where zones are. Those near the viewport are measured on every frame; the rest are swept for a few
 * milliseconds a frame until all have been seen since the last change, so cost does not grow with their number.
 */
export class Tracker {
  readonly absent = new Map<number, 'gone' | 'hidden'>();
  readonly #near = new Set<number>();
  readonly #clipper: Clipper;
  #cursor = 0;
  #unswept: number;

  constructor(
    readonly elements: (Element | undefined)[],
    private readonly tracked: number[],
    viewport: Rect,
  ) {
    this.#clipper = new Clipper(viewport);
    this.#unswept = tracked.length;
  }

  get isSettled(): boolean {
    return this.#unswept <= 0;
  }

  invalidate(): void {
    this.#unswept = this.tracked.length;
  }

  measure(viewport: Rect, active: number | null, stylesChanged: boolean): Placed[] {
    this.#sweep(viewport);
    this.#clipper.startFrame(viewport, stylesChanged);
    const zones = active === null || this.#near.has(active) ? [...this.#near] : [...this.#near, active];
    return zones
      .sort((a, b) => a - b)
      .flatMap((zone) => {
        const element = this.elements[zone];
        const whole = element && rectOf(element);
        const rect =
          element &&
          whole &&
          intersect(whole, viewport) &&
          isRendered(element) &&
          this.#clipper.visiblePart(element, whole);
        return rect ? { zone, rect } : [];
      });
  }

  #sweep(viewport: Rect): void {
    const margin = viewport.bottom;
    const surroundings = {
      ...viewport,
      left: -margin,
      top: -margin,
      right: viewport.right + margin,
      bottom: margin * 2,
    };
    const deadline = performance.now() + SWEEP_MS;
    for (; this.#unswept > 0 && (this.#unswept % 32 || performance.now() < deadline); this.#unswept--) {
      const zone = itemAt(this.tracked, this.#cursor++ % this.tracked.length);
      const element = this.elements[zone];
      const shown = element !== undefined && isRendered(element);
      if (shown) this.absent.delete(zone);
      else this.absent.set(zone, element?.isConnected ? 'hidden' : 'gone');
      if (shown && intersect(rectOf(element), surroundings)) this.#near.add(zone);
      else this.#near.delete(zone);
    }
  }
}
