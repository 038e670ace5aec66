import { Refusal } from '../refusal';
import type { ColumnProfile } from './inference/column-profile';
import { inferColumn } from './inference/infer-column';
import { describeNotices } from './inference/notices';
import type { Column, ColumnType, Concept, Derivation, Layout, Mapping, Table } from './mapping';
import { columnOf, storedNameOf, type Field, type TablePlan } from './table-plan';

/** A type, or one of the two kinds of closed column. */
export type PresetKind = ColumnType | 'identifier' | 'freeText';

export interface PresetTable {
  noun: [one: string, many: string];
  /** Column names by kind, with spaces between. */
  columns: Partial<Record<PresetKind, string>>;
  roles: Table['roles'];
  /** For each time column, the columns that are not known before it. */
  knownAt?: Record<string, string>;
  /** Stored columns to add, each holding the last second of a column that gives only a day. */
  endOfDay?: Record<string, string>;
  derived?: Record<string, { type: ColumnType; source: Derivation }>;
  unique?: string;
}

export interface PresetConcept extends Concept {
  /** The table and columns that its expression reads. */
  reads: [table: string, ...columns: string[]];
}

/** A well-known layout, as data. */
export interface Preset {
  layout: Layout;
  personTable: string;
  tables: Record<string, PresetTable>;
  /** Columns' labels, by `table.column` or else by name alone. */
  labels: Record<string, string>;
  concepts: PresetConcept[];
}

export interface PresetFile {
  tableName: string;
  fileName: string;
  /** In lower case. */
  names: string[];
  /** Needed only if the file has columns that the preset does not know. */
  profiles?: ColumnProfile[];
}

const ID_FORMAT: Field['format'] = { type: 'code', wholeNumberId: true };

export function kindOfColumn(table: PresetTable, name: string): PresetKind | undefined {
  const kinds = Object.keys(table.columns) as PresetKind[];
  return kinds.find((kind) => table.columns[kind]?.split(' ').includes(name));
}

/** Fits a preset to the files that are there, leaving out whatever they cannot support. */
export function planPreset(
  preset: Preset,
  files: PresetFile[],
): { mapping: Mapping; plans: TablePlan[] } {
  const plans = files.map((file) => planTable(preset, file, files));
  const tables = plans.map(({ table }) => table);
  const concepts = preset.concepts.flatMap(({ reads: [tableName, ...names], ...concept }) => {
    const columns = tables.find(({ name }) => name === tableName)?.columns ?? [];
    return names.every((name) => columns.some((column) => column.name === name)) ? [concept] : [];
  });
  const mapping: Mapping = { formatVersion: 1, layout: preset.layout, tables, concepts };
  if (tables.some(({ name }) => name === preset.personTable)) {
    mapping.personTable = preset.personTable;
  }
  return { mapping, plans };
}

function labelled(column: Column, tableName: string, labels: Preset['labels']): Column {
  const key = [`${tableName}.${column.name}`, column.name].find((name) =>
    Object.hasOwn(labels, name),
  );
  return key === undefined ? column : { ...column, label: labels[key] };
}

function planTable({ tables, labels }: Preset, file: PresetFile, files: PresetFile[]): TablePlan {
  const preset = tables[file.tableName]!;
  const stored = file.names.map((name, position) => planColumn(preset, file, name, position));
  const fields = stored.map(({ field }) => field);
  const columns = stored.map(({ field, closed }) =>
    columnOf(field, { closed, known: knownAtOf(preset, field.name) }),
  );
  const has = (name: string) => columns.some((column) => column.name === name);

  for (const [name, dayColumn] of Object.entries(preset.endOfDay ?? {})) {
    const position = file.names.indexOf(dayColumn);
    if (position < 0 || has(name)) continue;
    const field: Field = {
      name,
      storedAs: name,
      position,
      format: { type: 'time', atEndOfDay: true },
    };
    fields.push(field);
    columns.push(columnOf(field, { known: knownAtOf(preset, name) }));
  }
  for (const [name, derived] of Object.entries(preset.derived ?? {})) {
    const source = supportedDerivation(derived.source, has, files);
    if (source && !has(name)) columns.push({ name, type: derived.type, source });
  }

  // Without these a fact would be put down to nobody, or be seen before it was known.
  const { person, time, known } = preset.roles;
  const needed = [person, time, known, ...columns.map((column) => column.known)];
  const lacking = needed.find((name) => name !== undefined && !has(name));
  if (lacking) throw lacksColumn(preset, file, lacking);

  const unique = preset.unique && has(preset.unique) ? preset.unique : undefined;
  return {
    table: {
      name: file.tableName,
      storedAs: file.tableName,
      noun: { one: preset.noun[0], many: preset.noun[1] },
      columns: columns.map((column) => labelled(column, file.tableName, labels)),
      roles: Object.fromEntries(Object.entries(preset.roles).filter(([, name]) => has(name))),
      ...(unique === undefined ? {} : { key: unique }),
    },
    fields,
    unique,
    warnings: describeNotices(
      stored.map(({ field, notices }) => ({ name: `${file.tableName}.${field.name}`, notices })),
    ),
  };
}

function planColumn(preset: PresetTable, file: PresetFile, name: string, position: number) {
  const kind = kindOfColumn(preset, name);
  const { format, closed, notices } = kind
    ? { ...traitsOf(kind, name), notices: [] }
    : inferColumn(name, file.profiles![position]!);
  const field: Field = { name, storedAs: storedNameOf(name, position), position, format };
  if (name === preset.roles.person) field.key = 'person';
  if (name === preset.roles.code) field.key = 'code';
  return { field, closed, notices };
}

function traitsOf(
  kind: PresetKind,
  name: string,
): { format: Field['format']; closed?: Column['closed'] } {
  if (kind === 'identifier') return { format: ID_FORMAT, closed: kind };
  if (kind === 'code' && name.endsWith('id')) return { format: ID_FORMAT };
  if (kind === 'freeText') return { format: { type: 'text' }, closed: kind };
  return { format: { type: kind } };
}

function knownAtOf({ knownAt = {} }: PresetTable, name: string): string | undefined {
  return Object.keys(knownAt).find((time) => knownAt[time]?.split(' ').includes(name));
}

function supportedDerivation(
  source: Derivation,
  has: (name: string) => boolean,
  files: PresetFile[],
): Derivation | undefined {
  switch (source.kind) {
    case 'firstFilled': {
      const columns = source.columns.filter(has);
      return columns.length > 0 ? { ...source, columns } : undefined;
    }
    case 'prefixed':
      return has(source.column) ? source : undefined;
    case 'birthDate':
      return has(source.yearColumn) && has(source.ageColumn) ? source : undefined;
    case 'lookup': {
      const names = files.find(({ tableName }) => tableName === source.table)?.names ?? [];
      const found = has(source.on) && names.includes(source.on) && names.includes(source.column);
      return found ? source : undefined;
    }
  }
}

function lacksColumn(preset: PresetTable, file: PresetFile, name: string): Refusal {
  const source = preset.derived?.[name]?.source;
  if (source?.kind === 'lookup') {
    return new Refusal(
      `${file.fileName} takes its times from ${source.column} in the ${source.table} table, by ${source.on}, and one of those is missing. Add it, or leave ${file.fileName} out, and import again.`,
    );
  }
  const wanted = source?.kind === 'firstFilled' ? source.columns.at(-1) : name;
  return new Refusal(
    `${file.fileName} has no column named ${wanted}. Check that its first line names the columns, and import again.`,
  );
}
