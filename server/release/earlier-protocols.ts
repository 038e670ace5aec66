import type { Mapping } from '@/lib/dataset/mapping';
import { checkStudy } from '@/lib/study/check';
import type { StudyReading } from '@/lib/study/reading';
import { namesIn } from '@/lib/study/roles';
import { studySpecSchema, type StudySpec } from '@/lib/study/spec';
import { db } from '../db/client';
import type { Described } from '../vault/summaries/review';
import type { GatedDataset } from './dataset';
import { COHORT_KINDS } from './ledger';

/** Each earlier cohort has to be built again, so only the latest are compared. */
const EARLIER_COHORTS = 20;
const EARLIER_RECORDS = 500;

export function describableIn({ names }: StudyReading): string[] {
  return Object.keys(names).filter((name) => names[name]!.kind !== 'other');
}

/** Two protocols can wait for review together, when neither has released anything. */
async function latestSpecs(datasetVersionId: string): Promise<StudySpec[]> {
  const [releases, submissions] = await Promise.all([
    db.release.findMany({
      where: { datasetVersionId, precision: 'exact', kind: { in: [...COHORT_KINDS] } },
      select: { request: true, createdAt: true },
      orderBy: { createdAt: 'desc' },
      take: EARLIER_RECORDS,
    }),
    db.submission.findMany({
      where: { study: { datasetVersionId }, status: { in: ['submitted', 'approved'] } },
      select: { spec: true, submittedAt: true },
      orderBy: { submittedAt: 'desc' },
      take: EARLIER_RECORDS,
    }),
  ]);
  return [
    ...releases.map(({ request, createdAt }) => ({ spec: request, at: createdAt })),
    ...submissions.map(({ spec, submittedAt }) => ({ spec, at: submittedAt })),
  ]
    .sort((a, b) => b.at.getTime() - a.at.getTime())
    .map(({ spec }) => studySpecSchema.parse(spec));
}

/** A study written for an earlier mapping may no longer run, or only some of its names may. */
function described(versions: StudySpec[], mapping: Mapping): Described[] {
  const analyses = versions.flatMap((version) => Object.values(version.analyses));
  const variables = [...new Set(analyses.flatMap(namesIn))];
  const attempts: StudySpec['analyses'][] = [{ all: { kind: 'describe', variables } }, {}];
  for (const attempt of attempts) {
    const spec = { ...versions[0]!, analyses: attempt };
    const { problems, reading } = checkStudy(spec, mapping);
    if (problems.length === 0) return [{ spec, names: describableIn(reading) }];
  }
  return [];
}

/** The latest distinct studies of a dataset version that gave exact results, or may yet. */
export async function earlierProtocols({ versionId, stored }: GatedDataset): Promise<Described[]> {
  const byDefinition = new Map<string, StudySpec[]>();
  for (const spec of await latestSpecs(versionId)) {
    // A criterion may name any of these, so they belong to the definition too.
    const { cohort, variables, outcomes, codeLists, skills, localSkills } = spec;
    const key = JSON.stringify([cohort, variables, outcomes, codeLists, skills, localSkills]);
    byDefinition.set(key, [...(byDefinition.get(key) ?? []), spec]);
  }
  return [...byDefinition.values()]
    .slice(0, EARLIER_COHORTS)
    .flatMap((versions) => described(versions, stored.mapping));
}
