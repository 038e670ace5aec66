import { firstTableLine, widthOf } from '@/lib/dataset/inference/find-table';
import { RowShaper, type RowFault, type TableShape } from '@/lib/dataset/inference/row-shaper';
import { checkColumnCount } from '@/lib/dataset/table-reader';
import { Refusal } from '@/lib/refusal';
import { formatOf, readLines, type Row } from './formats';
import { readOpening, type TableFile } from './table-file';

export interface RowBatch {
  headings: string[];
  /** Each has a cell for every heading. */
  rows: Row[];
  fraction: number;
}

/** Streams a file's table. Its refusals give a column's place, as the headings could be a patient. */
export async function* readRows(file: TableFile): AsyncGenerator<RowBatch> {
  const shape = file.shape ?? (await shapeFromOpening(file));
  const shaper = new RowShaper(shape, (fault, row) => refuseIfRagged(file, shape, fault, row));
  for await (const { rows, fraction } of readLines(file)) {
    yield { headings: shape.headings, rows: rows.filter((row) => shaper.keeps(row)), fraction };
  }
}

/** They have not been judged to be names, so they may be matched but never shown. */
export async function readHeadings(file: TableFile): Promise<string[]> {
  return (file.shape ?? (await shapeFromOpening(file))).headings;
}

/** For a file that is loaded with no check beforehand, as a known layout's tables are. */
async function shapeFromOpening(file: TableFile): Promise<TableShape> {
  const opening = await readOpening(file);
  if (opening.length === 0) {
    throw new Refusal(`${file.name} is empty. Check that it is the right file.`);
  }
  const format = await formatOf(file);
  const mayHaveTitles = format === 'csv' || format === 'xlsx';
  const { headerRow, skipRows, shortRows, longRows } = file.answers ?? {};
  const chosen = opening.find(({ line }) => line === headerRow);
  const { cells, line } = mayHaveTitles ? (chosen ?? firstTableLine(opening)) : opening[0]!;
  checkColumnCount(file.name, cells.length);
  const width = widthOf(
    cells,
    opening.filter((row) => row.line > line),
  );
  const isSheet = format === 'xlsx';
  const headings = isSheet ? cells : cells.slice(0, width);
  return {
    headings,
    firstLine: line + 1,
    width: isSheet ? cells.length : width,
    isSheet,
    skipRows,
    shortRows,
    longRows,
  };
}

function refuseIfRagged(file: TableFile, shape: TableShape, fault: RowFault, row: Row): void {
  if (fault === 'long' && !shape.longRows) {
    throw new Refusal(
      `${file.name}, line ${row.line}: there are too many fields for the column names. Put double quotes round any value that holds the separator, and import again.`,
    );
  }
  if (fault === 'short' && !shape.shortRows) {
    throw new Refusal(
      `${file.name}, line ${row.line}: there are too few fields, with nothing for column ${row.cells.length + 1}. Complete or remove the line, and import again.`,
    );
  }
}
