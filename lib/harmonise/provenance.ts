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

/**
 * The labels of two sources that would give one patient two ids, and so pass a rare value off as a
 * common one. `lineages` are the sources', as they stand in the result.
 */
export function sourcesCountingTwice(
  { sources }: Recipe,
  lineages: Ancestor[][],
): [string, string] | undefined {
  const seen = new Map<string, { spelling: string; label: string }>();
  for (const [place, { dataset, version, label }] of sources.entries()) {
    for (const { datasetId, prefix } of lineages[place]!) {
      // With no ids, rows are known to be the same only when they come by the same version.
      const spelling = JSON.stringify(prefix ?? [dataset, version]);
      const first = seen.get(datasetId) ?? { spelling, label };
      if (first.spelling !== spelling) return [first.label, label];
      seen.set(datasetId, first);
    }
  }
  return undefined;
}
