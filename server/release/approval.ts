import { changesBeyondApproval } from '@/lib/study/scope';
import { studySpecSchema, type StudySpec } from '@/lib/study/spec';
import { db } from '../db/client';
import type { Submission } from '../db/generated/client';
import type { Request } from './request';

export type Approval = Omit<Submission, 'spec' | 'document' | 'cautions'> & { spec: StudySpec };

/**
 * The latest approval in force that covers this spec. With no study, as on the command line, it may
 * be that of any study on the dataset version.
 */
export async function findCoveringApproval({
  datasetVersionId,
  studyId,
  spec,
}: Omit<Request, 'userId'>): Promise<Approval | null> {
  const version = await db.datasetVersion.findUnique({
    where: { id: datasetVersionId },
    select: { mappingVersion: true },
  });
  if (!version) return null;

  const submissions = await db.submission.findMany({
    where: {
      status: 'approved',
      mappingVersion: version.mappingVersion,
      study: studyId === null ? { datasetVersionId } : { datasetVersionId, id: studyId },
      OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }],
    },
    omit: { document: true, cautions: true },
    orderBy: [{ submittedAt: 'desc' }, { number: 'desc' }],
  });
  const covering = submissions
    .map((submission) => ({ ...submission, spec: studySpecSchema.parse(submission.spec) }))
    .find((approval) => changesBeyondApproval(approval.spec, spec).length === 0);
  return covering ?? null;
}
