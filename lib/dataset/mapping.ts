export const ROLES = [
  'person',
  'time',
  'end',
  'known',
  'code',
  'system',
  'value',
  'unit',
  'text',
] as const;
export type Role = (typeof ROLES)[number];

/** A `code` is an id or a code: text that keeps every digit and matches a whole number spelt the same. */
export type ColumnType = 'number' | 'text' | 'code' | 'time' | 'boolean';

/** How a column that is not in the source is worked out when it is read. */
export type Derivation =
  /** A column of the one row of `table` that shares this row's `on` column. */
  | { kind: 'lookup'; table: string; on: string; column: string }
  /** Fixed text followed by another column: `icd` and `10` give `icd10`. */
  | { kind: 'prefixed'; prefix: string; column: string }
  /** 1 January of a year less an age. */
  | { kind: 'birthDate'; yearColumn: string; ageColumn: string }
  /** The first of these columns that is filled. */
  | { kind: 'firstFilled'; columns: string[] };

export interface Column {
  name: string;
  /** How it reads inside a sentence, where its name will not do: "date of death". */
  label?: string;
  type: ColumnType;
  /** The column's name in the vault, or how it is derived from others. */
  source: { kind: 'stored'; name: string } | Derivation;
  /** A closed column can be tested and matched, but its values are never released. */
  closed?: 'identifier' | 'freeText';
  /** The time column that says when this one became known, if that is later than its row. */
  known?: string;
}

export interface Table {
  name: string;
  /** The table's name in the vault. */
  storedAs: string;
  /** What one row and several rows are called in a sentence: "ICU stay", "ICU stays". */
  noun: { one: string; many: string };
  columns: Column[];
  /** Column names by role. With no `person`, it is a dictionary, or a flat file of one row a person. */
  roles: Partial<Record<Role, string>>;
  /** The id that stands for one of its rows, here and in other tables: `hadm_id` for admissions. */
  key?: string;
}

/** A portable name bound to this dataset's rows or values. */
export interface Concept {
  name: string;
  /** How it reads inside a sentence: "creatinine", "heart failure diagnosis". */
  label: string;
  kind: 'measurement' | 'condition' | 'drug' | 'encounter' | 'attribute';
  expression: string;
  unit?: string;
}

export type Layout = 'flat' | 'mimic-iv';

/** Everything known about a dataset's shape. It holds names and roles, never a patient's value. */
export interface Mapping {
  formatVersion: 1;
  layout: Layout;
  tables: Table[];
  /** The table with one row for each person, if there is one. */
  personTable?: string;
  concepts: Concept[];
}

/** Every stored table has this integer column: the row's place in its source, from 1. */
export const ROW_NUMBER_COLUMN = '_row';

/** Where one imported version's rows are, and how to read them. */
export interface StoredDataset {
  schema: string;
  mapping: Mapping;
}
