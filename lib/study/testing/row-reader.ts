import type { RowReader } from '../cohort/run';
import { HOSPITAL, type Rows } from './hospital';
import { tableDataOf } from './in-memory';

/** Gives the rows of the people who are wanted and no others, as the vault does. */
export function readerOf(rows: Rows): RowReader {
  const everyone = HOSPITAL.tables.flatMap(({ name }) => rows[name] ?? []).map(({ id }) => id);
  return {
    people: async () => [...new Set(everyone)].sort(),
    async rows(need, ids, wanted, mostRows) {
      const source = rows[need.table.name].filter(({ id }) => wanted.includes(ids.indexOf(id)));
      return source.length > mostRows ? undefined : tableDataOf(rows, source, need, ids);
    },
  };
}
