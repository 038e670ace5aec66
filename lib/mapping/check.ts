import { isFlat, ROLES } from '../dataset/mapping';
import type { Column, ColumnType, Mapping, Role, Table } from '../dataset/mapping';
import { columnNamed } from '../language/names';
import { listed } from '../language/wording';
import { conceptProblems } from './check-concepts';
import { inputsOf, isSame, nameOf, pairedColumns, placesOf } from './parts';
import { storedTypeOf, tableNamed } from './parts';
import { ROLE_WORDS, TYPE_WORDS } from './words';

export const ROLE_TYPES: Record<Role, ColumnType[]> = {
  person: ['code', 'text'],
  time: ['time'],
  end: ['time'],
  known: ['time'],
  code: ['code', 'text'],
  system: ['code', 'text'],
  value: ['number'],
  unit: ['text', 'code'],
  text: ['text', 'code'],
};

/**
 * Why `next` may not take the place of `current`. A fault that was already there is left out, so
 * that an odd import never stands in the way of an unrelated correction.
 */
export function checkMapping(next: Mapping, current: Mapping): string[] {
  if (!isSame(storageOf(next), storageOf(current))) {
    return [
      'A mapping cannot add, remove or rename tables or columns, or say where they are stored.',
    ];
  }
  const old = new Set(problemsOf(current));
  const added = problemsOf(next).filter((problem) => !old.has(problem));
  return [...added, ...derivationProblems(next, current)];
}

export function problemsOf(mapping: Mapping): string[] {
  return [
    ...mapping.tables.flatMap((table) => [
      ...ROLES.flatMap((role) => roleProblems(table, role)),
      ...tableProblems(table),
      ...table.columns.flatMap((column) => columnProblems(table, column)),
    ]),
    ...peopleProblems(mapping),
    ...conceptProblems(mapping),
  ];
}

function storageOf({ layout, tables }: Mapping) {
  const ofColumn = (column: Column) => [
    column.name,
    { ...column.source, storedType: undefined },
    column.source.kind === 'stored' && storedTypeOf(column),
  ];
  return [layout, tables.map((table) => [table.name, table.storedAs, table.columns.map(ofColumn)])];
}

function roleProblems(table: Table, role: Role): string[] {
  const name = table.roles[role];
  if (name === undefined) return [];
  const subject = `The ${ROLE_WORDS[role]} of ${table.name}`;
  const column = columnNamed(table, name);
  if (!column) return [`${subject} is ${name}, but there is no such column. Choose another.`];
  if (ROLE_TYPES[role].includes(column.type)) return [];
  const wanted = listed(
    ROLE_TYPES[role].map((type) => TYPE_WORDS[type]),
    'or',
  );
  return [
    `${subject} must be ${wanted}, but ${name} is ${TYPE_WORDS[column.type]}. Correct its type, or choose another column.`,
  ];
}

function tableProblems(table: Table): string[] {
  const { name, roles, key, onePerPerson } = table;
  const person = columnNamed(table, roles.person);
  const problems: string[] = [];
  if (person && !person.closed) {
    problems.push(`${name}.${person.name} is the patient’s id, so it must stay closed.`);
  }
  if (person?.missingCodes) {
    problems.push(`${name}.${person.name} is the patient’s id, so no code of it can mean missing.`);
  }
  if (onePerPerson && !person) {
    problems.push(`Choose the patient’s id in ${name} before saying that each has one row.`);
  }
  if (roles.time === undefined && (roles.end !== undefined || roles.known !== undefined)) {
    problems.push(`Choose the time of ${name} before its end or the time when it was known.`);
  }
  if (key !== undefined && !columnNamed(table, key)) {
    problems.push(`The key of ${name} is ${key}, but there is no such column.`);
  }
  return problems;
}

function columnProblems(table: Table, column: Column): string[] {
  const place = nameOf({ table, column });
  const problems: string[] = [];
  if (column.known !== undefined && columnNamed(table, column.known)?.type !== 'time') {
    problems.push(`${place} is known at ${column.known}, which must be a column of times.`);
  }
  const isNumber = (code: string) => /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?$/i.test(code);
  if (storedTypeOf(column) === 'number' && !(column.missingCodes ?? []).every(isNumber)) {
    problems.push(`${place} holds numbers, so each code that means missing must be a number.`);
  }
  return problems;
}

function peopleProblems(mapping: Mapping): string[] {
  const problems: string[] = [];
  if (!isFlat(mapping.layout) && !mapping.tables.some(({ roles }) => roles.person)) {
    problems.push('At least one table needs a column for the patient’s id.');
  }
  const { personTable } = mapping;
  if (personTable !== undefined && !tableNamed(mapping, personTable)?.roles.person) {
    problems.push(`${personTable} lists the patients, so it must be a table with a patient’s id.`);
  }
  return problems;
}

/** A derivation is SQL written for the types that its inputs were loaded with. */
function derivationProblems(next: Mapping, current: Mapping): string[] {
  const derived = placesOf(next).filter(({ column }) => column.source.kind !== 'stored');
  return pairedColumns(current, next).flatMap(({ was, ...place }) => {
    const { column } = place;
    const isRetyped = column.type !== was.type;
    if (column.source.kind !== 'stored') {
      return isRetyped || !isSame(column.missingCodes, was.missingCodes)
        ? [`${nameOf(place)} is worked out from other columns, so its values cannot be corrected.`]
        : [];
    }
    const user =
      isRetyped &&
      derived.find((other) => inputsOf(next, other).some((input) => input.column === column));
    if (!user) return [];
    return [`${nameOf(user)} is worked out from ${nameOf(place)}, whose type must therefore stay.`];
  });
}
