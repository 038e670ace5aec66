import type { Recipe } from './recipe';

/** A dataset that some of a derived dataset's rows came from, at any remove. */
export interface Ancestor {
  datasetId: string;
  /** Its patient with the id X has the id `prefix + X` here. Null if it has no ids. */
  prefix: string | null;
}

/** A source's column that a derived column was worked out from. Each is named by `storageKey`. */
export interface Input {
  derived: string;
  versionId: string;
  source: string;
}

/** What `DatasetVersion.recipe` holds. */
export interface Provenance {
  recipe: Recipe;
  lineage: Ancestor[];
  inputs: Input[];
  /** For each source, the mapping that it was read with. */
  mappingVersions: number[];
  /** Criteria or opt-outs chose its rows, here or in a source, so its size counts a subgroup. */
  selectsPatients: boolean;
}

/** Takes a version's `recipe` as it is stored, which is null unless it was harmonised. */
export function provenanceOf(stored: unknown): Provenance | null {
  return (stored ?? null) as Provenance | null;
}

export function lineageOf(stored: unknown): Ancestor[] {
  return provenanceOf(stored)?.lineage ?? [];
}

export function selectsPatients(stored: unknown): boolean {
  return provenanceOf(stored)?.selectsPatients ?? false;
}

/** A source and its own ancestors, as they stand in a dataset that puts `prefix` before its ids. */
export function extendLineage(source: Ancestor, earlier: Ancestor[]): Ancestor[] {
  const inherited = earlier.map(({ datasetId, prefix }) => ({
    datasetId,
    prefix: source.prefix === null || prefix === null ? null : source.prefix + prefix,
  }));
  return [source, ...inherited];
}
