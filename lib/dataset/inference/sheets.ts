import type { Column } from '../mapping';
import { optionsOf, type Asked } from '../questions';
import { shorten } from '../../present/shorten';
import { filledCells, firstTableLine, OPENING_LINES, type Line } from './find-table';
import { profileLines } from './header';
import { hintOf, wordsOf } from './name-hints';
import { counted } from './places';

export interface Sheet {
  name: string;
  opening: Line[];
}

const VARIABLE = /^(variable|field|column|parameter|var)s?( names?)?$/;
const DESCRIPTION = /^(variable |field )?(description|detail|label|definition|meaning)s?$/;
const UNIT = /^units?( of measure(ment)?)?$/;
/** What codebooks put under "units" where there is none. */
const NOT_A_UNIT = /^(digits?|text|numbers?|numeric|date|none|n\/?a|[-–]+)$/i;

function tableOf({ opening }: Sheet) {
  const header = firstTableLine(opening);
  const words = header.cells.map(wordsOf);
  const find = (pattern: RegExp) => words.findIndex((heading) => pattern.test(heading));
  const places = { variable: find(VARIABLE), description: find(DESCRIPTION), unit: find(UNIT) };
  const isCodebook = places.variable >= 0 && places.description >= 0;
  return { header, rows: opening.filter(({ line }) => line > header.line), places, isCodebook };
}

/** Prose, a codebook and a list of remarks have no column of ids, numbers or dates. */
function mayHoldData(sheet: Sheet): boolean {
  const { header, rows, isCodebook } = tableOf(sheet);
  if (isCodebook || rows.length === 0 || filledCells(header).length < 2) return false;
  if (header.cells.some((heading) => hintOf(heading) === 'personId')) return true;
  return profileLines(header.cells, rows).some(
    ({ numbers, dateShaped, filled }) => Math.max(numbers, dateShaped) * 2 > filled,
  );
}

function sizeOf(sheet: Sheet): number {
  return sheet.opening.reduce((cells, line) => cells + filledCells(line).length, 0);
}

function describeSheet(sheet: Sheet): string {
  const { header, rows, isCodebook } = tableOf(sheet);
  const length = `${sheet.opening.length >= OPENING_LINES ? 'over ' : ''}${counted(rows.length, 'row')}`;
  const size = `${length}, ${counted(filledCells(header).length, 'column')}`;
  return `${sheet.name} (${isCodebook ? 'a codebook' : size})`;
}

/** Picks a sheet unasked only if no other could hold the data. */
export function chooseSheet(
  sheets: Sheet[],
  wanted: string | undefined,
): { sheet?: Sheet; question: Asked } {
  const candidates = sheets.filter(mayHoldData);
  const [largest] = (candidates.length > 0 ? candidates : sheets).toSorted(
    (a, b) => sizeOf(b) - sizeOf(a),
  );
  const chosen =
    sheets.find(({ name }) => name === wanted) ??
    sheets.find(({ name }) => name.trim().toLowerCase() === wanted?.trim().toLowerCase());
  const isPlain = candidates.length === 1;
  const sheet = chosen ?? (isPlain && wanted === undefined ? largest : undefined);
  const names = sheets.map(({ name }) => `“${name}”`).join(', ');
  const fault = wanted !== undefined && !chosen ? 'There is no sheet of the name given. ' : '';
  return {
    sheet,
    question: {
      path: ['sheet'],
      title: 'Which sheet holds the patients?',
      detail: `${fault}One sheet is imported, of ${shorten(names, 500)}.`,
      need: isPlain && sheet ? 'optional' : 'always',
      options: optionsOf(Object.fromEntries(sheets.map((one) => [one.name, describeSheet(one)]))),
      suggested: largest?.name,
      assumed: isPlain ? largest?.name : undefined,
      answered: chosen !== undefined,
      flag: '--sheet NAME',
    },
  };
}

export type Described = Pick<Column, 'description' | 'unit'>;

/** What a workbook's codebook sheet says of these columns, if it lists most of them. */
export function readCodebook(sheets: Sheet[], headings: string[]): Described[] | undefined {
  for (const { rows, places, isCodebook } of sheets.map(tableOf)) {
    if (!isCodebook) continue;
    const entries = new Map(
      rows.map(({ cells }) => [wordsOf(cells[places.variable] ?? ''), cells]),
    );
    const found = headings.map((heading) => (heading ? entries.get(wordsOf(heading)) : undefined));
    if (found.filter(Boolean).length * 2 < headings.filter(Boolean).length) continue;
    return found.map((cells = []) => {
      const [description, unit] = [cells[places.description], cells[places.unit]];
      return {
        ...(description && { description: shorten(description, 500) }),
        ...(unit && !NOT_A_UNIT.test(unit) && { unit: shorten(unit, 30) }),
      };
    });
  }
  return undefined;
}
