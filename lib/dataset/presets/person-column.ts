import { Refusal } from '../../refusal';
import { hintOf } from '../inference/name-hints';
import type { NamedTable } from './detect';

/** `id` is as often a row's own number, and `study_id` a study's. */
const TOO_VAGUE = /^(id|study[ _]?(id|code|no|number))$/i;
const PEOPLE = /^(patients?|persons?|people|subjects?|participants?|demographics)$/i;
const MOST_NAMED = 6;

export function isNamedForPeople(tableName: string): boolean {
  return PEOPLE.test(tableName);
}

/** A table's own spelling of the patient column. In `patients`, it may be plain `id`. */
export function personColumnIn(table: NamedTable, wanted: string): string | undefined {
  const spelt = (name: string) =>
    table.columns.find((column) => column.toLowerCase() === name.trim().toLowerCase());
  const mayBeId = isNamedForPeople(table.name) && isPatientsId(wanted);
  return spelt(wanted) ?? (mayBeId ? spelt('id') : undefined);
}

function isPatientsId(name: string): boolean {
  return hintOf(name) === 'personId' && !TOO_VAGUE.test(name);
}

function tablesWith(tables: NamedTable[], name: string): number {
  return tables.filter((table) => personColumnIn(table, name)).length;
}

/** The columns that could link some tables by patient, likeliest first. */
export function personCandidates(tables: NamedTable[]): string[] {
  // Only a name that reads as an id's is ever quoted, as a first line could yet be a patient.
  const ids = tables
    .flatMap(({ columns }) => columns)
    .filter((name) => ['personId', 'otherId'].includes(hintOf(name) ?? ''));
  const rank = (name: string) =>
    (isPatientsId(name) ? tables.length : 0) + tablesWith(tables, name);
  const folded = ids.map((name) => name.toLowerCase());
  return ids
    .filter((name, place) => folded.indexOf(name.toLowerCase()) === place)
    .sort((a, b) => rank(b) - rank(a));
}

/** The one column that is named as a patient's id and shared, if no table has a rival instead. */
export function unmistakablePerson(tables: NamedTable[]): string | undefined {
  const shared = personCandidates(tables).filter(
    (name) => isPatientsId(name) && tablesWith(tables, name) > 1,
  );
  if (shared.length !== 1) return undefined;
  const without = tables.filter((table) => !personColumnIn(table, shared[0]!));
  return without.some(({ columns }) => columns.some(isPatientsId)) ? undefined : shared[0];
}

/** The tables cannot be linked until somebody says by which column. */
export class PersonUnknown extends Refusal {
  constructor(
    problem: string,
    readonly candidates: string[],
  ) {
    const listed = candidates.slice(0, MOST_NAMED).join(', ');
    const advice = listed ? ` It may be one of: ${listed}.` : '';
    super(`${problem}${advice} Name it as the patient column, or with --person COLUMN.`);
  }
}
