// The three blocks that cannot hold a marker. Each takes all that is inside its element, and gives lines at the end.

import { looksLikeMarker } from '../../parse/code';
import { BLOCK_TAGS, HEADING_TAGS } from '../../parse/elements';
import { attribute, childElements, type HtmlNode } from '../../parse/html';
import { codeBlock, codeSpan } from '../../text/markdown';
import { escapeLineStart } from './escape';
import type { InlineBuffer } from './inline';

export interface Enclosure {
  /** Called at the start and end of each element inside. */
  edge(node: HtmlNode, tag: string, isStart: boolean): void;
  /** Set where it has its content already, so that none goes to the inline buffer. */
  isRead?: true;
  finish(): string[][];
}

/** Two spaces at the end of a line keep its break. */
export function paragraph(lines: string[]): string[] {
  return lines.map((line, index) => escapeLineStart(line) + (index < lines.length - 1 ? '  ' : ''));
}

function heading(level: number, inline: InlineBuffer): Enclosure {
  return {
    edge(_node, tag): void {
      if (tag === 'br' || BLOCK_TAGS.has(tag)) inline.text(' ');
    },
    finish(): string[][] {
      const text = inline.take().join(' ');
      return text ? [[`${'#'.repeat(level)} ${text.replace(/#$/, '\\#')}`]] : [];
    },
  };
}

function languageOf(pre: HtmlNode): string {
  const holders = [...childElements(pre, 'code'), pre, 'parentNode' in pre && pre.parentNode];
  for (const node of holders.filter((holder) => holder !== false && holder !== null)) {
    const named = /(?:^|\s)(?:language-|lang-|highlight-source-|brush:\s*)([\w+#.-]+)/.exec(
      attribute(node, 'class') ?? '',
    )?.[1];
    const language = named ?? attribute(node, 'data-language') ?? attribute(node, 'data-lang');
    if (language && /^[\w+#.-]{1,30}$/.test(language)) return language;
  }
  return '';
}

export function preformatted(pre: HtmlNode, code: string): Enclosure {
  return {
    edge: () => undefined,
    isRead: true,
    finish(): string[][] {
      if (!code) return [];
      if (looksLikeMarker(code))
        return [paragraph(code.split('\n').flatMap((line) => (line.trim() ? codeSpan(line.trim()) : [])))];
      return [codeBlock(code, languageOf(pre)).split('\n')];
    },
  };
}

const MAX_SPAN = 50;

function pipeTable(inline: InlineBuffer): Enclosure {
  const captions: string[][] = [];
  const rows: string[][] = [];
  /** For each of the first columns, the last row that a cell above reaches down to. */
  const coveredUntil: number[] = [];
  let cell: HtmlNode | null = null;
  const span = (node: HtmlNode, name: string): number =>
    Math.min(Math.max(Number.parseInt(attribute(node, name) ?? '', 10) || 1, 1), 1000);

  function addCell(node: HtmlNode, row: string[]): void {
    while ((coveredUntil[row.length] ?? 0) >= rows.length) row.push('');
    const [first, width] = [row.length, Math.min(span(node, 'colspan'), MAX_SPAN)];
    row.push(inline.take(true).join('<br>'), ...new Array<string>(width - 1).fill(''));
    for (let column = first; column < Math.min(row.length, MAX_SPAN); column++)
      coveredUntil[column] = rows.length + span(node, 'rowspan') - 1;
  }

  return {
    edge(node, tag, isStart): void {
      if (node === cell) {
        cell = null;
        if (tag === 'caption') captions.push(paragraph(inline.take()));
        else addCell(node, rows.at(-1) ?? []);
      } else if (cell) {
        if (tag === 'br' || BLOCK_TAGS.has(tag)) inline.lineBreak();
      } else if (isStart && tag === 'tr') rows.push([]);
      else if (isStart && (tag === 'td' || tag === 'th' || tag === 'caption')) cell = node;
    },
    finish(): string[][] {
      const [header = [], ...rest] = rows;
      const body = rest.filter((row) => row.some(Boolean));
      if (!body.length && !header.some(Boolean)) return captions;
      // A cell past the header's last would be dropped by a reader.
      const columns = Array.from({ length: body.reduce((most, row) => Math.max(most, row.length), header.length) });
      const table = [columns.map((_, column) => header[column] ?? ''), columns.map(() => '---'), ...body];
      return [...captions, table.map((row) => `| ${row.join(' | ')} |`)];
    },
  };
}

export function enclose(tag: string, inline: InlineBuffer): Enclosure {
  return HEADING_TAGS.has(tag) ? heading(Number(tag[1]), inline) : pipeTable(inline);
}
