// What a translation is made of.
import type { Span } from '../text/lines';
import type { Role } from './elements';
import type { Marker } from './marker';

/** The text of one paragraph, heading, cell or code block. */
export interface BodyBlock extends Span {
  text: string;
  /** The index of the marker that it follows, or -1. */
  marker: number;
  isTableHeader: boolean;
  roles: Role[];
  hasFormula?: boolean;
  /** As written, where it starts an item of a numbered list. */
  number?: number | undefined;
  /** For a table's cell: the one before it in its row. */
  previousCell?: BodyBlock | undefined;
}

export interface BodyLink extends Span {
  url: string;
  kind: 'link' | 'image' | 'bare';
  /** Its text or alt text. Empty in raw HTML. */
  label: string;
  marker: number;
}

export interface BodyTable extends Span {
  header: BodyBlock[];
  columns: BodyBlock[][];
}

export interface BodyCode extends Span {
  text: string;
  isBlock: boolean;
  /** In GitHub's spelling of a formula: between dollar signs, or in a `math` fence. */
  isMath: boolean;
}

export interface Body {
  markers: Marker[];
  blocks: BodyBlock[];
  links: BodyLink[];
  tables: BodyTable[];
  code: BodyCode[];
  /** Text that is not shown, though an agent reads it: titles, and definitions used as comments. */
  asides: BodyBlock[];
}
