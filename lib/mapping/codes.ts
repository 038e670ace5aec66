// What the gate releases for binding codes to concepts.
import { z } from 'zod';
import { precisionSchema, type ReleasedColumn } from '../catalogue/profile';
import type { Column, Mapping, Table } from '../dataset/mapping';
import { columnNamed } from '../language/names';
import { isDictionary } from '../language/check/scope';

export const MOST_CODES_CHECKED = 50;

export const codeListSchema = z.object({
  precision: precisionSchema,
  /** The most used first. Those that only a few patients have are not listed. */
  codes: z.array(z.object({ code: z.string(), name: z.string().nullable(), rows: z.number() })),
  /** Why there are none. */
  withheld: z.string().nullable(),
});

const valuesSchema = z.object({ rows: z.number().nullable(), median: z.number().nullable() });

/** The values of the rows with some codes: all together, and for each unit that may be named. */
export const measuredValuesSchema = valuesSchema.extend({
  precision: precisionSchema,
  units: z.array(valuesSchema.extend({ unit: z.string() })),
});

export type CodeList = z.output<typeof codeListSchema>;
export type MeasuredValues = z.output<typeof measuredValuesSchema>;

/** How many values a released profile has, and their median, from its own figures alone. */
export function valuesIn({ distribution }: ReleasedColumn): z.output<typeof valuesSchema> {
  if (distribution.kind === 'withheld') return { rows: null, median: null };
  const total = (parts: { rows: number }[]) => parts.reduce((sum, { rows }) => sum + rows, 0);
  if (distribution.kind === 'histogram') {
    return { rows: total(distribution.bins), median: distribution.quartiles?.median ?? null };
  }
  const levels = distribution.levels
    .flatMap(({ value, rows }) => (value === null ? [] : { value: Number(value), rows }))
    .sort((a, b) => a.value - b.value);
  const middle = levels.find((_, place) => 2 * total(levels.slice(0, place + 1)) >= total(levels));
  return { rows: total(distribution.levels), median: middle?.value ?? null };
}

export interface Dictionary {
  table: Table;
  code: Column;
  name: Column;
}

const NAME_COLUMN = /^(label|long_title|concept_name)$/;

/** The tables of no patients that may name a column's codes, the likeliest first. */
export function dictionariesFor(mapping: Mapping, table: Table, column: Column): Dictionary[] {
  const found = mapping.tables
    .filter((other) => isDictionary(other, mapping))
    .flatMap((other) => {
      const byRole = column.name === table.roles.code ? other.roles.code : undefined;
      const code = columnNamed(other, column.name) ?? columnNamed(other, byRole);
      // Among tables that no preset knows, only the admin can say that one is a dictionary.
      const isKnown = mapping.layout !== 'tables';
      const name =
        columnNamed(other, other.roles.text) ??
        other.columns.find((candidate) => isKnown && NAME_COLUMN.test(candidate.name));
      if (!code || !name || code.closed || name.closed) return [];
      return [{ table: other, code, name }];
    });
  const namesakes = found.filter(({ code }) => code.name === column.name);
  // Two dictionaries may give one number different meanings.
  return namesakes.length > 0 || found.length > 1 ? namesakes : found;
}
