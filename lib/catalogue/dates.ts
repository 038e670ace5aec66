import { wordsOf } from '../dataset/inference/name-hints';
import type { Column, Mapping, Table } from '../dataset/mapping';
import { columnNamed } from '../language/names';
import { isDictionary } from '../language/check/scope';
import { isClosed } from './access';

export interface Place {
  table: Table;
  column: Column;
}

const LIFE_EVENTS = {
  birth: /^(dob|birth ?(date|datetime|day)|date of birth|date birth)$/,
  death: /^(dod|death ?(date|datetime)|date of death|date death)$/,
};
export type LifeEvent = keyof typeof LIFE_EVENTS;

const CARE = /admi|disch|visit|surg|operat|procedure|diagnos|encounter|enrol|sample|treat/;

function timesOf(table: Table): Column[] {
  return table.columns.filter(({ type }) => type === 'time');
}

export function isLifeEvent(column: Column, event: LifeEvent): boolean {
  return LIFE_EVENTS[event].test(wordsOf(column.name));
}

/** Where patients' dates of birth or death are, looking first in the table of patients. */
export function findLifeEvent(mapping: Mapping, event: LifeEvent): Place | undefined {
  const isOfPatients = (table: Table) => Number(table.name === mapping.personTable);
  return mapping.tables
    .filter((table) => !isDictionary(table, mapping))
    .toSorted((a, b) => isOfPatients(b) - isOfPatients(a))
    .flatMap((table) => timesOf(table).map((column) => ({ table, column })))
    .find(({ column }) => isLifeEvent(column, event));
}

/** The columns that say when care was given: the table's own time, or else those named like one. */
export function careTimesOf(table: Table): Column[] {
  const own = columnNamed(table, table.roles.time);
  const candidates = own ? [own] : timesOf(table).filter(({ name }) => CARE.test(wordsOf(name)));
  return candidates.filter(
    (column) => !isLifeEvent(column, 'birth') && !isLifeEvent(column, 'death'),
  );
}

/** The dates that a dataset's period is taken from: those of stays and visits, if it has any. */
export function periodColumns(mapping: Mapping): Place[] {
  const placesOf = (columnsOf: (table: Table) => Column[]) =>
    mapping.tables
      .filter((table) => !isDictionary(table, mapping))
      .flatMap((table) => columnsOf(table).map((column) => ({ table, column })))
      .filter(({ table, column }) => !isClosed(column, table) && !isLifeEvent(column, 'birth'));

  const care = placesOf(careTimesOf);
  const encounters = care.filter(({ table }) =>
    /admission|encounter|visit|stay|operation/i.test(table.name),
  );
  return [encounters, care].find((places) => places.length > 0) ?? placesOf(timesOf);
}
