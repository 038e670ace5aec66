import { codesOf, previewStudies, type PreviewRequest } from '@/lib/harmonise/preview';
import { checkOrRefuse } from '@/lib/harmonise/program';
import type { Recipe } from '@/lib/harmonise/recipe';
import { readableColumns } from '@/lib/harmonise/source';
import { columnsRead } from '@/lib/harmonise/traits';
import type { WorkControl } from '@/lib/progress';
import { releasePreview } from '../release/study';
import { mappingOf } from './catalogue';
import { findSources, profilesOf } from './harmonise-sources';

/** Each source's counts before and after, under that source's own policy, and in the ledger. */
export async function previewRecipe(recipe: Recipe, userId: string | null, control: WorkControl) {
  const versions = await findSources(recipe);
  const mappings = versions.map(mappingOf);
  const check = checkOrRefuse(recipe, mappings);
  const request: PreviewRequest = { recipe, mappings, check, coded: [] };

  const results = [];
  for (const [place, { id: datasetVersionId }] of versions.entries()) {
    const formulas = check.variables.flatMap(({ formulas }) => formulas[place] ?? []);
    const read = new Set(formulas.flatMap(({ term }) => columnsRead(term)));
    const numbers = readableColumns(recipe.sources[place]!, mappings[place]!).filter(
      ({ column }) => read.has(column) && column.type === 'number',
    );
    const profiles = await profilesOf(datasetVersionId, numbers, userId);
    const coded = numbers.filter(({ column, reference }) =>
      codesOf(column, profiles.get(reference)),
    );
    request.coded.push(coded.map(({ reference }) => reference));

    const parts = [];
    for (const spec of previewStudies(request, place)) {
      const receipt = await releasePreview(
        { datasetVersionId, spec, userId, studyId: null },
        control,
      );
      parts.push(receipt.results);
    }
    results.push(parts);
  }
  return { request, results };
}
