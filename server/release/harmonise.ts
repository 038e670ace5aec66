// A recipe's rows go from the vault to the vault. As with an import, all that comes back is a
// mapping, and a census that is stored unread until census.ts releases it.
import type { Census } from '@/lib/dataset/census';
import type { Mapping } from '@/lib/dataset/mapping';
import { inputsOf } from '@/lib/harmonise/follow';
import { checkOrRefuse } from '@/lib/harmonise/program';
import type { Provenance } from '@/lib/harmonise/provenance';
import type { Recipe } from '@/lib/harmonise/recipe';
import { targetMapping, targetPlan } from '@/lib/harmonise/target';
import type { WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import { writeDerived } from '../vault/harmonise/write-derived';
import { checkUnchanged, loadDataset, readSteadily } from './dataset';

/**
 * The gate reads the sources' mappings itself, so no caller can say that a column is open.
 * If it fails, the caller drops the schema.
 */
export async function applyRecipe(
  { recipe, versionIds, schema }: { recipe: Recipe; versionIds: string[]; schema: string },
  control: WorkControl,
): Promise<
  { mapping: Mapping; census: Census } & Pick<
    Provenance,
    'inputs' | 'mappingVersions' | 'selectsPatients'
  >
> {
  const sources = await Promise.all(versionIds.map((id) => loadDataset(id)));
  const mappings = sources.map(({ stored }) => stored.mapping);
  const { variables } = checkOrRefuse(recipe, mappings);
  const plan = targetPlan(recipe, variables);
  const census = await writeDerived(
    {
      recipe,
      mappings,
      schema,
      plan,
      read: (source, work) => readSteadily(sources[source]!, work),
    },
    control,
  );
  for (const source of sources) await checkUnchanged(source);

  // One refusal for none and for a few, so that it does not tell them apart.
  const isOpen = sources.every((source) => source.isOpen);
  const fewest = isOpen ? 1 : Math.max(...sources.map(({ minimumCell }) => minimumCell));
  if (census.patients < fewest) {
    const left = isOpen ? 'no patients' : `fewer than ${fewest} patients`;
    throw new Refusal(`The recipe leaves ${left}. Widen its criteria.`);
  }
  const inputs = inputsOf(plan.table, variables, versionIds);
  const mappingVersions = sources.map(({ mappingVersion }) => mappingVersion);
  const selectsPatients =
    recipe.sources.some(({ criteria }) => criteria.length > 0) ||
    sources.some(({ stored }) => stored.optOuts);
  return {
    mapping: targetMapping(plan, mappings),
    census,
    inputs,
    mappingVersions,
    selectsPatients,
  };
}
