import { createHash } from 'node:crypto';
import { Refusal } from '../../refusal';
import { isMissing, isPlaceholder } from './cell-text';
import type { Line } from './find-table';

/** Which lines of a file are its table's rows, and what is done to them on the way. */
export interface TableShape {
  headings: string[];
  /** Lines before this one are titles, names or units. */
  firstLine: number;
  /** Lines from this one on are notes or totals. */
  footLine?: number;
  width: number;
  /** A sheet's rows end at their last filled cell, so their length says nothing. */
  isSheet: boolean;
  skipRows?: number[];
  shortRows?: 'pad' | 'skip';
  longRows?: 'skip';
  /** With no `blankIds`, a row with no id is reported and kept. */
  person?: { position: number; blankIds?: 'fillDown' | 'skip' };
  dropDuplicates?: boolean;
}

export type RowFault = 'short' | 'long' | 'blankId' | 'duplicate' | 'repeatedNames';

/** Every row so far must be remembered, so memory limits the search for duplicates. */
export const MOST_ROWS_COMPARED = 1_000_000;

/** The check and the load both pass every line through one of these, so they see the same rows. */
export class RowShaper {
  private readonly skipped: Set<number>;
  private readonly seen = new Set<string>();
  private lastId: string | undefined;

  /** `report` hears of every fault, whether or not the shape mends it. */
  constructor(
    private readonly shape: TableShape,
    private readonly report: (fault: RowFault, row: Line) => void,
  ) {
    this.skipped = new Set(shape.skipRows);
  }

  /** Mends the line in place. False means that it is not a row of the table. */
  keeps(row: Line): boolean {
    const { firstLine, footLine = Infinity, dropDuplicates } = this.shape;
    if (row.line < firstLine || row.line >= footLine) return false;
    if (this.skipped.size > 0 && this.skipped.has(row.line)) return this.leaveOut(row);
    if (this.repeatsNames(row)) {
      this.report('repeatedNames', row);
      return false;
    }
    if (!this.fitWidth(row)) return this.leaveOut(row);
    return this.fitId(row) && !(dropDuplicates && this.isDuplicate(row));
  }

  /** It may begin another patient's rows, which must not be given to the one before. */
  private leaveOut({ cells }: Line): false {
    const { person } = this.shape;
    const id = (person && cells[person.position]) ?? '';
    if (!isMissing(id) && id !== this.lastId) this.lastId = undefined;
    return false;
  }

  private repeatsNames({ cells }: Line): boolean {
    const { headings } = this.shape;
    if (cells[0] !== headings[0] || headings.length < 2) return false;
    return headings.every((heading, position) => heading === (cells[position] ?? ''));
  }

  private fitWidth(row: Line): boolean {
    const { width, isSheet, shortRows } = this.shape;
    const { cells } = row;
    if (cells.length === width) return true;
    if (!isSheet) {
      const fault = cells.length < width ? 'short' : 'long';
      this.report(fault, row);
      if (fault === 'long' || shortRows !== 'pad') return false;
    }
    while (cells.length < width) cells.push('');
    return true;
  }

  private fitId(row: Line): boolean {
    const { person } = this.shape;
    if (!person) return true;
    const id = row.cells[person.position]!;
    if (id === this.lastId) return true;
    if (!isMissing(id) && !isPlaceholder(id)) {
      this.lastId = id;
      return true;
    }
    this.report('blankId', row);
    if (person.blankIds !== 'fillDown') return person.blankIds !== 'skip';
    if (this.lastId === undefined) {
      throw new Refusal(
        `Row ${row.line} has no patient id, and there is none above it to fill down, or the row that has it was left out. Leave out the rows with no id, or correct the file.`,
      );
    }
    row.cells[person.position] = this.lastId;
    return true;
  }

  private isDuplicate(row: Line): boolean {
    const filled = row.cells.slice(0, row.cells.findLastIndex((cell) => cell !== '') + 1);
    const digest = createHash('sha256').update(JSON.stringify(filled)).digest('binary');
    if (this.seen.has(digest)) {
      this.report('duplicate', row);
      return true;
    }
    if (this.seen.size >= MOST_ROWS_COMPARED) {
      throw new Refusal(
        `Duplicates can be dropped from up to ${MOST_ROWS_COMPARED / 1e6} million rows. Keep them, or remove them from the file.`,
        'limit',
      );
    }
    this.seen.add(digest);
    return false;
  }
}
