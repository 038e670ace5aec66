// What the vault is asked to look for, and what it hands back. None of it has been released.
import type { Scale, Table } from '../../dataset/mapping';
import type { Tally } from '../../disclosure/tally';
import type { RowFilter } from '../../language/needs';
import type { Place } from '../dates';
import type { Limits, TwoScales } from './quantities';

/** Care is often recorded for some days after a death: results, certificates, bills. */
export const DAYS_AFTER_DEATH = 30;
export const OLDEST_AGE = 120;
/** Spreadsheets and databases fill an unknown date with one at the turn of this year, or before. */
export const PLACEHOLDER_YEAR = 1900;

/** The rows of a long table that hold one measurement. */
export interface Measurement {
  label: string;
  filter: RowFilter;
  scales?: Scale[];
}

/** A test that each row of a table passes or fails, or that does not apply to it. */
export type Check =
  | { kind: 'duplicateRows' }
  | { kind: 'duplicateKey'; column: string }
  | { kind: 'noPatient'; column: string }
  | { kind: 'future' | 'ancient'; column: string }
  | { kind: 'orphan'; column: string; parent: Table; parentColumn: string }
  | { kind: 'endsBeforeStart'; column: string; start: string }
  | { kind: 'beforeBirth' | 'afterDeath' | 'tooOld'; column: string; life: Place }
  | {
      kind: 'implausible';
      column: string;
      quantity: string;
      limits: Limits;
      /** Codes that are reported as meaning missing instead. */
      except: number[];
      measurement?: Measurement;
    }
  | { kind: 'farValues'; column: string; limits: Limits; except: number[] }
  | { kind: 'twoScales'; column: string; scales: TwoScales; except: number[] }
  | { kind: 'mixedUnits'; column: string; code: string }
  | { kind: 'missingCodes'; column: string; codes: number[]; why: string }
  | { kind: 'missingWord'; column: string; word: string };

export type ValueRows = [value: number, rows: number];

/** Enough of a column's values to choose its checks. It holds extremes, and stays in the vault. */
export interface Sketch {
  rows: number;
  distinct: number;
  /** Of a number: its outermost distinct values, from the outside in. */
  lowest: ValueRows[];
  highest: ValueRows[];
  /** Of text: which of the words for "missing" it holds, as they are spelt. */
  words: string[];
}

/** How many distinct values a sketch keeps from each end. */
export const SKETCH_DEPTH = 12;

export interface FaultTally {
  check: Check;
  failed: Tally;
  passed: Tally;
  /** For mixed units: codes, each with the units that enough patients have it in. */
  examples?: { code: string; units: string[] }[];
}

export interface QualityTally {
  faults: FaultTally[];
  /** On a protected dataset, both lists take in the columns that are so but for a few patients. */
  empty: string[];
  constant: string[];
}
