import { textWidth } from '@/lib/documents/text-width';
import type { TableBlock } from '@/lib/present/table-one';
import { TEXT_WIDTH } from './page';
import { toRuns } from './runs';

export const TABLE_FONT_SIZE = 8.5;
export const CELL_PADDING = 4;
export const LEVEL_INDENT = 9;

/** More than this many columns of figures cannot be read across a portrait page. */
const MOST_COLUMNS = 7;
/** Text wider than these, in points, has to break: a word, and a whole cell. */
const WIDEST_WORD = 130;
const WIDEST_LINE = 330;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** A table that is too wide continues below itself, with its first column repeated. */
export function fitToPage(table: TableBlock): TableBlock[] {
  const others = table.columns.length - 1;
  const count = Math.max(1, Math.ceil(others / (MOST_COLUMNS - 1)));
  const size = Math.ceil(others / count);
  return Array.from({ length: count }, (_, part) => {
    const keep = (_: unknown, column: number) =>
      column === 0 || Math.floor((column - 1) / size) === part;
    return {
      ...table,
      caption: part === 0 ? table.caption : `${table.caption} (continued)`,
      columns: table.columns.filter(keep),
      rows: table.rows.map((row) => ({ ...row, cells: row.cells.filter(keep) })),
      note: part === count - 1 ? table.note : undefined,
    };
  });
}

function widest(texts: string[], limit: number): number {
  const width = texts.reduce((most, text) => Math.max(most, textWidth(text, TABLE_FONT_SIZE)), 0);
  return Math.min(width, limit) + 2 * CELL_PADDING + 2;
}

/**
 * Widths in points, padding included, that fill the page. As in a browser, each column gets room
 * for its longest word, and what is left goes to the columns that would otherwise wrap most.
 */
export function columnWidths({ columns, rows }: TableBlock): number[] {
  const needs = columns.map(({ heading, align }, column) => {
    const cells = rows.map((row) =>
      toRuns(row.cells[column] ?? [])
        .map((run) => run.text)
        .join(''),
    );
    const unbroken = cells.flatMap((cell) =>
      align === 'right' || cell.length <= 10 ? cell : cell.split(' '),
    );
    const least = widest([...heading.split(' '), ...unbroken], WIDEST_WORD);
    return { least, most: Math.max(least, widest([heading, ...cells], WIDEST_LINE)) };
  });
  const least = sum(needs.map((need) => need.least));
  const most = sum(needs.map((need) => need.most));
  if (most <= TEXT_WIDTH) return needs.map((need) => (need.most * TEXT_WIDTH) / most);
  if (least >= TEXT_WIDTH) return needs.map((need) => (need.least * TEXT_WIDTH) / least);
  const share = (TEXT_WIDTH - least) / (most - least);
  return needs.map((need) => need.least + share * (need.most - need.least));
}
