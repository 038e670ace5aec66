// What a change of mapping means for the studies of a dataset version.
import type { Mapping } from '@/lib/dataset/mapping';
import { readsAlike } from '@/lib/mapping/footprint';
import { checkStudy, describeProblem } from '@/lib/study/check/check';
import { studySpecSchema } from '@/lib/study/spec';
import { db } from '../db/client';
import type { DatasetVersion } from '../db/generated/client';
import { readRelease } from '../release/ledger';
import { mappingOf } from './catalogue';
import { mappingAt } from './mappings-history';

function studiesOf(version: DatasetVersion) {
  return db.study.findMany({
    where: { datasetVersionId: version.id },
    orderBy: { createdAt: 'asc' },
    include: {
      submissions: {
        where: {
          OR: [{ status: 'submitted' }, { status: 'approved', expiresAt: { gt: new Date() } }],
        },
        omit: { document: true },
        orderBy: { number: 'desc' },
      },
    },
  });
}

export async function effectOnStudies(version: DatasetVersion, next: Mapping) {
  const current = mappingOf(version);
  const effect = {
    /** The submissions that mean the same under `next`, any that an earlier change ended included. */
    carried: [] as string[],
    endedApprovals: [] as string[],
    outdatedProtocols: [] as string[],
    brokenStudies: [] as { title: string; problem: string }[],
    staleResults: [] as string[],
  };
  for (const { submissions, resultsId, ...study } of await studiesOf(version)) {
    const spec = studySpecSchema.parse(study.spec);
    const { title } = spec;
    for (const submission of submissions) {
      const was = await mappingAt(version, submission.mappingVersion);
      if (was && readsAlike(studySpecSchema.parse(submission.spec), was, next)) {
        effect.carried.push(submission.id);
      }
    }
    const isEnded = (status: 'approved' | 'submitted') => {
      const latest = submissions.find(
        (item) => item.status === status && item.mappingVersion === version.mappingVersion,
      );
      return latest !== undefined && !effect.carried.includes(latest.id);
    };
    if (isEnded('approved')) effect.endedApprovals.push(title);
    if (isEnded('submitted')) effect.outdatedProtocols.push(title);

    const faulty = new Set(checkStudy(spec, current).problems.map(({ path }) => path.join()));
    const problem = checkStudy(spec, next).problems.find(({ path }) => !faulty.has(path.join()));
    if (problem) effect.brokenStudies.push({ title, problem: describeProblem(problem) });
    if (resultsId && !readsAlike((await readRelease(resultsId)).spec, current, next)) {
      effect.staleResults.push(title);
    }
  }
  return effect;
}
