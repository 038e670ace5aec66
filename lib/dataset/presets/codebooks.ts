import { hintOf, wordsOf } from '../inference/name-hints';
import type { Column } from '../mapping';

const NAME = /^(parameter|variable|field|column|feature|attribute)( name)?$/;
const MEANING = /(^| )(description|label|definition|meaning|title)$/;
const CODE = /(^| )(id|code|itemid|abbreviations?)$/;
const UNIT = /^units?$/;
const MOST_COLUMNS = 20;
/** A longer list is no set of categories, and would weigh on every page that shows the mapping. */
const MOST_LABELS = 500;

function placeOf(headings: string[], pattern: RegExp): number {
  return headings.findIndex((heading) => pattern.test(wordsOf(heading)));
}

function isOfOneRecord(heading: string): boolean {
  const hint = hintOf(heading);
  const isEpisode = /^(encounter|admission|visit|stay|case|episode|record|note|sample) ?(id|code)$/;
  return (
    hint === 'personId' ||
    hint === 'personal' ||
    hint === 'date' ||
    isEpisode.test(wordsOf(heading))
  );
}

/** Whether headings are those of a list of columns or codes, which is about no patient. */
export function isCodebook(headings: string[]): boolean {
  if (headings.length > MOST_COLUMNS || headings.some(isOfOneRecord)) return false;
  return placeOf(headings, MEANING) >= 0 && (placeOf(headings, NAME) >= 0 || isCodeList(headings));
}

function isCodeList(cells: string[]): boolean {
  return placeOf(cells, CODE) === 0 && placeOf(cells, MEANING) > 0;
}

/** What codebooks say of columns, by lower-case name. */
export type Codebook = Map<string, Pick<Column, 'description' | 'unit' | 'valueLabels'>>;

/** Reads a list of columns, or lists of codes one beneath another, each under its column's name. */
export function readCodebook([headings = [], ...rows]: string[][]): Codebook {
  return placeOf(headings, NAME) >= 0
    ? readColumns(headings, rows)
    : readCodes([headings, ...rows]);
}

function readColumns(headings: string[], rows: string[][]): Codebook {
  const places = [NAME, MEANING, UNIT].map((pattern) => placeOf(headings, pattern));
  const codebook: Codebook = new Map();
  for (const cells of rows) {
    const [name, description, unit] = places.map((place) => cells[place]);
    if (!name || codebook.has(name.toLowerCase())) continue;
    codebook.set(name.toLowerCase(), {
      ...(description && { description }),
      ...(unit && { unit }),
    });
  }
  return codebook;
}

function readCodes(rows: string[][]): Codebook {
  const lists = new Map<string, Map<string, string>>();
  let list = new Map<string, string>();
  let meaning = 1;
  for (const cells of rows) {
    const [code = ''] = cells;
    if (isCodeList(cells)) {
      list = new Map();
      lists.set(code.toLowerCase(), list);
      meaning = placeOf(cells, MEANING);
    } else if (code && cells[meaning]) {
      list.set(code, cells[meaning]!);
    }
  }
  const short = [...lists].filter(([, labels]) => labels.size > 0 && labels.size <= MOST_LABELS);
  return new Map(
    short.map(([name, labels]) => [name, { valueLabels: Object.fromEntries(labels) }]),
  );
}

/** Adds words to a column. Its type and values stay as they are, and what it already says wins. */
export function describedBy(codebook: Codebook, column: Column): Column {
  const { description, unit, valueLabels } = codebook.get(column.name.toLowerCase()) ?? {};
  return {
    ...(description && { description }),
    ...(unit && column.type === 'number' && { unit }),
    ...(valueLabels && !column.closed && { valueLabels }),
    ...column,
  };
}
