import type { Column, Concept, Scale, Table } from '@/lib/dataset/mapping';
import type { Skill } from '@/lib/skills/types';
import type { CodePattern } from './codes';
import type { Arithmetic, Comparison } from './syntax/syntax';
import type { Term } from './term';
import type { RowSource } from './types';

/** Times and durations are milliseconds. A time is its wall clock, read as if in UTC. */
export type Scalar = number | string | boolean | null;

/** Stands for the row that a method's brackets are looking at. Its identity is what matters. */
export type Cursor = RowSource;

/** How a field's value is converted: by the scale that fits its row's `unit`. */
export interface Conversion {
  scales: Scale[];
  unit?: Term;
}

/** A number that is worked out from one row alone, and stands as its `value`. */
export interface Computation {
  cursor: Cursor;
  value: Term;
}

/** How one operand of a union fills its columns: a term over the operand's row for each, in order. */
export interface Branch {
  cursor: Cursor;
  values: Term[];
}

export interface Definition {
  origin: 'variable' | 'outcome' | 'concept' | 'skill';
  name: string;
  /** How it reads inside a sentence. */
  label: string;
  unit?: string;
  conceptKind?: Concept['kind'];
  /** The version that it was made from. A skill's parts have none. */
  skill?: Skill;
  scales?: Scale[];
  /** What one call of a skill gives for some of its parameters. */
  arguments?: ReadonlyMap<string, Term>;
  term: Term;
}

/** One of a study's own lists. It is a single step however long, since it may hold thousands. */
export interface NamedCodes {
  name: string;
  label: string;
  patterns: CodePattern[];
}

/** The patterns of a test, and how they were given if any came from a list. */
export interface Patterns {
  patterns: CodePattern[];
  given?: { listLabels: string[]; written: CodePattern[] };
}

export type FunctionName =
  | 'if'
  | 'coalesce'
  | 'missing'
  | 'min'
  | 'max'
  | 'abs'
  | 'round'
  | 'log'
  | 'pow'
  | 'hours'
  | 'days'
  | 'category'
  | 'completed_years'
  | 'start_of_day';

export type AggregateName = 'min' | 'max' | 'mean' | 'sum';

export type SeriesName =
  'slope' | 'change' | 'time_weighted_mean' | 'minutes_below' | 'minutes_above';

/** A summary of values in time order. */
interface Series {
  name: SeriesName;
  rows: Term;
  cursor: Cursor;
  time: Term;
  value: Term;
  threshold?: Term;
  /** A slope's `per`, or else the `hold`. */
  length?: Term;
}

export type Step =
  | { kind: 'literal'; value: Scalar; spelling: string }
  | { kind: 'list'; items: Term[] }
  | { kind: 'codeList'; list: NamedCodes }
  | { kind: 'index' }
  | { kind: 'entry'; noun: Table['noun'] }
  | { kind: 'table'; table: Table }
  | { kind: 'cursor'; cursor: Cursor }
  | { kind: 'reference'; definition: Definition }
  | { kind: 'field'; row: Term; column: Column; conversion?: Conversion }
  | ({ kind: 'computed'; row: Term } & Computation)
  | { kind: 'not'; operand: Term }
  | { kind: 'negate'; operand: Term }
  | { kind: 'logic'; operator: 'and' | 'or'; operands: Term[] }
  | { kind: 'compare'; operator: Comparison; left: Term; right: Term }
  | { kind: 'in'; operand: Term; items: Term[]; listLabel?: string }
  | ({ kind: 'matches'; code: Term; system?: Term } & Patterns)
  | {
      kind: 'descends';
      code: Term & { row: Term; column: Column };
      ancestors: string[];
      listLabel?: string;
    }
  | { kind: 'arithmetic'; operator: Arithmetic; left: Term; right: Term }
  | { kind: 'at'; value: Term; time: Term }
  | { kind: 'call'; name: FunctionName; args: Term[] }
  | { kind: 'where'; rows: Term; cursor: Cursor; test: Term }
  | { kind: 'window'; rows: Term; side: 'before' | 'after'; length?: Term }
  | { kind: 'between'; rows: Term; from: Term; to: Term }
  | { kind: 'overlap'; rows: Term; cursor: Cursor; end: Term; from: Term; to: Term }
  | { kind: 'firstPer'; rows: Term; cursor: Cursor; key: Term }
  | { kind: 'pick'; rows: Term; which: 'first' | 'last' | 'only' | 'nth'; place?: number }
  | ({ kind: 'withValue'; rows: Term } & Computation)
  /** With no branches, the operands are rows of one table, and stay so. */
  | { kind: 'union'; sets: Term[]; branches?: Branch[] }
  | { kind: 'eras'; rows: Term; cursor: Cursor; time: Term; end: Term; known: Term; gap?: Term }
  | { kind: 'checkpoints'; from: Term; to: Term; every: Term }
  /** `events` is a set of rows, or a single time. */
  | { kind: 'timeToEvent'; events: Term; within?: Term; until?: Term }
  | { kind: 'distinct'; rows: Term; cursor: Cursor; key: Term }
  | ({ kind: 'series' } & Series)
  | { kind: 'exists'; rows: Term }
  | { kind: 'count'; rows: Term }
  | { kind: 'aggregate'; name: AggregateName; rows: Term; cursor: Cursor; value: Term };

function present(...parts: (Term | undefined)[]): Term[] {
  return parts.filter((part) => part !== undefined);
}

export function partsOf(step: Step): Term[] {
  switch (step.kind) {
    case 'literal':
    case 'codeList':
    case 'index':
    case 'entry':
    case 'table':
    case 'cursor':
      return [];
    case 'list':
      return step.items;
    case 'reference':
      return [step.definition.term];
    case 'field':
      return step.conversion?.unit ? [step.row, step.conversion.unit] : [step.row];
    case 'computed':
      return [step.row, step.value];
    case 'not':
    case 'negate':
      return [step.operand];
    case 'logic':
      return step.operands;
    case 'compare':
    case 'arithmetic':
      return [step.left, step.right];
    case 'in':
      return [step.operand, ...step.items];
    case 'matches':
      return step.system ? [step.code, step.system] : [step.code];
    case 'descends':
      return [step.code];
    case 'at':
      return [step.value, step.time];
    case 'call':
      return step.args;
    case 'where':
      return [step.rows, step.test];
    case 'window':
      return step.length ? [step.rows, step.length] : [step.rows];
    case 'between':
      return [step.rows, step.from, step.to];
    case 'overlap':
      return [step.rows, step.from, step.to, step.end];
    case 'union':
      return [...step.sets, ...(step.branches ?? []).flatMap(({ values }) => values)];
    case 'eras':
      return present(step.rows, step.time, step.end, step.known, step.gap);
    case 'checkpoints':
      return [step.from, step.to, step.every];
    case 'timeToEvent':
      return present(step.events, step.within, step.until);
    case 'series':
      return present(step.rows, step.value, step.time, step.threshold, step.length);
    case 'distinct':
    case 'firstPer':
      return [step.rows, step.key];
    case 'pick':
    case 'exists':
    case 'count':
      return [step.rows];
    case 'withValue':
    case 'aggregate':
      return [step.rows, step.value];
  }
}
