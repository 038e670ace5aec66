import type { Cell } from '@/lib/dataset/inference/cells';
import type { TablePlan } from '@/lib/dataset/table-plan';
import { settings } from '@/server/settings';
import { BinaryArray } from './binary-array';
import { BinaryValues } from './binary-values';
import { checkDiskRoom } from './disk-room';
import { copyIn, query } from './query';
import { copyStatement, insertStatement } from './stored-tables';

/** Rows on their way into a table, which numbers them from 1. */
export interface RowBatch {
  readonly bytes: number;
  /** Takes one cell for each of the plan's fields. */
  add(cells: Cell[]): void;
  /** Stores the rows so far in one transaction. More may be added while it does. */
  store(): Promise<unknown>;
}

/** The signature, then no flags and no extension. */
const COPY_HEADER = Buffer.from('PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0', 'latin1');
const COPY_TRAILER = Buffer.from([0xff, 0xff]);

function copiedBatch(schema: string, plan: TablePlan): RowBatch {
  const types = plan.fields.map(({ format }) => format.type);
  const values = new BinaryValues();
  let rows = 0;
  return {
    get bytes() {
      return values.bytes;
    },
    add(cells) {
      values.beginRow(1 + types.length, ++rows);
      for (let index = 0; index < types.length; index++) values.push(cells[index]!, types[index]!);
    },
    store: () => copyIn(copyStatement(schema, plan), values.take(COPY_HEADER, COPY_TRAILER)),
  };
}

function insertedBatch(schema: string, plan: TablePlan): RowBatch {
  const arrays = plan.fields.map(({ format }) => new BinaryArray(format.type));
  let rows = 0;
  let stored = 0;
  return {
    get bytes() {
      return arrays.reduce((bytes, array) => bytes + array.bytes, 0);
    },
    add(cells) {
      rows++;
      for (let index = 0; index < arrays.length; index++) arrays[index]!.push(cells[index]!);
    },
    async store() {
      const values = [stored, rows, ...arrays.map((array) => array.take())];
      stored = rows;
      await checkDiskRoom();
      return query(insertStatement(schema, plan), values);
    },
  };
}

/** COPY is the quicker, but the built-in database cannot take it from a client. */
export function rowBatch(schema: string, plan: TablePlan): RowBatch {
  return settings().databaseUrl ? copiedBatch(schema, plan) : insertedBatch(schema, plan);
}
