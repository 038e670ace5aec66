// An expression as the builder shows it. Whatever has no form here stays `whole`, so any
// expression can be read in and written back unchanged.
import type { Comparison, Syntax } from '../language/syntax/syntax';
import type { Setting } from './trees';

/** What is asked of a value. A value that is only `yes` stands as it is, whatever its kind. */
export type Relation =
  | { is: 'yes' | 'no' | 'recorded' | 'missing' }
  | { is: Comparison; operand: Syntax }
  | { is: 'between'; low: Syntax; high: Syntax }
  | { is: 'in' | 'notIn' | 'matches'; items: Syntax[] };

export type When =
  | { kind: 'before' | 'after'; length?: Syntax }
  | { kind: 'between' | 'overlapping'; from: Syntax; to: Syntax }
  | { kind: 'ongoing' }
  /** Starting before the entry did, which leaves the entry itself out. */
  | { kind: 'earlier' }
  /** Sharing an id with the entry, such as its admission's. */
  | { kind: 'same'; column: string };

type Narrowed =
  | { kind: 'when'; when: When }
  | { kind: 'column'; column: Syntax; relation: Relation }
  | { kind: 'whole'; syntax: Syntax };

/** One thing that each row must meet. If `joined`, it shares a `.where` with the one before. */
export type Narrowing = Narrowed & { joined?: true };

export interface Rows {
  source: Syntax;
  narrowings: Narrowing[];
}

/** The method that makes one value of some rows, and the column that is then read. */
export interface Summary {
  method: string;
  args: Syntax[];
  settings: Setting[];
  column?: string;
}

type Valued =
  | { kind: 'summary'; rows: Rows; summary: Summary }
  /** A variable, a column, a concept, or a skill with its parameters. */
  | { kind: 'named'; name: Syntax & { kind: 'name' }; settings: Setting[] }
  /** A column of the entry, or of a table with one row for each patient. */
  | { kind: 'column'; syntax: Syntax }
  | { kind: 'difference'; from: Syntax; to: Syntax; unit?: 'days' | 'hours' }
  | { kind: 'whole'; syntax: Syntax };

/** With `at`, it is worked out with the index moved there. */
export type Value = Valued & { at?: Syntax };
export type ValueOf<Kind extends Value['kind']> = Extract<Value, { kind: Kind }>;

export interface Check {
  kind: 'check';
  value: Value;
  relation: Relation;
}

export interface Group {
  kind: 'group';
  mode: 'all' | 'any' | 'none' | 'notAll';
  parts: Test[];
}

export type Test = Check | Group;

/** A criterion, a variable or an outcome. */
export interface Sentence {
  test: Test;
  /** What an unknown answer is taken for, if it is not left unknown. */
  unknown?: boolean;
}

export type Pick =
  | { kind: 'every' | 'first' | 'last' }
  | { kind: 'nth'; place: Syntax }
  | { kind: 'firstPer'; column: Syntax };

export interface Entry {
  rows: Rows;
  /** The longest gap within an era, if the rows are merged into eras. */
  eraGap?: Syntax;
  pick: Pick;
}
