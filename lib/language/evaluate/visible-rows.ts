import type { Table } from '@/lib/dataset/mapping';
import { timesOf, type Machine, type Moment, type Rows } from './machine';
import type { TableData } from './table-data';

const filledIn = new WeakMap<Float64Array, Float64Array>();

/** When each row could first be seen; undefined for untimed data, which is always known. */
export function knownTimes({ roles }: Table, data: TableData): Float64Array | undefined {
  const times = roles.time === undefined ? undefined : timesOf(data, roles.time);
  if (roles.known === undefined) return times;
  const known = timesOf(data, roles.known);
  if (!times) return known;
  if (!filledIn.has(known)) {
    const hasBlanks = known.includes(NaN);
    const whole = hasBlanks
      ? known.map((time, row) => (Number.isNaN(time) ? times[row]! : time))
      : known;
    filledIn.set(known, whole);
  }
  return filledIn.get(known);
}

export interface RowTest {
  passes: (row: number) => boolean;
  /** Whether a row's answer is the same whoever asks and when, so that it can be kept. */
  isOfRowAlone: boolean;
}

/** How a window's edges are read. */
export interface Ruler {
  times: Float64Array;
  includesFrom: boolean;
}

/**
 * The rows of a stored table that the entry in hand can see, and that then pass some tests.
 *
 * A window finds its rows first, so that the tests never meet the rest of a long record. But once
 * moving windows have cost as many tests as the record has rows, it is sifted, and searched as that.
 */
export class VisibleRows {
  private readonly moment: Moment;
  private readonly starts: Int32Array;
  private readonly known: Float64Array | undefined;
  private readonly areOfRowAlone: boolean;
  /** The person for whom the rest holds, or the turn if the tests' answers last no longer. */
  private heldFor = -1;
  private tested = 0;
  private sifted: number[] | undefined;
  /** Places in `sifted`, or else in the table. */
  private start = 0;
  private end = 0;

  constructor(
    table: Table,
    machine: Machine,
    private readonly tests: RowTest[],
  ) {
    const data = machine.dataOf(table);
    this.moment = machine.moment;
    this.starts = data.starts;
    this.known = machine.limited ? knownTimes(table, data) : undefined;
    this.areOfRowAlone = tests.every((test) => test.isOfRowAlone);
  }

  all(): Rows | null {
    return this.open() ? this.list(this.start, this.end) : null;
  }

  within({ times, includesFrom }: Ruler, from: number, to: number): Rows | null {
    if (!this.open()) return null;
    return this.list(this.firstPast(times, from, !includesFrom), this.firstPast(times, to, true));
  }

  first({ times, includesFrom }: Ruler, from: number, to: number): number | null {
    if (!this.open()) return null;
    for (let place = this.firstPast(times, from, !includesFrom); place < this.end; place++) {
      const row = this.rowAt(place);
      if (!(times[row]! <= to)) break;
      if (this.has(row)) return row;
    }
    return null;
  }

  last({ times, includesFrom }: Ruler, from: number, to: number): number | null {
    if (!this.open()) return null;
    for (let place = this.firstPast(times, to, true) - 1; place >= this.start; place--) {
      const row = this.rowAt(place);
      if (includesFrom ? times[row]! < from : times[row]! <= from) break;
      if (this.has(row)) return row;
    }
    return null;
  }

  /** Turns to the entry in hand. False if it has no index, so that nobody can say what was known. */
  private open(): boolean {
    const { entry, turn } = this.moment;
    if (this.known && entry.index === null) return false;
    const holder = this.areOfRowAlone ? entry.person : turn;
    if (holder !== this.heldFor) {
      this.heldFor = holder;
      this.tested = 0;
      this.sifted = undefined;
      this.start = this.starts[entry.person]!;
      this.end = this.starts[entry.person + 1]!;
    } else if (!this.sifted && this.tested > 0 && this.tested >= this.end - this.start) {
      this.sift();
    }
    return true;
  }

  private sift(): void {
    const sifted: number[] = [];
    for (let row = this.start; row < this.end; row++) {
      // A row that is hidden now may be seen by the person's next entry.
      if (this.areOfRowAlone ? this.passes(row) : this.has(row)) sifted.push(row);
    }
    this.sifted = sifted;
    this.start = 0;
    this.end = sifted.length;
  }

  private rowAt(place: number): number {
    return this.sifted ? this.sifted[place]! : place;
  }

  private has(row: number): boolean {
    if (this.known && !(this.known[row]! <= this.moment.entry.index!)) return false;
    return this.sifted !== undefined || this.passes(row);
  }

  private passes(row: number): boolean {
    const { tests } = this;
    if (tests.length > 0) this.tested++;
    for (let place = 0; place < tests.length; place++) if (!tests[place]!.passes(row)) return false;
    return true;
  }

  private list(start: number, end: number): Rows {
    const rows: number[] = [];
    for (let place = start; place < end; place++) {
      const row = this.rowAt(place);
      if (this.has(row)) rows.push(row);
    }
    return rows;
  }

  /** The first place whose time is `limit` or later; with `inclusive`, later alone. Blanks come last. */
  private firstPast(times: Float64Array, limit: number, inclusive: boolean): number {
    let { start: low, end: high } = this;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const time = times[this.rowAt(middle)]!;
      if (inclusive ? time <= limit : time < limit) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
