import { mostCheckpointsIn } from '@/lib/language/check/checkpoint-entries';
import type { TableNeed } from '@/lib/language/needs';
import { bytesOfTexts, type TableData } from '@/lib/language/evaluate/table-data';
import { Refusal } from '@/lib/refusal';
import type { Pause } from './answerer';
import { runBatch, type BatchResult } from './batch';
import type { Shelf } from './cache';
import type { CohortProgram } from './program';
import type { Frame } from '../frame';
import { joinBatches } from './join-batches';

/** Where a cohort's rows come from. */
export interface RowReader {
  /** Everyone with a row that one of these needs may read, always in the same order. */
  people(needs: TableNeed[]): Promise<string[]>;
  /**
   * The rows of the `wanted` among `ids`, with a place in `starts` for every one of `ids`. It gives
   * undefined instead if there are more than `mostRows`.
   */
  rows(
    need: TableNeed,
    ids: string[],
    wanted: number[],
    mostRows: number,
  ): Promise<TableData | undefined>;
}

/** These change speed and memory, never a result. */
export interface BatchSize {
  people: number;
  /** The most values in one read. A batch that has more is divided, but one person never is. */
  cells: number;
}

export const BATCH_SIZE: BatchSize = { people: 2500, cells: 3_000_000 };
const PIECES = 4;
/** A replay's batches are slow, so smaller ones keep every thread busy to the end. */
const REPLAYED_PEOPLE = 1000;

/** Checkpoints are made and not read, so no size of table bounds them. */
export const MAX_CHECKPOINT_ENTRIES = 25_000_000;
/** About what one of them takes while its batch is worked out. */
const CELLS_PER_CHECKPOINT = 6;

export interface RunOptions {
  size?: BatchSize;
  shelf?: Shelf;
  pause?: Pause;
}

/** Some of a plan's people, in a row. */
export interface Range {
  plan: string;
  first: number;
  count: number;
  /** As JSON, which passes between threads at once, and is parsed only if rows are to be read. */
  ids: string;
}

/** It depends on the entry's rows alone, so that no other edit moves anyone to another batch. */
export interface Plan {
  ids: string[];
  ranges: Range[];
}

export interface RangeResult extends BatchResult, Pick<Range, 'first' | 'count'> {}

function divide(ids: string[], size: number, plan: string, first: number): Range[] {
  const ranges: Range[] = [];
  for (let from = 0; from < ids.length; from += size) {
    const some = ids.slice(from, from + size);
    ranges.push({ plan, first: first + from, count: some.length, ids: JSON.stringify(some) });
  }
  return ranges;
}

/** It goes by the most there could be, since the true number would tell of patients' rows. */
function checkRoom(people: number, checkpointsEach: number): void {
  if (people * checkpointsEach <= MAX_CHECKPOINT_ENTRIES) return;
  throw new Refusal(
    `With up to ${checkpointsEach} checkpoints for each patient of this dataset, the cohort could have ` +
      `more than ${MAX_CHECKPOINT_ENTRIES / 1e6} million entries. Use a longer step or a shorter period.`,
  );
}

export async function planCohort(
  program: CohortProgram,
  reader: RowReader,
  { size = BATCH_SIZE, shelf }: RunOptions = {},
): Promise<Plan> {
  const checkpoints = mostCheckpointsIn(program.entry.term);
  const room = Math.ceil(size.cells / (CELLS_PER_CHECKPOINT * checkpoints));
  const people = Math.min(size.people, room, program.replays.length > 0 ? REPLAYED_PEOPLE : room);
  const needs = program.peopleNeeds;
  const name = shelf?.keyOf(needs.map(({ table, filter }) => [table.name, filter])) ?? '';
  const key = `plan ${name} ${people}`;
  let plan = shelf?.get<Plan>(key);
  if (!plan) {
    const ids = await reader.people(needs);
    plan = { ids, ranges: divide(ids, people, name, 0) };
    shelf?.put(key, plan, bytesOfTexts([...ids, ...plan.ranges.map((range) => range.ids)]));
  }
  checkRoom(plan.ids.length, checkpoints);
  return plan;
}

function shelfOf({ plan, first, count }: Range, shelf: Shelf): Shelf {
  const name = `${plan} ${first}+${count} `;
  return {
    keyOf: shelf.keyOf,
    get: (key) => shelf.get(name + key),
    put: (key, value, bytes) => shelf.put(name + key, value, bytes),
  };
}

class TooManyRows extends Error {}

/** Gives several results, in order, if the range had too many rows to be read at once. */
export async function runRange(
  program: CohortProgram,
  range: Range,
  reader: RowReader,
  options: RunOptions = {},
): Promise<RangeResult[]> {
  const { size = BATCH_SIZE, pause } = options;
  const { plan, first, count } = range;
  const shelf = options.shelf && shelfOf(range, options.shelf);
  let ids: string[] | undefined;
  const idsOf = () => (ids ??= JSON.parse(range.ids) as string[]);

  async function read(need: TableNeed, wanted: number[]): Promise<TableData> {
    await pause?.();
    const width = need.columns.size + (need.lineages?.length ?? 0) + 2;
    const mostRows = count === 1 ? Infinity : Math.ceil(size.cells / width);
    const data = await reader.rows(need, idsOf(), wanted, mostRows);
    if (!data) throw new TooManyRows();
    return data;
  }

  await pause?.();
  if (!shelf?.get('divided')) {
    try {
      return [{ first, count, ...(await runBatch(program, count, read, { shelf, pause })) }];
    } catch (error) {
      if (!(error instanceof TooManyRows)) throw error;
      shelf?.put('divided', true, 0);
    }
  }
  const results: RangeResult[] = [];
  for (const piece of divide(idsOf(), Math.ceil(count / PIECES), plan, first)) {
    results.push(...(await runRange(program, piece, reader, options)));
  }
  return results;
}

/** A whole cohort on one thread. The vault takes the same steps, and shares the ranges out. */
export async function runCohort(
  program: CohortProgram,
  reader: RowReader,
  options: RunOptions = {},
): Promise<Frame> {
  const plan = await planCohort(program, reader, options);
  const results: RangeResult[] = [];
  for (const range of plan.ranges) {
    results.push(...(await runRange(program, range, reader, options)));
  }
  return joinBatches(program, plan.ids, results);
}
