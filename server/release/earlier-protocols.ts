import type { StoredDataset } from '@/lib/dataset/mapping';
import { checkStudy } from '@/lib/study/check/check';
import type { StudyReading } from '@/lib/study/reading';
import { namesIn } from '@/lib/study/roles';
import { studySpecSchema, type StudySpec } from '@/lib/study/spec';
import { db } from '../db/client';
import type { Described } from '../vault/summaries/review';
import { loadVersion, type GatedDataset } from './dataset';
import { COHORT_KINDS } from './ledger';

/** Each earlier cohort has to be built again, so only the latest are compared. */
const EARLIER_COHORTS = 20;
const EARLIER_RECORDS = 500;

export function describableIn({ names }: StudyReading): string[] {
  return Object.keys(names).filter((name) => names[name]!.kind !== 'other');
}

/** Two protocols can wait for review together, when neither has released anything. */
async function latestSpecs(versionIds: string[]) {
  const ofVersions = { datasetVersionId: { in: versionIds } };
  const [releases, submissions] = await Promise.all([
    db.release.findMany({
      where: { ...ofVersions, precision: 'exact', kind: { in: [...COHORT_KINDS] } },
      select: { request: true, createdAt: true, datasetVersionId: true },
      orderBy: { createdAt: 'desc' },
      take: EARLIER_RECORDS,
    }),
    db.submission.findMany({
      where: { study: ofVersions, status: { in: ['submitted', 'approved'] } },
      select: { spec: true, submittedAt: true, study: { select: { datasetVersionId: true } } },
      orderBy: { submittedAt: 'desc' },
      take: EARLIER_RECORDS,
    }),
  ]);
  return [
    ...releases.map(({ request, createdAt, ...rest }) => ({
      ...rest,
      spec: request,
      at: createdAt,
    })),
    ...submissions.map(({ spec, submittedAt, study }) => ({ ...study, spec, at: submittedAt })),
  ]
    .sort((a, b) => b.at.getTime() - a.at.getTime())
    .map((each) => ({ versionId: each.datasetVersionId!, spec: studySpecSchema.parse(each.spec) }));
}

/** A refresh can differ by a few patients too. Rows that are gone, or live, cannot be compared. */
async function comparableVersions({ versionId, stored }: GatedDataset) {
  const others = await db.datasetVersion.findMany({
    where: {
      dataset: { versions: { some: { id: versionId } } },
      id: { not: versionId },
      purgedAt: null,
    },
    select: { id: true },
  });
  const versions = new Map([[versionId, stored]]);
  for (const { id } of others) {
    const other = (await loadVersion(id)).stored;
    if (!other.attachment) versions.set(id, other);
  }
  return versions;
}

/** A study written for an earlier mapping may no longer run, or only some of its names may. */
function described(dataset: StoredDataset, specs: StudySpec[]): Described[] {
  const analyses = specs.flatMap((spec) => Object.values(spec.analyses));
  const variables = [...new Set(analyses.flatMap(namesIn))];
  const attempts: StudySpec['analyses'][] = [{ all: { kind: 'describe', variables } }, {}];
  for (const attempt of attempts) {
    const spec = { ...specs[0]!, analyses: attempt };
    const { problems, reading } = checkStudy(spec, dataset.mapping);
    if (problems.length === 0) return [{ dataset, spec, names: describableIn(reading) }];
  }
  return [];
}

/** The latest distinct studies of a dataset that gave exact results, or may yet. */
export async function earlierProtocols(dataset: GatedDataset): Promise<Described[]> {
  const versions = await comparableVersions(dataset);
  const byDefinition = new Map<string, { versionId: string; specs: StudySpec[] }>();
  for (const { versionId, spec } of await latestSpecs([...versions.keys()])) {
    // A criterion may name any of these, so they belong to the definition too.
    const { cohort, variables, outcomes, codeLists, skills, localSkills } = spec;
    const key = JSON.stringify([
      versionId,
      cohort,
      variables,
      outcomes,
      codeLists,
      skills,
      localSkills,
    ]);
    if (!byDefinition.has(key)) byDefinition.set(key, { versionId, specs: [] });
    byDefinition.get(key)!.specs.push(spec);
  }
  return [...byDefinition.values()]
    .slice(0, EARLIER_COHORTS)
    .flatMap(({ versionId, specs }) => described(versions.get(versionId)!, specs));
}
