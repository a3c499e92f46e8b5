import { essence } from '../compare/essence';
import { isDrawnFrom } from '../compare/passages';
import type { HeaderedTable, SourceBlock } from '../content/flow';
import { blockText } from '../content/text-flow';
import { spanOfElement } from '../parse/page';
import type { ComparedBody } from '../resolve/deployment';
import { from, say } from '../words/message';
import type { Rule } from './rule';

const MAX_NEAR_TABLES = 100;

/** A row's text, with and without what a translation may leave out. */
function readings(blocks: SourceBlock[]): string[] {
  return [true, false].map((withOptional) => blocks.map((block) => essence(blockText(block, withOptional))).join(''));
}

export const tableRules: Rule<ComparedBody>[] = [
  {
    id: 'table-header-invented',
    title: 'A table has a header that the page lacks',
    severity: 'error',
    section: '4',
    file: 'exchange',
    regenerates: 'instead',
    *check({ body, flow, parity, rewordings }) {
      if (!body.tables.length) return;
      const rows = new Set(flow.tables.flatMap(({ header }) => readings(header)));
      const labels = new Set(flow.labels.flatMap((block) => readings([block])));
      // A header may lack what is hidden or reserved in the source's. Such a table is looked for near its own place.
      const near = new Map<number | undefined, HeaderedTable[]>();
      for (const table of flow.tables) {
        const marker = parity.markerOf[table.header[0]?.segment ?? -1] ?? -1;
        if (!near.get(marker)?.push(table)) near.set(marker, [table]);
      }
      const labelBlocks = new Set(flow.labels);
      const reworded = new Set(
        rewordings.flatMap(({ blocks: [block], copy }) => (block && labelBlocks.has(block) ? copy : [])),
      );
      for (const { header, ...at } of body.tables) {
        if (header.some((cell) => reworded.has(cell))) continue;
        const cells = header.map(({ text }) => essence(text));
        if (rows.has(cells.join('')) || cells.every((cell) => !cell || labels.has(cell))) continue;
        if (
          near
            .get(header[0]?.marker)
            ?.slice(0, MAX_NEAR_TABLES)
            .some((table) => isDrawnFrom(cells.join(''), table.header))
        )
          continue;
        yield {
          message: say`The header ${from.exchange.quote(header.map(({ text }) => text).join(' | '))} is not a header row of any table on the page.`,
          fix: say`Use the page’s own header cells. Where it has none, leave the header cells blank or write the rows as ordinary text.`,
          at,
          zone: parity.zoneOf[header[0]?.marker ?? -1],
        };
      }
    },
  },
  {
    id: 'table-not-piped',
    title: 'A table with a header is not written as a table',
    severity: 'warning',
    section: '4',
    file: 'page',
    regenerates: 'instead',
    *check({ body, flow, text, parity }) {
      const piped = new Set(body.tables.map(({ header }) => header.map((cell) => essence(cell.text)).join('')));
      const markersWithTable = new Set(body.tables.map(({ header }) => header[0]?.marker));
      const missing = new Set(text.missing);
      for (const { node, zone, header } of flow.tables) {
        const rows = readings(header);
        if (rows.some((row) => !row || piped.has(row)) || header.some((block) => missing.has(block))) continue;
        if (
          markersWithTable.has(parity.markerOf[header[0]?.segment ?? -1] ?? -1) ||
          header.some(({ zone: own, segment }) => own !== segment)
        )
          continue;
        yield {
          message: say`This table has a header row, but the .ax.md does not write it as a Markdown table.`,
          fix: say`Write it with {|} between the cells and a {| --- |} line under the header.`,
          at: spanOfElement(node),
          zone,
        };
      }
    },
  },
];
