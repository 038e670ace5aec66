import type { Column, StoredDataset, Table } from '@/lib/dataset/mapping';
import type { Threshold } from '@/lib/disclosure/policy';
import type { Select } from '../cohort/select';

/** The column that is being looked at. */
export interface Subject {
  dataset: StoredDataset;
  table: Table;
  column: Column;
  threshold: Threshold;
}

/** How many patients must hold a value, or lie at or beyond it, for it to be used. */
export function depthOf({ access, minimumCell }: Threshold): number {
  return access === 'open' ? 1 : minimumCell;
}

/** A FROM item that has each row's `person`, and its value as `v`. */
export function valuesOf(select: Select, column: Column): string {
  // Without the offset, a column that is looked up in another table would be at each mention.
  const once = column.source.kind === 'stored' ? '' : 'OFFSET 0';
  return `(SELECT ${select.person} AS person, ${select.column(column.name)} AS v
             FROM ${select.from} ${once}) source`;
}
