import { differenceOf } from '@/lib/assistant/difference';
import type { Mapping } from '@/lib/dataset/mapping';
import type { StudyDocument } from '@/lib/documents/model';
import { documentDifferences, type SectionDifferences } from '@/lib/editing/differences';
import { withoutLabelsClosedBy } from '@/lib/mapping/closed-labels';
import type { Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { checklistSchema } from '@/lib/review/checklist';
import { purposeOf } from '@/lib/review/purpose';
import { unlockedBy } from '@/lib/review/unlocks';
import { checkStudy } from '@/lib/study/check/check';
import { studySpecSchema } from '@/lib/study/spec';
import { mappingOf, profileOf } from '../datasets/catalogue';
import { mappingAt } from '../datasets/mappings-history';
import { db } from '../db/client';
import type { Prisma } from '../db/generated/client';
import { fromJson } from '../db/json';
import { releaseStamp } from '../editing/release-stamp';
import { readableBy } from '../studies/find-study';

const withStudy = {
  study: {
    include: {
      datasetVersion: { include: { dataset: true } },
      members: true,
      submissions: {
        where: { status: { not: 'withdrawn' } },
        omit: { document: true, reworded: true },
        orderBy: { number: 'desc' },
      },
    },
  },
} satisfies Prisma.SubmissionInclude;

type SubmissionRow = Prisma.SubmissionGetPayload<{ include: typeof withStudy }>;

/** Nobody reviews a study that they belong to, or ever did. */
export function reviewableBy(actor: Actor): Prisma.SubmissionWhereInput {
  return {
    study: { members: { none: { userId: actor.id } }, NOT: { formerMemberIds: { has: actor.id } } },
  };
}

function summaryOf({ study, ...row }: Omit<SubmissionRow, 'document' | 'reworded'>) {
  const submission = { ...row, spec: studySpecSchema.parse(row.spec) };
  const earlier = study.submissions
    .filter(({ number }) => number < row.number)
    .map((each) => ({ ...each, spec: studySpecSchema.parse(each.spec) }));
  return {
    ...submission,
    ...purposeOf(submission, earlier),
    earlier,
    title: submission.spec.title,
    dataset: profileOf(study.datasetVersion),
    /** The version that has taken its place, if one has. */
    later: study.submissions.find(({ number }) => number > row.number) ?? null,
  };
}

export async function reviewerInbox(reviewer: Actor) {
  const submissions = await db.submission.findMany({
    where: { ...reviewableBy(reviewer), status: { not: 'withdrawn' } },
    include: withStudy,
    omit: { document: true, reworded: true },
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

/** Those on this version and on earlier ones. */
async function commentsUpTo({ studyId, number }: SubmissionRow) {
  const comments = await db.comment.findMany({
    where: { studyId, submission: { number: { lte: number } } },
    include: { submission: { select: { number: true } } },
    orderBy: { createdAt: 'asc' },
  });
  return comments.map(({ submission, ...each }) => ({ ...each, version: submission!.number }));
}

/** What differs from the last version that a reviewer returned or approved. */
async function changesSince(
  { spec, earlier }: ReturnType<typeof summaryOf>,
  document: StudyDocument,
  mapping: Mapping,
) {
  // What was rejected must not pass unseen because it is unchanged.
  const previous = earlier.find(({ status }) => status !== 'rejected');
  if (!previous) return null;
  const stored = await db.submission.findUniqueOrThrow({
    where: { id: previous.id },
    select: { document: true },
  });
  return {
    since: previous.number,
    definitions: differenceOf({ kind: 'cohort', before: previous.spec, after: spec }, mapping),
    sections: documentDifferences(fromJson<StudyDocument>(stored.document), document),
  };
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
    include: withStudy,
  });
  if (!submission) throw new Refusal('There is no such protocol among yours.', 'notFound');

  const { study, status } = submission;
  const summary = summaryOf(submission);
  const memberIds = [...study.members.map(({ userId }) => userId), ...study.formerMemberIds];
  const isReviewing = isReviewer && !memberIds.includes(actor.id);
  const document = fromJson<StudyDocument>(submission.document);
  const today = mappingOf(study.datasetVersion);
  const then = await mappingAt(study.datasetVersion, submission.mappingVersion);
  const mapping = withoutLabelsClosedBy(today, then ?? today);
  return {
    ...summary,
    document,
    isReviewing,
    whyNotApprovable: whyNotApprovable(submission),
    comments: await commentsUpTo(submission),
    changes: await changesSince(summary, document, mapping),
    release: await releaseStamp(document.releaseId),
    reworded: fromJson<SectionDifferences[]>(submission.reworded),
    checklist: checklistSchema.parse(submission.checklist),
    reading: checkStudy(summary.spec, mapping).reading,
    unlocks: unlockedBy(summary.spec, mapping, summary.dataset),
    // A caution hints that a group is small, which is for the reviewer alone.
    cautions: isReviewing ? submission.cautions : [],
    canDecide: isReviewing && status === 'submitted',
    canComment: !study.example && !summary.later && ['submitted', 'returned'].includes(status),
  };
}
