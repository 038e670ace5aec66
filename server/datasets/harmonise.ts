import { randomUUID } from 'node:crypto';
import { checkOrRefuse } from '@/lib/harmonise/program';
import { inheritedBy, isLooser } from '@/lib/harmonise/protection';
import {
  extendLineage,
  lineageOf,
  provenanceOf,
  selectsPatients,
  sourcesCountingTwice,
} from '@/lib/harmonise/provenance';
import type { Ancestor, Provenance } from '@/lib/harmonise/provenance';
import type { Recipe } from '@/lib/harmonise/recipe';
import { hasIds, idPrefixes } from '@/lib/harmonise/source';
import type { WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import { db } from '../db/client';
import { applyRecipe } from '../release/harmonise';
import { addVersion, checkDestination, type Destination } from './add-version';
import { mappingOf, type VersionWithDataset } from './catalogue';
import { findSources } from './harmonise-sources';
import { schemaNamed } from './import-dataset';
import { withPendingSchema } from './pending-imports';

export interface HarmoniseRequest extends Pick<
  Destination,
  'name' | 'newVersion' | 'admin' | 'job'
> {
  recipe: Recipe;
  schema?: string;
}

function lineageFrom(recipe: Recipe, versions: VersionWithDataset[]): Ancestor[] {
  const mappings = versions.map(mappingOf);
  const prefixes = idPrefixes(recipe, mappings);
  const lineages = versions.map(({ datasetId, recipe: earlier }, place) => {
    const prefix = hasIds(recipe.sources[place]!, mappings[place]!) ? prefixes[place]! : null;
    return extendLineage({ datasetId, prefix }, lineageOf(earlier));
  });
  const twice = sourcesCountingTwice(recipe, lineages);
  if (twice) {
    throw new Refusal(
      `${twice[0]} and ${twice[1]} hold rows of one dataset under different ids, so a patient would count twice. Use the datasets that they were made from as the sources, or leave one out.`,
    );
  }
  const ancestors = lineages.flat();
  return [...new Map(ancestors.map((each) => [`${each.datasetId} ${each.prefix}`, each])).values()];
}

/** A new version keeps its dataset's policy and opt-outs, so both must still fit. */
async function checkNewVersion(name: string, sources: VersionWithDataset[], lineage: Ancestor[]) {
  const { dataset, recipe } = await db.datasetVersion.findFirstOrThrow({
    where: { dataset: { name } },
    include: { dataset: true },
    orderBy: { number: 'desc' },
  });
  if (!recipe) {
    throw new Refusal(`"${name}" was not made by a recipe. Give the result a name of its own.`);
  }
  const inherited = inheritedBy(sources.map((source) => source.dataset));
  if (isLooser(dataset, inherited)) {
    const policy = `${inherited.openReason === null ? 'protected, with ' : ''}a minimum cell of ${inherited.minimumCell}`;
    throw new Refusal(
      `These sources are more closely guarded than "${name}". Set its policy first (${policy}), or make a new dataset.`,
    );
  }
  if (inherited.synthetic && !dataset.synthetic) {
    throw new Refusal(`A source is synthetic, and "${name}" is not. Make a new dataset instead.`);
  }
  const isRespelt = ({ datasetId, prefix }: Ancestor) => {
    const now = lineage.filter((other) => other.datasetId === datasetId);
    return now.length > 0 && now.every((other) => other.prefix !== prefix);
  };
  if (dataset.optOutRevision > 0 && lineageOf(recipe).some(isRespelt)) {
    throw new Refusal(
      `"${name}" has its own opt-outs, and this recipe would change its patients’ ids. Keep the sources’ labels and the answer about ids as they were.`,
    );
  }
}

/** Refuses whatever can be known to fail before a row is read. */
export async function checkHarmonising(request: Omit<HarmoniseRequest, 'admin'>) {
  const { recipe, name, newVersion } = request;
  const versions = await findSources(recipe);
  checkOrRefuse(recipe, versions.map(mappingOf));
  await checkDestination(request);
  const lineage = lineageFrom(recipe, versions);
  if (newVersion) await checkNewVersion(name, versions, lineage);
  return { versions, lineage };
}

/** Writes the rows and only then lists the dataset, so that nobody ever sees part of one. */
export async function harmonise(request: HarmoniseRequest, control: WorkControl = {}) {
  const { recipe, name, newVersion, admin, job } = request;
  const schema = request.schema ?? schemaNamed(randomUUID());
  const versionIds = (await checkHarmonising(request)).versions.map(({ id }) => id);
  return withPendingSchema(schema, async () => {
    const { mapping, census, ...applied } = await applyRecipe(
      { recipe, versionIds, schema },
      control,
    );
    control.signal?.throwIfAborted();
    // Again, since a source may have been protected, corrected or purged while its rows were read.
    const { versions, lineage } = await checkHarmonising(request);
    if (
      versions.some(
        ({ mappingVersion }, place) => mappingVersion !== applied.mappingVersions[place],
      )
    ) {
      throw new Refusal(
        'A source’s mapping changed meanwhile. Apply the recipe again.',
        'conflict',
      );
    }
    const provenance: Provenance = {
      recipe,
      lineage,
      ...applied,
      selectsPatients:
        applied.selectsPatients || versions.some((version) => selectsPatients(version.recipe)),
    };
    const inherited = inheritedBy(versions.map(({ dataset }) => dataset));
    return addVersion(
      { name, newVersion, admin, job, ...inherited },
      { schema, mapping, census, recipe: provenance },
    );
  });
}

/** The recipe of each of a dataset's versions that has one, newest first. */
export async function recipesOf(datasetId: string) {
  const versions = await db.datasetVersion.findMany({
    where: { datasetId },
    include: { dataset: true },
    orderBy: { number: 'desc' },
  });
  const listed = [];
  for (const { number, dataset, recipe: stored } of versions) {
    const provenance = provenanceOf(stored);
    if (!provenance) continue;
    const { recipe } = provenance;
    listed.push({
      name: dataset.name,
      version: number,
      recipe,
      corrected: await correctedSince(provenance),
    });
  }
  return listed;
}

/** The labels of the sources whose mapping has changed since they were read. */
async function correctedSince({ recipe, mappingVersions }: Provenance): Promise<string[]> {
  const labels = [];
  for (const [place, { dataset, version, label }] of recipe.sources.entries()) {
    const mappingVersion = { not: mappingVersions[place] };
    const where = { dataset: { name: dataset }, number: version, mappingVersion };
    if ((await db.datasetVersion.count({ where })) > 0) labels.push(label);
  }
  return labels;
}
