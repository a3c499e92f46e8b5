// The markers of a translation: those that CommonMark takes for definitions, and those that it shows as text.

import type { Span } from '../text/lines';
import type { Marker } from './marker';
import { MARKER_LIKE_LINE, MARKER_PREFIX, MARKER_WORDS, readMarker } from './marker';

const MARKER_TITLE = new RegExp(String.raw`\s["'(]\s*${MARKER_WORDS}`, 'i');
const ENDS_IN_MARKER_PREFIX = new RegExp(`(?:^|[\\r\\n])${MARKER_PREFIX}$`);

/** It reads one chunk at a time, and is given offsets into that chunk. */
export class MarkerReader {
  readonly markers: Marker[] = [];
  /** The end of a marker that CommonMark took for text. */
  shownUntil = 0;
  private source = '';
  private offset = 0;
  /** The lines that look like markers and are still to come, the next one last. */
  private lines: RegExpExecArray[] = [];

  /** The index of the latest marker, or -1. */
  get latest(): number {
    return this.markers.length - 1;
  }

  startChunk(source: string, offset: number): void {
    this.source = source;
    this.offset = offset;
    this.lines = source.includes('[//]') ? [...source.matchAll(MARKER_LIKE_LINE)].reverse() : [];
    this.shownUntil = 0;
  }

  readDefinition({ start, end }: Span): void {
    const source = this.source.slice(start, end);
    this.passOver(end);
    if (MARKER_TITLE.test(source)) this.markers.push(readMarker(source, this.offset + start, true));
  }

  /** What looks like a marker before `end` is code or a definition. */
  passOver(end: number): void {
    while (this.takeLine(end));
  }

  /** What looks like a marker before `end` is shown as text. True if one of them starts its line, and so counts. */
  readShown(end: number): boolean {
    const before = this.markers.length;
    for (let line = this.takeLine(end); line; line = this.takeLine(end)) {
      if (!ENDS_IN_MARKER_PREFIX.test(this.source.slice(Math.max(0, line.index - 200), line.index))) continue;
      this.markers.push(readMarker(line[0], this.offset + line.index, false));
      this.shownUntil = line.index + line[0].length;
    }
    return this.markers.length > before;
  }

  private takeLine(end: number): RegExpExecArray | undefined {
    const next = this.lines.at(-1);
    return next && next.index < end ? this.lines.pop() : undefined;
  }
}
