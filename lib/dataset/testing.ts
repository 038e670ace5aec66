import { expect } from 'vitest';
import { answersSchema, type Answers } from './answers';
import { readCell } from './inference/cells';
import { OPENING_LINES } from './inference/find-table';
import { RowShaper } from './inference/row-shaper';
import { awaitsAnswer, blocks, describeQuestion, Unsettled, type RawQuestion } from './questions';
import { TableReader } from './table-reader';

/** Cells are parted by `|`, and rows by a line break. */
export function linesOf(text: string) {
  return text
    .split('\n')
    .map((row, place) => ({ cells: row.split('|'), line: place + 1 }))
    .filter(({ cells }) => cells.some((cell) => cell !== ''));
}

function summarise(questions: RawQuestion[]) {
  const keysOf = (some: RawQuestion[]) => some.map(({ path }) => path.slice(-2).join('.'));
  const said = questions.map(describeQuestion).join('\n');
  return {
    questions,
    said,
    blocking: keysOf(questions.filter(blocks)),
    open: keysOf(questions.filter(awaitsAnswer)),
  };
}

/** Checks a table, and then reads it as the load would. */
export function read(text: string, given: Answers = {}, kind: 'text' | 'sheet' = 'text') {
  const answers = answersSchema.parse(given);
  try {
    const reader = new TableReader(
      { fileName: 'ward.csv', kind, opening: linesOf(text).slice(0, OPENING_LINES) },
      { answers, personColumn: answers.person, thisYear: 2026, countPatientsUpTo: 11 },
    );
    reader.add(linesOf(text));
    const { plan, shape, review } = reader.finish();
    const shaper = new RowShaper(shape, () => {});
    const rows = linesOf(text)
      .filter((line) => shaper.keeps(line))
      .map(({ cells }) =>
        plan.fields.map(({ position, format }) => readCell(cells[position]!, format)),
      );
    expect(rows).toHaveLength(review.rows);
    const { columns } = plan.table;
    const names = columns.map(({ name }) => name);
    return {
      ...summarise(review.questions),
      rows,
      columns,
      names,
      warnings: plan.warnings.join('\n'),
    };
  } catch (error) {
    if (!(error instanceof Unsettled)) throw error;
    return { ...summarise(error.questions), rows: [], columns: [], names: [], warnings: '' };
  }
}

/** One column beside ids, with the answers about it. */
export function column(name: string, cells: string[], answers: object = {}, forFile: Answers = {}) {
  const text = [`id|${name}`, ...cells.map((cell, row) => `ZQ-${row}|${cell}`)].join('\n');
  const table = read(text, { person: 'id', ...forFile, columns: { [name]: answers } });
  return { ...table, values: table.rows.flatMap((row) => row.slice(1)), column: table.columns[1]! };
}

export const at = (time: string) => Date.parse(`${time}Z`);
export const times = (count: number, cell: string) => Array<string>(count).fill(cell);
