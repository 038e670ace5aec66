import type { Mapping } from '@/lib/dataset/mapping';
import type { TermOf } from './term';

/** OMOP's table of which concepts are kinds of which. */
export const HIERARCHY = {
  table: 'concept_ancestor',
  ancestor: 'ancestor_concept_id',
  descendant: 'descendant_concept_id',
};

/** The test that a column holds one of these concepts, or a descendant of one. */
export interface Lineage {
  kind: 'descends';
  column: string;
  ancestors: string[];
}

export function lineageOf({ code, ancestors }: TermOf<'descends'>): Lineage {
  return { kind: 'descends', column: code.column.name, ancestors };
}

/** The name of the yes/no column in which the vault gives each row's answer. */
export function lineageKey({ column, ancestors }: Lineage): string {
  return JSON.stringify([column, ...ancestors]);
}

export function hasHierarchy({ tables }: Mapping): boolean {
  const columns = tables.find(({ name }) => name === HIERARCHY.table)?.columns ?? [];
  const has = (wanted: string) => columns.some(({ name }) => name === wanted);
  return has(HIERARCHY.ancestor) && has(HIERARCHY.descendant);
}

export const NO_HIERARCHY =
  '.descendants() needs the OMOP vocabulary, and this dataset has no rows of concept_ancestor. ' +
  'List each code with .codes(), or ask an admin to add a version with the vocabulary.';
