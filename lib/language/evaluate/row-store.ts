import type { Table } from '@/lib/dataset/mapping';
import { derivedKindOf } from '../derived';
import type { Scalar } from '../term';

/** Different rows that one step may make for one entry. Past this it gives unknown, to spare memory. */
export const MAX_DERIVED_ROWS = 1_000_000;

/** A row that an expression has made. Its values are in the order of its table's columns. */
export interface DerivedRow {
  values: Scalar[];
  /** When each value became known. Only the horizon of an entry asks. */
  known?: number[];
  /** The stored row that it is a copy of, so that a union takes it once. */
  origin?: string;
}

/**
 * The rows of one derived table, for the entry in hand. A step may run many times for an entry, at
 * other indexes, while its earlier rows are still in use. So rows are kept, but equal ones only once.
 */
export class RowStore {
  private rows: DerivedRow[] = [];
  private readonly places = new Map<string, number>();
  /** Whether it has ever turned a row away. */
  hasOverflowed = false;
  private turn = -1;
  /** A checkpoint is only a time, so its place is that time, and nothing is kept. */
  private readonly isTimes: boolean;

  constructor(
    table: Table,
    private readonly moment: { turn: number },
  ) {
    this.isTimes = derivedKindOf(table) === 'checkpoints';
  }

  /** The place of the row that `key` stands for. Null if the store is full. */
  add(key: string, make: () => DerivedRow): number | null {
    if (this.turn !== this.moment.turn) {
      this.turn = this.moment.turn;
      this.rows = [];
      this.places.clear();
    }
    const place = this.places.get(key);
    if (place !== undefined) return place;
    if (this.rows.length >= MAX_DERIVED_ROWS) {
      this.hasOverflowed = true;
      return null;
    }
    const added = this.rows.push(make()) - 1;
    this.places.set(key, added);
    return added;
  }

  valueAt(place: number, column: number): Scalar {
    return this.isTimes ? place : this.rows[place]!.values[column]!;
  }

  knownAt(place: number, column: number): number {
    return this.isTimes ? place : (this.rows[place]!.known?.[column] ?? Infinity);
  }

  originAt(place: number): string | undefined {
    return this.isTimes ? `checkpoint ${place}` : this.rows[place]!.origin;
  }
}
