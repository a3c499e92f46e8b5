import type { Span } from '../text/lines';

export interface SiteField {
  key: string;
  value: string;
  line: Span;
  keySpan: Span;
  valueSpan: Span;
}

export interface SiteFile {
  text: string;
  fields: SiteField[];
  /** Lines that are not blank, a comment or `Key: Value`. */
  strayLines: (Span & { text: string })[];
}

export function parseSiteFile(text: string): SiteFile {
  const file: SiteFile = { text, fields: [], strayLines: [] };
  for (const match of text.matchAll(/\S[^\r\n]*/g)) {
    const content = match[0].trimEnd();
    if (content.startsWith('#')) continue;
    const line = { start: match.index, end: match.index + content.length };
    const [lead, key] = /^([\w-]+)[ \t]*:\s*/.exec(content) ?? [];
    if (lead === undefined || key === undefined) {
      file.strayLines.push({ ...line, text: content });
      continue;
    }
    const value = content.slice(lead.length);
    file.fields.push({
      key,
      value,
      line,
      keySpan: { start: line.start, end: line.start + key.length },
      valueSpan: value ? { start: line.start + lead.length, end: line.end } : line,
    });
  }
  return file;
}

export function hasAmesKey({ fields, strayLines }: SiteFile): boolean {
  return fields.some(({ key }) => /^ames-/i.test(key)) || strayLines.some(({ text }) => /^ames-[a-z]+\s*=/i.test(text));
}
