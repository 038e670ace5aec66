import type { NativeTable, NativeType } from './attachment';

/** A table or view as its database describes it. */
export interface FoundTable {
  name: string;
  /** One with no `type` cannot be read. */
  columns: { name: string; typeName: string; type?: NativeType }[];
  primaryKey: string[];
}

/** The tables and columns that were attached, and are now gone or of another type. */
export function lostSince(attached: NativeTable[], found: FoundTable[]): string[] {
  return attached.flatMap((table) => {
    const now = found.find(({ name }) => name === table.name);
    if (!now) return [table.name];
    const types = new Map(now.columns.map(({ name, type }) => [name, type]));
    return table.columns
      .filter(({ name, type }) => types.get(name) !== type)
      .map(({ name }) => `${table.name}.${name}`);
  });
}
