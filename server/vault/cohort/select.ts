import pg from 'pg';
import { ROW_NUMBER_COLUMN } from '@/lib/dataset/mapping';
import type { Column, StoredDataset, Table } from '@/lib/dataset/mapping';
import { columnNamed } from '@/lib/language/names';
import type { RowFilter } from '@/lib/language/needs';
import { vaultPool } from '../connection';
import { derivedValue } from './derived-value';

const quote = pg.escapeIdentifier;

function required<Part>(part: Part | undefined): Part {
  if (part === undefined) throw new Error('The mapping refers to something that it does not have');
  return part;
}

/** The pieces of one SELECT from one table. Whatever a person typed goes in as a parameter. */
export class Select {
  readonly values: unknown[] = [];
  private aliases = 0;

  constructor(
    private readonly dataset: StoredDataset,
    private readonly table: Table,
  ) {}

  get from(): string {
    return `${this.stored(this.table)} t`;
  }

  get rowNumber(): string {
    return `t.${quote(ROW_NUMBER_COLUMN)}`;
  }

  /** In a flat file with no person column, each row is a person. */
  get person(): string {
    const { person } = this.table.roles;
    return person === undefined ? this.rowNumber : this.column(person);
  }

  parameter(value: unknown): string {
    return `$${this.values.push(value)}`;
  }

  /** Runs a statement made of these pieces, and gives each row as an array. */
  async run<Row extends unknown[]>(text: string): Promise<Row[]> {
    return (await vaultPool().query<Row>({ text, values: this.values, rowMode: 'array' })).rows;
  }

  column(name: string, table = this.table, alias = 't'): string {
    const { source } = required(columnNamed(table, name));
    if (source.kind === 'stored') return `${alias}.${quote(source.name)}`;
    if (source.kind === 'lookup') return this.lookup(source, table, alias);
    return derivedValue(source, {
      column: (other) => this.column(other, table, alias),
      parameter: (value) => this.parameter(value),
    });
  }

  /** A subquery, not a join, so that a repeated key can never multiply rows. */
  private lookup(
    source: Extract<Column['source'], { kind: 'lookup' }>,
    table: Table,
    alias: string,
  ): string {
    const other = required(this.dataset.mapping.tables.find(({ name }) => name === source.table));
    const inner = `t${++this.aliases}`;
    const keys = [[source.on, source.on]];
    if (other.roles.person && table.roles.person)
      keys.push([other.roles.person, table.roles.person]);
    const shared = keys.map(
      ([theirs, ours]) =>
        `${this.column(theirs!, other, inner)} = ${this.column(ours!, table, alias)}`,
    );
    // Adding 0 keeps the planner from walking the row-number index to find the first match.
    return `(SELECT ${this.column(source.column, other, inner)} FROM ${this.stored(other)} ${inner}
      WHERE ${shared.join(' AND ')} ORDER BY ${inner}.${quote(ROW_NUMBER_COLUMN)} + 0 LIMIT 1)`;
  }

  /** Keeps every row that the evaluator would, and perhaps some more. */
  condition(filter: RowFilter | undefined): string {
    if (!filter) return 'true';
    if ('filters' in filter) {
      const parts = filter.filters.map((part) => this.condition(part));
      return `(${parts.join(filter.kind === 'all' ? ' AND ' : ' OR ')})`;
    }
    const column = this.column(filter.column);
    if (filter.kind === 'equals')
      return `${column} = ANY(${this.parameter(filter.values)}::text[])`;
    // A whole code is a prefix of itself. The database changes the case of ASCII alone, so a code
    // with any other character is left for the evaluator.
    const prefixes = this.parameter(filter.patterns.map(({ code }) => code));
    return `(lower(btrim(replace(${column}, '.', '')) COLLATE "C") ^@ ANY(${prefixes}::text[])
      OR octet_length(${column}) <> length(${column}))`;
  }

  private stored(table: Table): string {
    return `${quote(this.dataset.schema)}.${quote(table.storedAs)}`;
  }
}
