// Repeats on a dataset's new version the corrections that an admin made to the last one.
import type { Column, Mapping, Table } from '../dataset/mapping';
import { columnNamed } from '../language/names';
import { checkMapping } from './check';
import type { Fitted } from './fit';
import { isSame, pairedColumns, tableNamed, withoutBlanks, withTable } from './parts';
import { editedColumn, settingsOfColumn } from './portable';
import { withColumn } from './parts';

export interface Precedent {
  /** The last version's mapping as it was imported, and as it now stands. */
  detected: Mapping;
  corrected: Mapping;
  /** A column that was opened is left as the new version has it. */
  withoutOpenings?: boolean;
}

interface Correction {
  subject: string;
  /** It makes a claim about patients that the rows must bear out. */
  isAboutPeople?: boolean;
  apply(mapping: Mapping): Mapping;
}

/** The fields that `now` has changed, those that it has cleared included. */
function differences<Part extends object>(was: Part, now: Part): Partial<Part> {
  const fields = Object.keys({ ...was, ...now }) as (keyof Part)[];
  const changed = fields.filter((field) => !isSame(was[field], now[field]));
  return Object.fromEntries(changed.map((field) => [field, now[field]])) as Partial<Part>;
}

function onTable(name: string, change: (table: Table) => Table): Correction['apply'] {
  return (mapping) => withTable(mapping, change(tableNamed(mapping, name)!));
}

function editing(table: Table, name: string, edit: Parameters<typeof editedColumn>[1]): Table {
  return withColumn(table, editedColumn(columnNamed(table, name)!, edit));
}

/** One for each field, so that a type which no longer fits does not take a closure with it. */
function columnCorrections(table: Table, was: Column, now: Column, fresh: Column): Correction[] {
  const edits = differences(settingsOfColumn(was), settingsOfColumn(now));
  // Whatever was closed stays closed, even if this import did not notice it.
  if (now.closed && !fresh.closed) edits.closed = now.closed;
  return Object.entries(edits).map(([field, value]) => ({
    subject: `A correction to ${table.name}.${now.name}`,
    apply: onTable(table.name, (current) => editing(current, now.name, { [field]: value })),
  }));
}

function personCorrections(was: Table, now: Table, fresh: Table): Correction[] {
  const { person } = now.roles;
  const isForgotten = fresh.roles.person === undefined;
  if (person === fresh.roles.person || (person === was.roles.person && !isForgotten)) return [];
  const apply = onTable(now.name, (table) => {
    const roles = withoutBlanks({ ...table.roles, person });
    if (person === undefined || !columnNamed(table, person)) return { ...table, roles };
    return { ...editing(table, person, { type: columnNamed(now, person)!.type }), roles };
  });
  return [{ subject: `The patient’s id in ${now.name}`, isAboutPeople: true, apply }];
}

function tableCorrections(was: Table, now: Table, fresh: Table): Correction[] {
  const { name } = now;
  const settings = ({ noun, description, key, onePerPerson }: Table) => {
    return { noun, description, key, onePerPerson };
  };
  const roles = Object.entries(differences(was.roles, now.roles)).filter(
    ([role]) => role !== 'person',
  );
  return [
    ...personCorrections(was, now, fresh),
    ...roles.map(([role, column]) => ({
      subject: `A role in ${name}`,
      apply: onTable(name, (table) => ({
        ...table,
        roles: withoutBlanks({ ...table.roles, [role]: column }),
      })),
    })),
    ...Object.entries(differences(settings(was), settings(now))).map(([field, value]) => ({
      subject:
        field === 'onePerPerson' ? `One row for each patient in ${name}` : `A setting of ${name}`,
      isAboutPeople: field === 'onePerPerson',
      apply: onTable(name, (table) => ({
        ...withoutBlanks({ ...table, [field]: value }),
        roles: table.roles,
      })),
    })),
  ];
}

function generalCorrections({ detected, corrected }: Precedent): Correction[] {
  const settings = ({ calendar, personTable }: Mapping) => ({ calendar, personTable });
  return Object.entries(differences(settings(detected), settings(corrected))).map(
    ([field, value]) => ({
      subject: field === 'calendar' ? 'The calendar' : 'The table that lists the patients',
      isAboutPeople: field === 'personTable',
      apply: (mapping) => ({
        ...withoutBlanks({ ...mapping, [field]: value }),
        concepts: mapping.concepts,
      }),
    }),
  );
}

function conceptCorrections({ detected, corrected }: Precedent): Correction[] {
  const byName = ({ concepts }: Mapping) =>
    Object.fromEntries(concepts.map((concept) => [concept.name, concept]));
  return Object.entries(differences(byName(detected), byName(corrected))).map(
    ([name, concept]) => ({
      subject: `The concept ${name}`,
      apply(mapping) {
        const others = mapping.concepts.filter((other) => other.name !== name);
        return { ...mapping, concepts: concept ? [...others, concept] : others };
      },
    }),
  );
}

function correctionsFor(precedent: Precedent, fresh: Mapping): Correction[] {
  const { detected, corrected } = precedent;
  const columns = pairedColumns(detected, corrected).flatMap(({ table, was, column }) => {
    const freshTable = tableNamed(fresh, table.name);
    const freshColumn = freshTable && columnNamed(freshTable, column.name);
    const from = precedent.withoutOpenings && !column.closed ? { ...was, closed: undefined } : was;
    return freshColumn ? columnCorrections(table, from, column, freshColumn) : [];
  });
  const tables = corrected.tables.flatMap((table) => {
    const [was, freshTable] = [tableNamed(detected, table.name), tableNamed(fresh, table.name)];
    return was && freshTable ? tableCorrections(was, table, freshTable) : [];
  });
  return [
    ...columns,
    ...tables,
    ...generalCorrections(precedent),
    ...conceptCorrections(precedent),
  ];
}

/**
 * `fresh` with every correction that still fits it. With `peopleProblem`, which says how the rows
 * contradicted them, the corrections about patients are left out.
 */
export function carryCorrections(
  precedent: Precedent,
  fresh: Mapping,
  peopleProblem?: string,
): Fitted {
  const all = correctionsFor(precedent, fresh);
  const refuted = all.filter(({ isAboutPeople }) => isAboutPeople && peopleProblem !== undefined);
  let waiting = all.filter((correction) => !refuted.includes(correction));
  const problems = new Map(refuted.map((correction) => [correction, peopleProblem!]));

  let mapping = waiting.reduce((soFar, { apply }) => apply(soFar), fresh);
  if (checkMapping(mapping, fresh).length > 0) {
    mapping = fresh;
    // One may need another that comes later, so go round until no more will fit.
    for (let left = Infinity; waiting.length < left;) {
      left = waiting.length;
      waiting = waiting.filter((correction) => {
        const next = correction.apply(mapping);
        const [problem] = checkMapping(next, fresh);
        if (problem) problems.set(correction, problem);
        else {
          problems.delete(correction);
          mapping = next;
        }
        return problem;
      });
    }
  }
  const notes = [...problems].map(
    ([{ subject }, problem]) => `${subject} was not carried over from the last version. ${problem}`,
  );
  return { mapping, notes: [...new Set(notes)] };
}
