import { wordsOf } from '../inference/name-hints';
import type { Column, ColumnType, Table } from '../mapping';

const START = /(^| )(start|admit|admission|admitted|begin|onset)|^in ?time$/;
const END = /(^| )(end|stop|disch)|^out ?time$/;
/** These say when something befell the patient, or the record: not when the row happened. */
const NOT_THE_ROWS =
  /(^| )(birth|dob|born|death|dod|died|dead|last|next|follow|updated|modified|created|export)/;
const WHEN =
  /^(date|time|date ?time|timestamp|(chart|event|visit|sample|result) ?(date|time|date ?time))$/;
const CODE =
  /^((item|test|lab|drug|diagnosis|procedure|icd( \d+)?|loinc|atc|snomed) ?)?code$|^(item ?id|item name|(test|lab|drug)( name)?|parameter|analyte)$/;
const VALUE = /^(value|result|value ?num|(numeric|result) value|value as number)$/;
const UNIT = /^(units?|uom|value ?uom|result units?)$/;

function only<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

function named(columns: Column[], pattern: RegExp): Column[] {
  return columns.filter(({ name }) => pattern.test(wordsOf(name)));
}

/** The roles that a table's names and types leave in no doubt. The person is not among them. */
export function suggestRoles({ columns }: Pick<Table, 'columns'>): Table['roles'] {
  const ofType = (...types: ColumnType[]) =>
    columns.filter(({ type, closed }) => types.includes(type) && !closed);
  const times = ofType('time').filter(({ name }) => !NOT_THE_ROWS.test(wordsOf(name)));
  const ends = named(times, END);
  const others = times.filter((column) => !ends.includes(column));
  const time = only(others) ?? only(named(others, WHEN)) ?? only(named(others, START));
  const value = only(named(ofType('number'), VALUE));
  const roles = {
    time,
    end: time && only(ends),
    code: only(named(ofType('code', 'text'), CODE)),
    value,
    unit: value && only(named(ofType('code', 'text'), UNIT)),
  };
  return Object.fromEntries(
    Object.entries(roles).flatMap(([role, column]) => (column ? [[role, column.name]] : [])),
  );
}

/** Any time but the row's own, such as its end or a death, is hidden from variables until it comes. */
export function withRoles(table: Table, roles: Table['roles']): Table {
  const columns = table.columns.map((column) =>
    column.type === 'time' && column.name !== roles.time
      ? { ...column, known: column.name }
      : column,
  );
  return { ...table, columns, roles: { ...roles, ...table.roles } };
}
