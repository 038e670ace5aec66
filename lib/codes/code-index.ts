// What the gate releases for searching: each table's common codes, with counts of patients.
import { z } from 'zod';
import { isClosed } from '../catalogue/access';
import { precisionSchema } from '../catalogue/profile';
import type { Column, Mapping, Table } from '../dataset/mapping';
import { normaliseCode, normaliseSystem } from '../language/codes';
import { hasHierarchy } from '../language/lineage';
import { columnNamed } from '../language/names';
import { isDictionary } from '../language/check/scope';

/** The most codes of one table that are listed, commonest first. */
export const MOST_LISTED = 30_000;

export const codeEntrySchema = z.object({
  code: z.string(),
  /** As a pattern spells it: `icd10`. */
  system: z.string().optional(),
  name: z.string().optional(),
  /** Of a group with no name: the name of a code under it. */
  example: z.string().optional(),
  /** Patients with exactly this code. Absent alike for none and for a few. */
  patients: z.number().optional(),
  /** Patients with this code or one under it, where those are not the same. */
  under: z.number().optional(),
  /** Set if its rows hold numbers. The commonest unit is first. */
  units: z.array(z.object({ value: z.string(), name: z.string() })).optional(),
});

export const codeIndexSchema = z.object({
  table: z.string(),
  precision: precisionSchema,
  entries: z.array(codeEntrySchema),
  /** The dictionaries in which its other codes may be looked up. */
  dictionaries: z.array(z.string()),
  /** Why the list is empty or cut short. */
  note: z.string().nullable(),
});

export const dictionaryMatchesSchema = z.object({
  entries: z.array(codeEntrySchema),
  hasMore: z.boolean(),
});

export const patientCountSchema = z.object({
  precision: precisionSchema,
  patients: z.number().nullable(),
});

export type CodeEntry = z.output<typeof codeEntrySchema>;
export type CodeIndex = z.output<typeof codeIndexSchema>;
export type DictionaryMatches = z.output<typeof dictionaryMatchesSchema>;
export type PatientCount = z.output<typeof patientCountSchema>;
export type Code = Pick<CodeEntry, 'code' | 'system'>;

/** Equal for two codes that `.codes` cannot tell apart. */
export function keyOf({ code, system }: Code): string {
  return `${normaliseSystem(system ?? '')}:${normaliseCode(code)}`;
}

/** The column in this role, if its values may be shown. */
export function openColumn(table: Table, role: 'code' | 'system' | 'unit'): Column | undefined {
  const column = columnNamed(table, table.roles[role]);
  const isWords = column?.type === 'code' || column?.type === 'text';
  return isWords && !isClosed(column, table) ? column : undefined;
}

export function hasCodes(table: Table, mapping: Mapping): boolean {
  // Without its system, a code could be taken for another.
  const hidesSystem = table.roles.system !== undefined && !openColumn(table, 'system');
  return !isDictionary(table, mapping) && openColumn(table, 'code') !== undefined && !hidesSystem;
}

const SOUGHT_MOST = [/diagnos|condition/, /prescri|drug|medic/, /procedure/, /lab|measure/];

/** Those that clinicians search most come first, so they are counted first. */
export function codeTables(mapping: Mapping): Table[] {
  const rank = ({ name }: Table) => {
    const place = SOUGHT_MOST.findIndex((words) => words.test(name.toLowerCase()));
    return place < 0 ? SOUGHT_MOST.length : place;
  };
  return mapping.tables
    .filter((table) => hasCodes(table, mapping))
    .sort((a, b) => rank(a) - rank(b));
}

/** The value of an infusion or a procedure is known only at its end, so it is no measurement. */
export function holdsMeasurements(table: Table): boolean {
  return columnNamed(table, table.roles.value)?.type === 'number' && table.roles.end === undefined;
}

/**
 * What "under" means for a code: OMOP's descendants, the longer codes of a classification such as
 * ICD, or the longer texts of a column of names. An item's number has nothing under it.
 */
export type Hierarchy = 'descendants' | 'classification' | 'text' | 'none';

export function usesDescendants(table: Table, mapping: Mapping): boolean {
  return hasHierarchy(mapping) && (table.roles.code ?? '').endsWith('concept_id');
}

const CLASSIFICATIONS = /icd|atc|opcs/;

export function hierarchyOf(table: Table, mapping: Mapping, { code, system }: Code): Hierarchy {
  if (usesDescendants(table, mapping)) return 'descendants';
  const column = table.roles.code?.toLowerCase() ?? '';
  if (CLASSIFICATIONS.test(system ?? column)) return 'classification';
  const isUnknownLayout = mapping.layout === 'tables' || mapping.layout === 'flat';
  if (isUnknownLayout && /^[A-Z]\d\d[\dA-Z.]*$/i.test(code.trim())) return 'classification';
  return columnNamed(table, table.roles.code)?.type === 'text' && /\p{L}/u.test(code)
    ? 'text'
    : 'none';
}

export function sizeOf({ under, patients }: CodeEntry): number {
  return under ?? patients ?? 0;
}
