import { entryCollector, type Entries } from '@/lib/language/evaluate/entries';
import { bytesOfTable } from '@/lib/language/evaluate/table-data';
import type { BatchSetting } from './answerer';
import { namesOf } from './filter';
import type { CohortProgram } from './program';

export type { Entries };

/** The entries are the same, in the same order, whichever columns their `data` has. */
export async function findEntries(
  { entry, entryNeed }: CohortProgram,
  { rows, shelf, pause }: BatchSetting,
): Promise<Entries> {
  const key = `entries ${shelf?.keyOf(entry.term)}`;
  const held = shelf?.get<Entries>(key);
  const columns = entryNeed ? namesOf(entryNeed) : [];
  if (held && columns.every((name) => held.data.columns.has(name))) {
    rows.touch(entry.needs);
    return held;
  }

  const tables = (await rows.load([entry.needs]))[0]!;
  const { collect, finish } = entryCollector(entry.term, tables);
  for (let person = 0; person < rows.peopleCount; person++) {
    const waiting = pause?.();
    if (waiting) await waiting;
    collect(person);
  }
  const entries = finish();
  shelf?.put(key, entries, 2 * entries.row.byteLength + bytesOfTable(entries.data));
  return entries;
}
