// The links and images of a translation, some of which name their address by a reference.

import { decodeString } from 'micromark-util-decode-string';
import { normalizeIdentifier } from 'micromark-util-normalize-identifier';
import type { Span } from '../text/lines';
import type { BodyLink } from './body-parts';

type Destination = Span & { url: string };

interface OpenLink {
  kind: 'link' | 'image';
  /** The name of its definition, if it turns out to be a reference. */
  reference: string;
  label: string;
  destination: Destination | null;
}

export const LINK_PARTS = [
  'definitionLabelString',
  'definitionDestinationString',
  'labelText',
  'referenceString',
  'resource',
  'resourceDestinationString',
];

const BARE_URL = /https?:\/\/[^\s<>]*[^\s<>.,;:!?)"'*_~]/g;

export class LinkReader {
  readonly links: BodyLink[] = [];
  private readonly definitions = new Map<string, Destination>();
  private readonly references: (OpenLink & { marker: number })[] = [];
  private readonly open: OpenLink[] = [];
  private definitionLabel = '';

  enter(kind: OpenLink['kind']): void {
    this.open.push({ kind, reference: '', label: '', destination: null });
  }

  /** `marker` is null for a link that turns out to be part of a marker. */
  exit(marker: number | null): void {
    const link = this.open.pop();
    if (!link || marker === null) return;
    if (link.destination) this.links.push({ ...link.destination, kind: link.kind, label: link.label, marker });
    else this.references.push({ ...link, marker });
  }

  readPart(type: string, text: string, { start, end }: Span): void {
    const link = this.open.at(-1);
    if (type === 'definitionLabelString') this.definitionLabel = normalizeIdentifier(text);
    if (type === 'definitionDestinationString' && !this.definitions.has(this.definitionLabel))
      this.definitions.set(this.definitionLabel, { start, end, url: decodeString(text) });
    if (!link) return;
    if (type === 'labelText' && link.kind === 'image') link.label = text;
    if (type === 'labelText' || type === 'referenceString') link.reference = text;
    if (type === 'resource') link.destination = { start, end, url: '' };
    if (type === 'resourceDestinationString') link.destination = { start, end, url: decodeString(text) };
  }

  addToLabel(text: string): void {
    const link = this.open.at(-1);
    if (link) link.label += text;
  }

  /** The addresses that stand in text outside every link. An autolink is one as a whole. */
  readBare(text: string, offset: number, isAutolink: boolean, marker: number): void {
    if (this.open.length || !text.includes(':')) return;
    for (const { 0: url, index } of text.matchAll(isAutolink ? /.+/g : BARE_URL))
      this.links.push({
        start: offset + index,
        end: offset + index + url.length,
        url,
        kind: 'bare',
        label: '',
        marker,
      });
  }

  /** A definition may come after its references. */
  resolveReferences(): void {
    for (const { reference, label, kind, marker } of this.references) {
      const definition = this.definitions.get(normalizeIdentifier(reference));
      if (definition) this.links.push({ ...definition, kind, label, marker });
    }
  }
}
