// A column leaves the database as one value, since a row of the reply costs far more than an item
// does. Numbers and times go as eight bytes each, and text as JSON. Arrays took twice as long.
import type { ColumnType } from '@/lib/dataset/mapping';
import { textColumn, type ColumnData } from '@/lib/language/evaluate/table-data';

export type Packed = Buffer | (string | null)[] | null;

/** PostgreSQL counts microseconds from 2000, and a time with no zone is read as if in UTC. */
const YEAR_2000 = Date.UTC(2000, 0, 1);
/** The first four bytes of the time 'infinity', which stands for a blank. */
const NEVER = 0x7fffffff;

/** The aggregate that packs a column. All those of one statement see the rows in the same order. */
export function packed(value: string, type: ColumnType): string {
  if (type === 'text' || type === 'code') return `json_agg(${value}::text)`;
  if (type === 'time') {
    return `string_agg(timestamp_send(coalesce(${value}::timestamp, 'infinity')), '')`;
  }
  const number = type === 'boolean' ? `${value}::int` : value;
  return `string_agg(float8send(coalesce(${number}::float8, 'NaN')), '')`;
}

function readTimes(view: DataView, times: Float64Array): void {
  for (let row = 0; row < times.length; row++) {
    // In two parts, since microseconds pass what a double holds exactly in the year 2285.
    const high = view.getInt32(8 * row);
    const rest = high * (2 ** 32 % 1000) + view.getUint32(8 * row + 4);
    const time = YEAR_2000 + high * Math.floor(2 ** 32 / 1000) + Math.round(rest / 1000);
    times[row] = Math.abs(high) >= NEVER ? NaN : time;
  }
}

function readNumbers(view: DataView, numbers: Float64Array): void {
  for (let row = 0; row < numbers.length; row++) {
    const number = view.getFloat64(8 * row);
    // Adding zero turns -0 into 0.
    numbers[row] = Number.isFinite(number) ? number + 0 : NaN;
  }
}

/** `sent` is null when there were no rows. */
export function unpacked(sent: Packed | undefined, type: ColumnType): ColumnData {
  if (type === 'text' || type === 'code') return textColumn((sent ?? []) as (string | null)[]);
  const bytes = (sent ?? Buffer.alloc(0)) as Buffer;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const values = new Float64Array(bytes.byteLength / 8);
  (type === 'time' ? readTimes : readNumbers)(view, values);
  return values;
}
