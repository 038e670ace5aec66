/** Text is held once for each distinct value; -1 is a blank. */
export interface TextColumn {
  levels: string[];
  codes: Int32Array;
}

/** Numbers, times and yes/no (1 or 0) are doubles, with NaN for a blank. */
export type ColumnData = Float64Array | TextColumn;

/** Some people's rows of one table. Each person's stand together, by time and then source order. */
export interface TableData {
  /** Person `p` has the rows from `starts[p]` up to `starts[p + 1]`. */
  starts: Int32Array;
  columns: Map<string, ColumnData>;
}

/** Rows as they arrive, in no order. */
export interface LooseRows {
  /** Each row's person, as a place among the people asked for. */
  person: Int32Array;
  /** Each row's place in its source. */
  sourceOrder: ArrayLike<number>;
  columns: Map<string, ColumnData>;
}

export function textColumn(values: ArrayLike<string | null>): TextColumn {
  const places = new Map<string, number>();
  const codes = new Int32Array(values.length).fill(-1);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (typeof value !== 'string') continue;
    // Rows come patient by patient, so an id is usually the same as the one before.
    let place = row > 0 && value === values[row - 1] ? codes[row - 1] : places.get(value);
    if (place === undefined) places.set(value, (place = places.size));
    codes[row] = place;
  }
  return { levels: [...places.keys()], codes };
}

export function numberColumn(values: ArrayLike<unknown>): Float64Array {
  const numbers = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    const isUsable = typeof value === 'boolean' || Number.isFinite(value);
    numbers[row] = isUsable ? Number(value) : NaN;
  }
  return numbers;
}

export function reordered(column: ColumnData, order: Int32Array): ColumnData {
  if (!(column instanceof Float64Array)) {
    const codes = new Int32Array(order.length);
    for (let place = 0; place < order.length; place++) codes[place] = column.codes[order[place]!]!;
    return { levels: column.levels, codes };
  }
  const values = new Float64Array(order.length);
  for (let place = 0; place < order.length; place++) values[place] = column[order[place]!]!;
  return values;
}

/** Most people have few rows, nearly in order, and calling the built-in sort costs more than they do. */
const FEW_ROWS = 64;

function sortRows(
  order: Int32Array,
  from: number,
  to: number,
  compare: (a: number, b: number) => number,
): void {
  if (to - from > FEW_ROWS) {
    order.subarray(from, to).sort(compare);
    return;
  }
  for (let next = from + 1; next < to; next++) {
    const row = order[next]!;
    let place = next;
    for (; place > from && compare(order[place - 1]!, row) > 0; place--) {
      order[place] = order[place - 1]!;
    }
    order[place] = row;
  }
}

/** Puts rows in the order that the evaluator relies on. Those with no time come last. */
export function arrangeRows(rows: LooseRows, peopleCount: number, timeColumn?: string): TableData {
  const { person, sourceOrder, columns } = rows;
  const starts = new Int32Array(peopleCount + 1);
  for (let row = 0; row < person.length; row++) starts[person[row]! + 1]!++;
  for (let place = 0; place < peopleCount; place++) starts[place + 1]! += starts[place]!;

  const order = new Int32Array(person.length);
  const next = starts.slice();
  for (let row = 0; row < person.length; row++) order[next[person[row]!]!++] = row;

  const times = timeColumn === undefined ? undefined : columns.get(timeColumn);
  const keys = times instanceof Float64Array ? times.slice() : new Float64Array(person.length);
  for (let row = 0; row < keys.length; row++) {
    if (Number.isNaN(keys[row])) keys[row] = Number.MAX_VALUE;
  }
  const compare = (a: number, b: number) =>
    keys[a]! - keys[b]! || sourceOrder[a]! - sourceOrder[b]!;
  for (let place = 0; place < peopleCount; place++) {
    sortRows(order, starts[place]!, starts[place + 1]!, compare);
  }
  return {
    starts,
    columns: new Map([...columns].map(([name, column]) => [name, reordered(column, order)])),
  };
}

function stacked(top: ColumnData, bottom: ColumnData): ColumnData {
  if (top instanceof Float64Array) {
    const values = new Float64Array(top.length + (bottom as Float64Array).length);
    values.set(top);
    values.set(bottom as Float64Array, top.length);
    return values;
  }
  const { levels: more, codes: below } = bottom as TextColumn;
  const { levels, codes: moves } = textColumn([...top.levels, ...more]);
  const codes = new Int32Array(top.codes.length + below.length);
  codes.set(top.codes);
  codes.set(
    below.map((code) => (code < 0 ? -1 : moves[top.levels.length + code]!)),
    top.codes.length,
  );
  return { levels, codes };
}

/** `data`, but with `other`'s rows for each person marked 1. The two have the same columns. */
export function withPeopleFrom(data: TableData, other: TableData, marks: Uint8Array): TableData {
  const starts = new Int32Array(data.starts.length);
  const order: number[] = [];
  marks.forEach((mark, person) => {
    const [from, offset] = mark === 1 ? [other.starts, data.starts.at(-1)!] : [data.starts, 0];
    for (let row = from[person]!; row < from[person + 1]!; row++) order.push(offset + row);
    starts[person + 1] = order.length;
  });
  const rows = new Int32Array(order);
  const columns = new Map<string, ColumnData>();
  for (const [name, column] of data.columns) {
    columns.set(name, reordered(stacked(column, other.columns.get(name)!), rows));
  }
  return { starts, columns };
}

/** A string's header, and the pointer to it. */
const TEXT_BYTES = 32;

/** At most what they weigh: most text takes one byte for a character, and some two. */
export function bytesOfTexts(texts: string[]): number {
  return texts.reduce((bytes, text) => bytes + TEXT_BYTES + 2 * text.length, 0);
}

export function bytesOfTable({ starts, columns }: TableData): number {
  let bytes = starts.byteLength;
  for (const column of columns.values()) {
    if (column instanceof Float64Array) bytes += column.byteLength;
    else bytes += column.codes.byteLength + bytesOfTexts(column.levels);
  }
  return bytes;
}
