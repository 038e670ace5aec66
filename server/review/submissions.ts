import type { StudyDocument } from '@/lib/documents/model';
import type { Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { checkStudy } from '@/lib/study/check';
import { studySpecSchema } from '@/lib/study/spec';
import { mappingOf, profileOf } from '../datasets/catalogue';
import { mappingAt } from '../datasets/mappings-history';
import { db } from '../db/client';
import type { Prisma } from '../db/generated/client';
import { fromJson } from '../db/json';
import { readableBy } from '../studies/find-study';

const withStudy = {
  study: { include: { datasetVersion: { include: { dataset: true } }, members: true } },
} satisfies Prisma.SubmissionInclude;

type SubmissionRow = Omit<Prisma.SubmissionGetPayload<{ include: typeof withStudy }>, 'document'>;

/** Nobody reviews a study that they belong to. */
export function reviewableBy(actor: Actor): Prisma.SubmissionWhereInput {
  return { study: { members: { none: { userId: actor.id } } } };
}

function summaryOf({ study, ...submission }: SubmissionRow) {
  const spec = studySpecSchema.parse(submission.spec);
  return { ...submission, spec, title: spec.title, dataset: profileOf(study.datasetVersion) };
}

export async function reviewerInbox(reviewer: Actor) {
  const submissions = await db.submission.findMany({
    where: { ...reviewableBy(reviewer), status: { not: 'withdrawn' } },
    include: withStudy,
    omit: { document: true },
    orderBy: { submittedAt: 'desc' },
  });
  return submissions.map(summaryOf);
}

function whyNotApprovable({ mappingVersion, study }: SubmissionRow): string | null {
  if (study.datasetVersion.purgedAt) {
    return 'The rows of this study’s dataset have been deleted, so there is nothing to approve. Return the protocol.';
  }
  if (mappingVersion === study.datasetVersion.mappingVersion) return null;
  return 'The dataset’s mapping has changed in a part that this protocol reads, so its figures may no longer hold. Return it, to be sent again.';
}

/** A submission can be read by its study's members and by any reviewer. */
export async function findSubmission(actor: Actor, id: string) {
  const isReviewer = actor.roles.includes('reviewer');
  const allowed = [
    ...(actor.roles.includes('clinician') ? [{ study: readableBy(actor) }] : []),
    ...(isReviewer ? [reviewableBy(actor)] : []),
  ];
  const submission = await db.submission.findFirst({
    where: { id, OR: allowed },
    include: { ...withStudy, comments: { orderBy: { createdAt: 'asc' } } },
  });
  if (!submission) throw new Refusal('There is no such protocol among yours.', 'notFound');

  const { study, comments } = submission;
  const summary = summaryOf(submission);
  const isMember = study.members.some((member) => member.userId === actor.id);
  const earlier = await db.submission.findMany({
    where: { studyId: study.id, number: { lt: submission.number }, status: { not: 'withdrawn' } },
    omit: { document: true },
    orderBy: { number: 'desc' },
  });
  const mapping = await mappingAt(study.datasetVersion, submission.mappingVersion);
  return {
    ...summary,
    whyNotApprovable: whyNotApprovable(submission),
    comments,
    earlier,
    document: fromJson<StudyDocument>(submission.document),
    reading: checkStudy(summary.spec, mapping ?? mappingOf(study.datasetVersion)).reading,
    // A caution hints that a group is small, which is for the reviewer alone.
    cautions: isReviewer && !isMember ? submission.cautions : [],
    canDecide: isReviewer && !isMember && submission.status === 'submitted',
    canComment: !study.example && ['submitted', 'returned'].includes(submission.status),
  };
}
