import type { Column, Mapping, Table } from '@/lib/dataset/mapping';
import { readTime } from '@/lib/language/calendar';
import { HIERARCHY, lineageKey, type Lineage } from '@/lib/language/lineage';
import { arrangeRows, numberColumn, textColumn } from '@/lib/language/evaluate/table-data';
import { runBatch } from '../cohort/batch';
import { programFor } from '../cohort/program';
import type { Frame, FrameColumn, FrameRequest } from '../frame';
import { joinBatches } from '../cohort/join-batches';
import { studySpecSchema, type StudySpec } from '../spec';
import type { Rows } from './hospital';

function cellOf(rows: Rows, row: Rows[string][number], { name, source }: Column) {
  if (source.kind === 'prefixed') {
    return (row[source.column] ?? null) === null ? null : source.prefix + row[source.column];
  }
  if (source.kind === 'lookup') {
    const key = row[source.on] ?? undefined;
    const match = rows[source.table]?.find(
      (other) => other.id === row.id && other[source.on] === key,
    );
    return key === undefined ? null : (match?.[source.column] ?? null);
  }
  return Object.hasOwn(row, name) ? row[name] : null;
}

function descends(rows: Rows, row: Rows[string][number], { column, ancestors }: Lineage): boolean {
  const above = (rows[HIERARCHY.table] ?? [])
    .filter((link) => link[HIERARCHY.descendant] === row[column])
    .map((link) => link[HIERARCHY.ancestor]);
  return [row[column], ...above].some((concept) => ancestors.includes(concept));
}

function idOf(table: Table, row: Rows[string][number], place: number): string {
  return table.roles.person ? String(row[table.roles.person]) : String(place + 1);
}

export function tableDataOf(rows: Rows, source: Rows[string], need, personIds: string[]) {
  const { table, columns: needed, lineages = [] } = need;
  const columns = table.columns
    .filter(({ name }) => needed.has(name))
    .map((column) => {
      const cells = source.map((row) => cellOf(rows, row, column));
      if (column.type === 'text' || column.type === 'code') return [column.name, textColumn(cells)];
      const values = column.type === 'time' ? cells.map((cell) => cell && readTime(cell)) : cells;
      return [column.name, numberColumn(values)];
    });
  for (const lineage of lineages) {
    columns.push([
      lineageKey(lineage),
      numberColumn(source.map((row) => descends(rows, row, lineage))),
    ]);
  }
  const loose = {
    person: Int32Array.from(source, (row, place) => personIds.indexOf(idOf(table, row, place))),
    sourceOrder: source.map((_, place) => place),
    columns: new Map(columns),
  };
  return arrangeRows(loose, personIds.length, table.roles.time);
}

/** Runs a study with no database: every row of every table, for everyone, in one batch. */
export async function frameOf(
  mapping: Mapping,
  rows: Rows,
  spec: StudySpec,
  request: FrameRequest,
) {
  const program = programFor(spec, mapping, request);
  const ids = mapping.tables.flatMap((table) =>
    (rows[table.name] ?? []).map((row, place) => idOf(table, row, place)),
  );
  const personIds = mapping.personTable ? [...new Set(ids)].sort() : [...new Set(ids)];
  const batch = await runBatch(program, personIds.length, async (need) =>
    tableDataOf(rows, rows[need.table.name] ?? [], need, personIds),
  );
  return joinBatches(program, personIds, [{ ...batch, first: 0 }]);
}

export function cellsOf(column: FrameColumn | undefined) {
  if (column.kind === 'category')
    return Array.from(column.codes, (code) => column.levels[code] ?? null);
  return Array.from(column.values, (value) => {
    if (Number.isNaN(value)) return null;
    return column.kind === 'boolean' ? value === 1 : value;
  });
}

export function peopleOf(frame: Frame): string[] {
  return Array.from(frame.person, (person) => frame.personIds[person]);
}

/** Questions to ask of some rows, for one choice of entry and index. */
export function studyOf(mapping: Mapping, rows: Rows, cohort: object = {}, more: object = {}) {
  async function values(section: 'variables' | 'outcomes', expression: string) {
    const written = { ...more[section], asked: expression };
    const spec = studySpecSchema.parse({ cohort, ...more, [section]: written });
    const frame = await frameOf(mapping, rows, spec, { names: ['asked'], outcomes: [] });
    return cellsOf(frame.columns.get('asked'));
  }
  async function kept(...criteria: object[]) {
    const spec = studySpecSchema.parse({ cohort: { ...cohort, criteria }, ...more });
    return peopleOf(await frameOf(mapping, rows, spec, { names: [], outcomes: [] }));
  }
  return {
    variable: (expression: string) => values('variables', expression),
    outcome: (expression: string) => values('outcomes', expression),
    kept,
  };
}

/** The entries left after the entry step and after each criterion. */
export function attritionOf({ selection }: Frame): number[] {
  return Array.from(
    { length: selection.unknown.length + 1 },
    (_, step) => selection.removedAt.filter((removed) => removed === 0 || removed > step).length,
  );
}
