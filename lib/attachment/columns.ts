import { ColumnProfiler, type ColumnProfile } from '../dataset/inference/column-profile';
import { inferColumn } from '../dataset/inference/infer-column';
import { hintOf } from '../dataset/inference/name-hints';
import type { Column, ColumnType } from '../dataset/mapping';
import type { NativeColumn, NativeType } from './attachment';

export interface Traits {
  type: ColumnType;
  closed?: Column['closed'];
  /** It was closed only because there was nothing to judge it by. */
  unseen?: true;
}

const NUMBERS: NativeType[] = ['int2', 'int4', 'int8', 'numeric', 'float4', 'float8'];
const TIMES: NativeType[] = ['date', 'timestamp', 'timestamptz'];

/** The type that a column has with no conversion. */
export function plainTypeOf(type: NativeType): ColumnType {
  if (NUMBERS.includes(type)) return 'number';
  if (TIMES.includes(type)) return 'time';
  if (type === 'uuid') return 'code';
  return type === 'bool' ? 'boolean' : 'text';
}

/** Whether its values, and not only its name and type, bear on how it is read. */
export function needsSample({ type }: NativeColumn): boolean {
  return type !== 'time' && ['number', 'text'].includes(plainTypeOf(type));
}

export function profileOf(name: string, cells: (string | null)[]): ColumnProfile {
  const profiler = new ColumnProfiler(name);
  for (const cell of cells) profiler.add(cell?.trim() ?? '');
  return profiler.finish();
}

/**
 * The database's type stands, since a sample cannot speak for every row. The importer's inference
 * says only whether it is a code, and whether it is closed.
 */
export function traitsOf({ name, type: native }: NativeColumn, profile?: ColumnProfile): Traits {
  const type = plainTypeOf(native);
  const hint = hintOf(name);
  if (native === 'uuid') return { type, closed: 'identifier' };
  if (type === 'boolean' || native === 'time') return { type };
  if (type === 'time') {
    return hint?.startsWith('birthDate') ? { type, closed: 'identifier' } : { type };
  }

  if (!profile || profile.filled === 0) {
    // It may be filled further down, or tomorrow.
    if (type === 'text') return { type, closed: 'freeText', unseen: true };
    if (hint === 'clinicalCode') return { type: 'code' };
    const mayIdentify = ['personId', 'otherId', 'personal', 'birthDate'].includes(hint ?? '');
    return mayIdentify ? { type: 'code', closed: 'identifier' } : { type };
  }
  const { format, closed } = inferColumn(name, profile);
  return { type: format.type === 'code' ? 'code' : type, ...(closed && { closed }) };
}
