import type { BoxStyle, Scene } from '../../protocol/scene';
import { labelText, placeLabel } from './labels';
import { contains, type Rect } from './measure';
import { paintShadings, type Shading } from './shading';
import { create } from './surface';

export interface Placed {
  zone: number;
  rect: Rect;
}

/** More than this on one screen cannot be read, and would cost frames. */
const MAX_BOXES = 300;
const MAX_LABELS = 120;

/** Reuses its elements from frame to frame, and writes to one only when it changes. */
class Pool {
  readonly root = create('div', '');
  readonly #items: { element: HTMLElement; look: string }[] = [];
  #used = 0;

  put(zone: number, { left, top, right, bottom }: Rect, className: string, colour: string, text = ''): void {
    const item = this.#items[this.#used] ?? { element: this.root.appendChild(create('div', '')), look: '' };
    this.#items[this.#used++] = item;
    const { element } = item;
    const look = `${zone} ${className} ${colour} ${text} ${right - left} ${bottom - top}`;
    element.style.translate = `${left}px ${top}px`;
    if (look === item.look) return;
    item.look = look;
    element.className = className;
    element.dataset.zone = String(zone);
    element.textContent = text;
    element.style.setProperty('--colour', colour);
    element.style.width = `${right - left}px`;
    element.style.height = `${bottom - top}px`;
  }

  finish(): void {
    for (const { element } of this.#items.splice(this.#used)) element.remove();
    this.#used = 0;
  }
}

const importance = (style: BoxStyle): number =>
  Number(style.isDisputed) + Number(style.override) + Number(style.faulty) + Number(style.content);

export class Painter {
  readonly #canvas = create('canvas', '');
  readonly #boxes = new Pool();
  readonly #labels = new Pool();
  readonly #marks = new Pool();
  #labelled: Placed[] = [];

  constructor(surface: HTMLElement) {
    surface.append(this.#canvas, this.#boxes.root, this.#marks.root, this.#labels.root);
  }

  labelAt(x: number, y: number): Placed | undefined {
    return this.#labelled.find(({ rect }) => contains(rect, x, y));
  }

  shade(shadings: Shading[] | null, viewport: Rect): void {
    paintShadings(this.#canvas, shadings, viewport);
  }

  mark(lines: Rect[]): void {
    for (const line of lines.slice(0, MAX_BOXES)) this.#marks.put(-1, line, 'passage', '');
    this.#marks.finish();
  }

  /** `placed` is in tree order. */
  paint(scene: Scene, placed: Placed[], active: number | null, viewport: Rect, rightToLeft: boolean): void {
    const drawn = placed
      .flatMap(({ zone, rect }) => {
        const described = scene.zones[zone];
        const style = scene.styles[described?.style ?? -1];
        if (!described || !style || (!described.boxed && zone !== active)) return [];
        return { zone, rect, style, name: described.name, rank: importance(style) + (described.boxed ? 0 : 9) };
      })
      .sort((a, b) => b.rank - a.rank);

    const taken: Rect[] = [];
    this.#labelled = [];
    for (const [index, { zone, rect, style, name }] of drawn.entries()) {
      if (index >= MAX_BOXES && zone !== active) continue;
      const flags = [
        style.content && 'content',
        style.override && 'override',
        style.faulty && 'faulty',
        zone === active && 'active',
      ];
      this.#boxes.put(zone, rect, ['box', ...flags].filter(Boolean).join(' '), style.colour);
      const text = labelText(name, style);
      const label = taken.length < MAX_LABELS && placeLabel(rect, text, viewport, taken, rightToLeft);
      if (!label) continue;
      taken.push(label);
      this.#labelled.push({ zone, rect: label });
      this.#labels.put(zone, label, 'label', style.colour, text);
    }
    this.#boxes.finish();
    this.#labels.finish();
  }
}
