'use client';

import { createContext, use } from 'react';
import type { Outputs } from '../api/client';

export type CatalogueEntry = Outputs['getDataset'];

export interface Catalogue {
  dataset: CatalogueEntry;
  /** On the admin's pages. A clinician's only read. */
  manages: boolean;
  /** The address of the dataset's overview. */
  home: string;
}

export const CatalogueContext = createContext<Catalogue | null>(null);

export function useCatalogue(): Catalogue {
  const catalogue = use(CatalogueContext);
  if (!catalogue) throw new Error('useCatalogue needs a dataset’s layout around it.');
  return catalogue;
}

export function dictionaryHref(home: string, place: { table: string; column?: string }): string {
  return `${home}/dictionary?${new URLSearchParams(place)}`;
}
