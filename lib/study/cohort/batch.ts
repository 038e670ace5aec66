import { numberColumn, textColumn, type ColumnData } from '@/lib/language/evaluate/table-data';
import { levelNamer } from '@/lib/language/value-labels';
import { Answerer, type BatchSetting } from './answerer';
import type { Answers } from './answers';
import { findEntries } from './entries';
import { keepTest } from './keep';
import type { CohortProgram, Output } from './program';
import { questionsOf } from './questions';
import { BatchRows, type ReadRows } from './rows';
import type { Selection } from '../frame';

export type { ReadRows };

/** A part of a Frame. People are numbered within the batch. */
export interface BatchResult {
  selection: Selection;
  /** For each of the program's outputs, its value for each entry that stayed. */
  outputs: ColumnData[];
  /** For each of the program's replays, the states of each finding. */
  replays: Uint8Array[][];
}

function upTo(count: number): Int32Array {
  const places = new Int32Array(count);
  for (let place = 0; place < count; place++) places[place] = place;
  return places;
}

/** Adds a step to the selection, and narrows `left` in place to those who pass. `truths` are 1, 0 or NaN. */
function applyStep(
  selection: Selection,
  left: Int32Array,
  truths: Float64Array,
  excludes: boolean,
): Int32Array {
  const step = selection.unknown.length + 1;
  const unknown: number[] = [];
  let count = 0;
  for (let place = 0; place < left.length; place++) {
    const entry = left[place]!;
    if (Number.isNaN(truths[entry])) unknown.push(entry);
    if ((truths[entry] === 1) === excludes) selection.removedAt[entry] = step;
    else left[count++] = entry;
  }
  selection.unknown.push(new Int32Array(unknown));
  return left.subarray(0, count);
}

function columnFrom(answers: Answers, left: Int32Array, { kind, labels }: Output): ColumnData {
  const values = [];
  for (const entry of left) values.push(answers.get(entry));
  if (kind !== 'category') return numberColumn(values);
  return textColumn(labels ? values.map(levelNamer(labels)) : (values as (string | null)[]));
}

/** Runs a cohort for one batch of people. A `shelf` must be this batch's alone. */
export async function runBatch(
  program: CohortProgram,
  peopleCount: number,
  read: ReadRows,
  { shelf, pause }: Omit<BatchSetting, 'rows'> = {},
): Promise<BatchResult> {
  const setting = { rows: new BatchRows(peopleCount, read, shelf), shelf, pause };
  const questions = questionsOf(program);
  const entries = await findEntries(program, setting);
  const { person } = entries;
  const answerer = new Answerer(program, entries, setting);

  let left = upTo(person.length);
  if (questions.index) await answerer.findIndex(questions.index, left);
  await answerer.prepare(questions.criteria);

  const selection: Selection = { person, removedAt: new Uint8Array(person.length), unknown: [] };
  for (const [position, test] of questions.criteria.entries()) {
    const { numbers } = await answerer.test(test, left);
    left = applyStep(selection, left, numbers, program.criteria[position]!.excludes);
  }
  if (program.keep) {
    left = applyStep(selection, left, keepTest(program.keep, left, person, answerer.index), false);
  }

  const answers = await answerer.answer(questions.outputs, left);
  const replays = [];
  for (const [place, { shifts }] of program.replays.entries()) {
    replays.push(await answerer.replay(questions.replays[place]!, shifts, left));
  }
  return {
    selection,
    replays,
    outputs: program.outputs.map((output, place) => columnFrom(answers[place]!, left, output)),
  };
}
