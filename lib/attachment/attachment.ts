import type { Address } from './connection';

/** The PostgreSQL types that can be read. `text` stands for `varchar` too. */
export type NativeType =
  | 'int2'
  | 'int4'
  | 'int8'
  | 'numeric'
  | 'float4'
  | 'float8'
  | 'date'
  | 'timestamp'
  | 'timestamptz'
  | 'time'
  | 'text'
  | 'bpchar'
  | 'uuid'
  | 'enum'
  | 'bool';

export interface NativeColumn {
  name: string;
  type: NativeType;
}

/** A table or view, by its own name, with the columns that the mapping reads. */
export interface NativeTable {
  name: string;
  columns: NativeColumn[];
  /** Empty if it has none, or one that cannot be read. */
  primaryKey: string[];
}

/** Where a database is, and its password as `sealPassword` encrypted it. */
export interface Warehouse {
  address: Address;
  sealedPassword: string;
}

/** What `DatasetVersion.attachment` holds. */
export interface Attachment extends Warehouse {
  schema: string;
  /** The zone on whose clock a `timestamptz` is read. */
  timeZone: string;
  tables: NativeTable[];
  /** Never stored. While it is set, every statement sees the rows as that snapshot does. */
  snapshot?: string;
}
