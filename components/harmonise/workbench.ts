import { useQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import type { Mapping } from '@/lib/dataset/mapping';
import type { RecipeCheck } from '@/lib/harmonise/check';
import type { Match } from '@/lib/harmonise/match';
import type { DatasetVersionName, Recipe } from '@/lib/harmonise/recipe';
import type { SourceColumn } from '@/lib/harmonise/source';
import { api, type Outputs } from '../api/client';

export type SourceDataset = Outputs['getRecipeSource'];
export type ChangeRecipe = (change: (recipe: Recipe) => Recipe) => void;

/** A recipe whose sources have all loaded. Lists are in the order of its sources. */
export interface Workbench {
  recipe: Recipe;
  change: ChangeRecipe;
  datasets: SourceDataset[];
  mappings: Mapping[];
  offered: SourceColumn[][];
  matches: Match[];
  check: RecipeCheck;
}

export const WorkbenchContext = createContext<Workbench | null>(null);

export function useWorkbench(): Workbench {
  const workbench = use(WorkbenchContext);
  if (!workbench) throw new Error('useWorkbench needs the harmonise page around it.');
  return workbench;
}

export function sourceQuery({ dataset, version }: DatasetVersionName) {
  return api.getRecipeSource.queryOptions({ recipeSource: { dataset, version } });
}

export function profileQuery(
  { dataset, version }: DatasetVersionName,
  table: string,
  names: string[],
) {
  const input = { recipeSource: { dataset, version }, recipeColumns: { table, names } };
  return api.profileRecipeColumns.queryOptions(input);
}

/** One column's released profile. A closed column's is never asked for. */
export function useProfile(source: DatasetVersionName, found: SourceColumn | undefined) {
  return useQuery({
    ...profileQuery(source, found?.table.name ?? '', found ? [found.column.name] : []),
    enabled: found !== undefined && !found.column.closed,
    select: ({ columns }) => columns[0],
  });
}
