/** How a column that is not in the source is worked out when it is read. */
export type Derivation =
  /** A column of the one row of `table` that shares this row's `on` column. */
  | { kind: 'lookup'; table: string; on: string; column: string }
  /** Fixed text followed by another column: `icd` and `10` give `icd10`. */
  | { kind: 'prefixed'; prefix: string; column: string }
  /** 1 January of a year less an age. */
  | { kind: 'birthDate'; yearColumn: string; ageColumn: string }
  /** The birth date of somebody who is halfway through that year of age at that time. */
  | { kind: 'birthDateAt'; timeColumn: string; ageColumn: string }
  /** A missing month or day is the first. */
  | { kind: 'dateFromParts'; yearColumn: string; monthColumn?: string; dayColumn?: string }
  /** The first of these columns that is filled. */
  | { kind: 'firstFilled'; columns: string[] }
  /**
   * The time, unless it is blank or midnight, which stands for "time of day unknown". Then the
   * date, at the time of day that `clockColumn` spells as `14:30`, if any.
   */
  | { kind: 'timeOrDate'; dateColumn: string; timeColumn?: string; clockColumn?: string }
  /** The last second of the day, for a time at midnight. Any other time stays as it is. */
  | { kind: 'endOfDay'; column: string }
  /** A number of minutes as a time, counted from `RELATIVE_ORIGIN`. */
  | { kind: 'minutes'; column: string }
  /** Text that spells a number, as that number. */
  | { kind: 'numberIn'; column: string }
  /** What `values` gives for another column's text. Anything else is missing. */
  | { kind: 'recoded'; column: string; values: Record<string, string> }
  /** Another column, in the rows whose `testColumn` is one of `values`. */
  | { kind: 'onlyWhere'; column: string; testColumn: string; values: string[] };

/** Where each patient's clock starts in a dataset that has no dates. */
export const RELATIVE_ORIGIN = '2000-01-01';

/** The columns of its own row that a derivation reads. */
export function columnsReadBy(source: Derivation): string[] {
  const given = (...names: (string | undefined)[]) => names.filter((name) => name !== undefined);
  switch (source.kind) {
    case 'lookup':
      return [source.on];
    case 'prefixed':
    case 'endOfDay':
    case 'minutes':
    case 'numberIn':
    case 'recoded':
      return [source.column];
    case 'birthDate':
      return [source.yearColumn, source.ageColumn];
    case 'birthDateAt':
      return [source.timeColumn, source.ageColumn];
    case 'dateFromParts':
      return given(source.yearColumn, source.monthColumn, source.dayColumn);
    case 'firstFilled':
      return source.columns;
    case 'timeOrDate':
      return given(source.dateColumn, source.timeColumn, source.clockColumn);
    case 'onlyWhere':
      return [source.column, source.testColumn];
  }
}
