// Which of a schema's tables are attached, and in what layout.
import { ROW_NUMBER_COLUMN, type Layout } from '../dataset/mapping';
import { detectPreset, type Detection, type NamedTable } from '../dataset/presets/detect';
import { personCandidates, personColumnIn, PersonUnknown } from '../dataset/presets/person-column';
import { unmistakablePerson } from '../dataset/presets/person-column';
import { kindOfColumn } from '../dataset/presets/types';
import { Refusal } from '../refusal';
import type { NativeColumn, NativeTable } from './attachment';
import { needsSample } from './columns';
import type { FoundTable } from './found';

export const MOST_TABLES = 200;
const MOST_NAMED = 12;

export type Candidate = NamedTable & { native: NativeTable };

/** The tables that will be attached. */
export interface Choice {
  layout: Layout;
  tables: NativeTable[];
  detection?: Detection<Candidate>;
  warnings: string[];
}

export function listing(text: string, names: string[]): string[] {
  if (names.length === 0) return [];
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return [`${text}: ${names.slice(0, MOST_NAMED).join(', ')}${more}.`];
}

function readable({ name, columns, primaryKey }: FoundTable): NativeTable {
  const kept = columns.flatMap(({ name, type }): NativeColumn[] =>
    type && name !== ROW_NUMBER_COLUMN ? [{ name, type }] : [],
  );
  const isWhole = primaryKey.every((key) => kept.some((column) => column.name === key));
  return { name, columns: kept, primaryKey: isWhole ? primaryKey : [] };
}

export function candidateOf(native: NativeTable): Candidate {
  return { name: native.name, columns: native.columns.map(({ name }) => name), native };
}

/** Finds the layout of a schema's tables, or of those of them that are `wanted`. */
export function chooseTables(found: FoundTable[], wanted?: string[]): Choice {
  const absent = wanted?.find((name) => !found.some((table) => table.name === name));
  if (absent !== undefined) {
    throw new Refusal(
      `The schema has no table or view called "${absent}" that this user may read. Check its spelling and letter case.`,
    );
  }
  const offered = found.filter(({ name }) => wanted?.includes(name) ?? true);
  const usable = offered.map(readable).filter(({ columns }) => columns.length > 0);
  if (usable.length === 0) {
    throw new Refusal(
      'There is no such schema, or it has no table that this user may read. Check its spelling and letter case, and that the user has USAGE and SELECT.',
    );
  }

  const detection = detectPreset(usable.map(candidateOf));
  const tables = detection ? [...detection.tables.values()].map(({ native }) => native) : usable;
  const isChosen = ({ name }: { name: string }) => tables.some((table) => table.name === name);
  const unread = offered.flatMap(({ name, columns }) =>
    columns
      .filter((column) => !column.type || column.name === ROW_NUMBER_COLUMN)
      .filter(() => !detection || isChosen({ name }))
      .map((column) => `${name}.${column.name} (${column.typeName})`),
  );
  const others = usable.filter((table) => !isChosen(table)).map(({ name }) => name);
  return {
    layout: detection?.preset.layout ?? (tables.length === 1 ? 'flat' : 'tables'),
    tables,
    detection,
    warnings: [
      ...listing('Left out, as they are not tables of this layout', others),
      ...listing('Left out, as Wardlab cannot read their type (a view could cast them)', unread),
    ],
  };
}

/** The columns to offer as the patient's id, likeliest first. A preset has its own. */
export function personChoices({ tables, detection }: Choice) {
  if (detection) return { columns: [], suggested: null };
  const named = tables.map(candidateOf);
  const likely = personCandidates(named);
  const columns = [...new Set([...likely, ...named.flatMap((table) => table.columns)])];
  return {
    columns,
    suggested: (tables.length > 1 ? unmistakablePerson(named) : likely[0]) ?? null,
  };
}

/** The columns of one chosen table whose values must be looked at. */
export function columnsToSample({ detection }: Choice, table: NativeTable): NativeColumn[] {
  const [presetName] =
    [...(detection?.tables ?? [])].find(([, { native }]) => native === table) ?? [];
  const known = presetName === undefined ? undefined : detection!.preset.tables[presetName];
  return table.columns.filter(
    (column) => needsSample(column) && !(known && kindOfColumn(known, column.name.toLowerCase())),
  );
}

/** Refuses what `planAttachment` would, before any row has been read. */
export function checkChoice({ tables, detection }: Choice, personColumn?: string): void {
  if (tables.length > MOST_TABLES) {
    throw new Refusal(`At most ${MOST_TABLES} tables can be attached. Choose some.`, 'limit');
  }
  if (detection?.twins) {
    const [name, first, second] = detection.twins;
    throw new Refusal(
      `Both ${first.name} and ${second.name} could be the ${name} table. Choose one.`,
    );
  }
  if (detection) {
    const { personColumn: fixed } = detection.preset;
    if (personColumn === undefined || personColumn.toLowerCase() === fixed.toLowerCase()) return;
    throw new Refusal(`In this layout the patient’s id is always ${fixed}. Name no other.`);
  }
  const named = tables.map(candidateOf);
  if (personColumn !== undefined && !named.some((table) => personColumnIn(table, personColumn))) {
    const problem = 'No table has a column with the name given for the patient’s id.';
    throw new PersonUnknown(problem, personCandidates(named));
  }
  if (personColumn === undefined && tables.length > 1 && !unmistakablePerson(named)) {
    const problem = 'It is not plain which column of these tables is the patient’s id.';
    throw new PersonUnknown(problem, personCandidates(named));
  }
}
