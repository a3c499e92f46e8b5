import { matches } from '../dom-tree';
import { Clipper, intersect, isRendered, type Rect } from './measure';
import { findPieces, locate, type Owners, type Piece, rectsOf } from './pieces';
import type { Shading } from './shading';

const SURVEY_MS = 3;
/** Until the first survey ends all is dim, so that one is given more of each frame. */
const FIRST_SURVEY_MS = 12;
/** Joins the lines of a paragraph into one bright area. */
const BRIGHT_MARGIN = 4;

interface Patch {
  piece: Piece;
  rect: Rect;
}

function grow({ left, top, right, bottom }: Rect, by: number): Rect {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

/** Asks the browser which is on top. Where it cannot say, the answer is the one that dims. */
function isUnder(piece: Piece, cover: Element, { left, top, right, bottom }: Rect): boolean {
  const stack = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
  const [coverDepth, depth] = [stack.indexOf(cover), stack.indexOf(piece.element)];
  if (coverDepth < 0) return false;
  if (depth >= 0) return coverDepth < depth;
  const inModal = ':modal, :modal *';
  return piece.permitted || (matches(cover, inModal) && !matches(piece.element, inModal));
}

function hides(cover: Patch, { piece, rect }: Patch): boolean {
  const { element } = cover.piece;
  const overlap = intersect(cover.rect, rect);
  if (!overlap || Node.prototype.contains.call(element, piece.node)) return false;
  piece.under ??= new Map();
  const answer = piece.under.get(element) ?? isUnder(piece, element, overlap);
  piece.under.set(element, answer);
  return answer;
}

/**
 * Dims the screen, uncovers permitted content, and dims the rest again, so that what is unknown or overlapped stays dim.
 * The page is surveyed for a few milliseconds a frame after a change; a frame measures only what is near the viewport.
 */
export class Lens {
  #pieces: Piece[] | null = null;
  #survey: { steps: Generator<Piece[], void>; found: Piece[] } | null = null;
  #isStale = true;
  readonly #clipper: Clipper;

  constructor(
    private readonly owners: () => Owners,
    private readonly ours: Element,
    viewport: Rect,
  ) {
    this.#clipper = new Clipper(viewport);
  }

  get isSettled(): boolean {
    return !this.#isStale && !this.#survey;
  }

  invalidate(): void {
    this.#isStale = true;
  }

  /** The parts of the screen to shade, in the order of painting. */
  measure(viewport: Rect, stylesChanged: boolean): Shading[] {
    const [scrolled, height] = [scrollY, viewport.bottom];
    this.#advanceSurvey(scrolled, height);
    this.#clipper.startFrame(viewport, stylesChanged);
    const patches = (this.#pieces ?? [])
      .filter(({ follows, top, bottom }) => follows || (bottom > scrolled - height && top < scrolled + height * 2))
      .filter((piece) => locate(piece, scrolled, height) && isRendered(piece.element))
      .flatMap((piece) => this.#patchesOf(piece));
    const covers = patches.filter(({ piece }) => piece.isCover);
    return patches
      .filter(({ piece }) => !piece.isCover)
      .map((patch) => ({
        rect: patch.rect,
        bright: patch.piece.permitted,
        except: covers.filter((cover) => hides(cover, patch)).map(({ rect }) => rect),
      }))
      .sort((a, b) => Number(b.bright) - Number(a.bright));
  }

  #patchesOf(piece: Piece): Patch[] {
    const { node, element, permitted } = piece;
    return rectsOf(piece).flatMap((whole) => {
      const rect =
        node === element
          ? this.#clipper.visiblePart(element, whole)
          : this.#clipper.visiblePartInside(element, grow(whole, permitted ? BRIGHT_MARGIN : 0));
      return rect ? { piece, rect } : [];
    });
  }

  #advanceSurvey(scrolled: number, height: number): void {
    if (!this.#survey && this.#isStale) {
      this.#survey = { steps: findPieces(this.owners(), this.ours), found: [] };
      this.#isStale = false;
    }
    const deadline = performance.now() + (this.#pieces ? SURVEY_MS : FIRST_SURVEY_MS);
    while (this.#survey && performance.now() < deadline) {
      const { done, value } = this.#survey.steps.next();
      for (const piece of value ?? []) {
        locate(piece, scrolled, height);
        this.#survey.found.push(piece);
      }
      if (!done) continue;
      this.#pieces = this.#survey.found;
      this.#survey = null;
    }
  }
}
