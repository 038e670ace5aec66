import { isFlat, type Column, type Mapping, type Table } from '../dataset/mapping';
import { namesOfRow } from '../language/names';
import { hasOneRowEach, isDictionary } from '../language/check/scope';
import { quoteName } from '../study/forms/comparison';
import type { StudySpec } from '../study/spec';
import type { Recipe, Source } from './recipe';

/** A column that has one value for each of a source's rows. */
export interface SourceColumn {
  /** How an expression spells it. */
  reference: string;
  table: Table;
  column: Column;
}

export function patientTables(mapping: Mapping): Table[] {
  return mapping.tables.filter((table) => !isDictionary(table, mapping));
}

export function entryTable({ entry }: Pick<Source, 'entry'>, mapping: Mapping): Table | undefined {
  if (entry === undefined) return isFlat(mapping.layout) ? mapping.tables[0] : undefined;
  return patientTables(mapping).find(({ name }) => name.toLowerCase() === entry.toLowerCase());
}

export function joinableTables(source: Pick<Source, 'entry'>, mapping: Mapping): Table[] {
  const entry = entryTable(source, mapping);
  return patientTables(mapping).filter((table) => table !== entry && hasOneRowEach(table, mapping));
}

/** Where one dataset holds several waves, as `exam_1` and `exam_2`, only the entry's own is joined. */
export function likelyJoins(source: Pick<Source, 'entry'>, mapping: Mapping): string[] {
  const names = joinableTables(source, mapping).map(({ name }) => name);
  const ending = source.entry?.match(/_[^_]+$/)?.[0];
  const ofItsWave = names.filter((name) => ending !== undefined && name.endsWith(ending));
  return ofItsWave.length > 0 ? ofItsWave : names;
}

function columnsIn(table: Table, qualifier: string): SourceColumn[] {
  const names = namesOfRow(table);
  return (
    table.columns
      // A role can hide another column of its name, which no expression can then read.
      .filter((column) => column.name !== table.roles.person && names.get(column.name) === column)
      .map((column) => ({ reference: qualifier + quoteName(column.name), table, column }))
  );
}

/** The entry's columns, then those of each joined table. The patient's id is always carried over. */
export function columnsOf(source: Pick<Source, 'entry' | 'joins'>, mapping: Mapping) {
  const entry = entryTable(source, mapping);
  if (!entry) return [];
  const joined = joinableTables(source, mapping).filter(({ name }) => source.joins.includes(name));
  return [
    ...columnsIn(entry, ''),
    ...joined.flatMap((table) => columnsIn(table, `${quoteName(table.name)}.`)),
  ];
}

/** Every column that a rule may name, whether or not the form offers it. */
export function readableColumns(source: Source, mapping: Mapping): SourceColumn[] {
  const joins = joinableTables(source, mapping).map(({ name }) => name);
  return columnsOf({ entry: source.entry, joins }, mapping);
}

/** The study whose cohort is a source's rows. */
export function studyOf(source: Source, parts: Partial<StudySpec> = {}): StudySpec {
  return {
    formatVersion: 1,
    title: `Harmonising ${source.label}`,
    seed: 1,
    cohort: { entry: source.entry && quoteName(source.entry), criteria: source.criteria },
    variables: {},
    outcomes: {},
    labels: {},
    analyses: {},
    ...parts,
  };
}

export function hasIds(source: Source, mapping: Mapping): boolean {
  return entryTable(source, mapping)?.roles.person !== undefined;
}

/** Within one dataset an id is always one patient, so the question arises only between two. */
export function mayShareIds({ sources }: Recipe, mappings: Mapping[]): boolean {
  const withIds = sources.filter((source, place) => hasIds(source, mappings[place]!));
  return new Set(withIds.map(({ dataset }) => dataset)).size > 1;
}

/** What goes before each source's ids, so that two ids are equal just when the patient is one. */
export function idPrefixes(recipe: Recipe, mappings: Mapping[]): string[] {
  const { sources } = recipe;
  const idsAreShared = recipe.samePatients || !mayShareIds(recipe, mappings);
  return sources.map((source, place) => {
    const isIdentified = hasIds(source, mappings[place]!);
    if (isIdentified && idsAreShared) return '';
    // With no ids a patient is a row's number, which means nothing in another version.
    const first = sources.find(
      ({ dataset, version }) =>
        dataset === source.dataset && (isIdentified || version === source.version),
    );
    return `${first!.label}:`;
  });
}
