'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { client } from '../api/client';
import { useCatalogue, type CatalogueEntry } from './context';

/** A table with more rows than this is read only when somebody asks. */
const MOST_ROWS_READ_UNASKED = 1_000_000;

export function isLargeTable({ census }: CatalogueEntry, table: string): boolean {
  return (census.tables[table]?.rows ?? 0) > MOST_ROWS_READ_UNASKED;
}

let lastInLine: Promise<unknown> = Promise.resolve();

/** One scan at a time, so that a page of columns takes neither every connection nor the database. */
function inTurn<Result>(signal: AbortSignal, scan: () => Promise<Result>): Promise<Result> {
  const result = lastInLine.then(() => {
    signal.throwIfAborted();
    return scan();
  });
  lastInLine = result.catch(() => {});
  return result;
}

/** Asks afresh when the rows, the mapping or the policy change, and keeps nothing once it is left. */
function useScan<Result>(question: string[], scan: () => Promise<Result>, enabled = true) {
  const { dataset, manages } = useCatalogue();
  const { id, version, mappingVersion, openReason, minimumCell, purged } = dataset;
  return useQuery({
    queryKey: ['scan', manages, id, version, mappingVersion, openReason, minimumCell, ...question],
    queryFn: ({ signal }) => inTurn(signal, scan),
    enabled: enabled && !purged,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });
}

export function usePeriod() {
  const { dataset, manages } = useCatalogue();
  const tool = manages ? client.getDatasetPeriod : client.getGrantedDatasetPeriod;
  return useScan(['period'], () => tool.query({ datasetId: dataset.id }));
}

export function useColumnProfile(table: string, column: string, enabled: boolean) {
  const { dataset, manages } = useCatalogue();
  const tool = manages ? client.getColumnProfile : client.getGrantedColumnProfile;
  const scan = async () => (await tool.query({ datasetId: dataset.id, table, column })).columns[0]!;
  return useScan(['profile', table, column], scan, enabled);
}

export function useQuality(table: string, enabled: boolean) {
  const { dataset } = useCatalogue();
  const scan = () => client.getTableQuality.query({ datasetId: dataset.id, table });
  return useScan(['quality', table], scan, enabled);
}
