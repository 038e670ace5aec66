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
    let place = places.get(value);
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
    return { levels: column.levels, codes: order.map((row) => column.codes[row]!) };
  }
  const values = new Float64Array(order.length);
  for (let place = 0; place < order.length; place++) values[place] = column[order[place]!]!;
  return values;
}

/** Puts rows in the order that the evaluator relies on. Those with no time come last. */
export function arrangeRows(rows: LooseRows, peopleCount: number, timeColumn?: string): TableData {
  const { person, sourceOrder, columns } = rows;
  const starts = new Int32Array(peopleCount + 1);
  for (const place of person) starts[place + 1]!++;
  for (let place = 0; place < peopleCount; place++) starts[place + 1]! += starts[place]!;

  const order = new Int32Array(person.length);
  const next = starts.slice();
  person.forEach((place, row) => (order[next[place]!++] = row));

  const times = timeColumn === undefined ? undefined : columns.get(timeColumn);
  const keys =
    times instanceof Float64Array
      ? times.map((time) => (Number.isNaN(time) ? Number.MAX_VALUE : time))
      : undefined;
  const compare = (a: number, b: number) =>
    (keys ? keys[a]! - keys[b]! : 0) || sourceOrder[a]! - sourceOrder[b]!;
  for (let place = 0; place < peopleCount; place++) {
    const from = starts[place]!;
    const to = starts[place + 1]!;
    if (to - from > 1) order.subarray(from, to).sort(compare);
  }
  return {
    starts,
    columns: new Map([...columns].map(([name, column]) => [name, reordered(column, order)])),
  };
}
