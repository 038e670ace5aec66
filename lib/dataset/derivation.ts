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
