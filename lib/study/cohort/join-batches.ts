import type { TextColumn } from '@/lib/language/evaluate/table-data';
import type { BatchResult } from './batch';
import type { CohortProgram } from './program';
import type { Frame, FrameColumn, Selection } from '../frame';

export interface Batch extends BatchResult {
  /** The place of its first person among the plan's. */
  first: number;
}

function concatenated<Values extends Float64Array | Int32Array | Uint8Array>(
  Kind: new (length: number) => Values,
  parts: ArrayLike<number>[],
): Values {
  const whole = new Kind(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** By character, whatever the server's locale; but 2 comes before 10 if every level is a number. */
function sortedLevels(levels: Iterable<string>): string[] {
  const sorted = [...new Set(levels)].sort();
  const areNumbers = sorted.every((level) => /^-?\d+(\.\d+)?$/.test(level));
  return areNumbers ? sorted.sort((a, b) => Number(a) - Number(b)) : sorted;
}

function joinCategories(parts: TextColumn[]): FrameColumn {
  const levels = sortedLevels(parts.flatMap((part) => part.levels));
  const places = new Map(levels.map((level, place) => [level, place]));
  const recoded = parts.map((part) => {
    const moves = part.levels.map((level) => places.get(level)!);
    return part.codes.map((code) => (code < 0 ? -1 : moves[code]!));
  });
  return { kind: 'category', levels, codes: concatenated(Int32Array, recoded) };
}

function joinSelections(program: CohortProgram, ids: string[], batches: Batch[]) {
  const removals = batches.map(({ selection }) => selection.removedAt);
  const removedAt = concatenated(Uint8Array, removals);
  const person = new Int32Array(removedAt.length);
  const entered = new Int32Array(ids.length);
  let people = 0;
  const steps = program.criteria.length + (program.keep ? 1 : 0);
  const unknown = Array.from({ length: steps }, (): Int32Array[] => []);
  let offset = 0;
  for (const batch of batches) {
    const local = batch.selection.person;
    for (let entry = 0; entry < local.length; entry++) {
      const isNew = entry === 0 || local[entry] !== local[entry - 1];
      if (isNew) entered[people++] = batch.first + local[entry]!;
      person[offset + entry] = people - 1;
    }
    for (const [step, places] of batch.selection.unknown.entries()) {
      unknown[step]!.push(places.map((place) => place + offset));
    }
    offset += local.length;
  }
  const joined = unknown.map((parts) => concatenated(Int32Array, parts));
  // Usually everyone has an entry, and one list then serves every edit of the cohort.
  const personIds =
    people === ids.length ? ids : Array.from(entered.subarray(0, people), (place) => ids[place]!);
  return { personIds, selection: { person, removedAt, unknown: joined } };
}

function peopleWhoStayed({ person, removedAt }: Selection): Int32Array {
  const stayed = new Int32Array(person.length);
  let count = 0;
  for (let entry = 0; entry < person.length; entry++) {
    if (removedAt[entry] === 0) stayed[count++] = person[entry]!;
  }
  return stayed.slice(0, count);
}

function joinReplays(program: CohortProgram, batches: Batch[]): Frame['replays'] {
  const joined = (replay: number, finding: number) =>
    concatenated(
      Uint8Array,
      batches.map(({ replays }) => replays[replay]![finding]!),
    );
  return new Map(
    program.replays.map(({ key, findings }, replay) => [
      key,
      new Map(findings.map(({ name }, finding) => [name, joined(replay, finding)])),
    ]),
  );
}

/** The Frame is the same however its people were divided. Only those with an entry are in it. */
export function joinBatches(program: CohortProgram, ids: string[], results: Batch[]): Frame {
  const batches = results.toSorted((a, b) => a.first - b.first);
  const { personIds, selection } = joinSelections(program, ids, batches);
  const frame: Frame = {
    personIds,
    selection,
    person: peopleWhoStayed(selection),
    columns: new Map(),
    outcomes: new Map(),
  };
  program.outputs.forEach(({ name, group, kind, zeroAndOne }, place) => {
    const parts = batches.map(({ outputs }) => outputs[place]);
    if (group === 'indexTimes') {
      frame.indexTimes = concatenated(Float64Array, parts as Float64Array[]);
      return;
    }
    frame[group].set(
      name,
      kind === 'category'
        ? { ...joinCategories(parts as TextColumn[]), ...(zeroAndOne && { zeroAndOne }) }
        : { kind, values: concatenated(Float64Array, parts as Float64Array[]) },
    );
  });
  if (program.replays.length > 0) frame.replays = joinReplays(program, batches);
  return frame;
}
