// Nothing is sent or stored. Each reading is worked out from the reviews and comments that the
// person may see at that moment, so no route to a decision can forget to notify.
import { PAGE_OF_DOCUMENT } from '@/lib/home/clinician';
import type { Actor } from '@/lib/people/roles';
import { formatDate } from '@/lib/present/format';
import { boardSchema, DAY_MS, RENEWAL_DAYS } from '@/lib/review/decision';
import { db } from '../db/client';
import type { Prisma } from '../db/generated/client';
import { fromJson } from '../db/json';
import { readableBy } from '../studies/find-study';
import { reviewableBy } from './submissions';

const LISTED = 30;

interface Notification {
  text: string;
  /** The study's title. */
  subject: string;
  href: string;
  at: Date;
}

const titleIn = (spec: Prisma.JsonValue) => fromJson<{ title: string }>(spec).title;
const ownStudies = (actor: Actor) => ({ ...readableBy(actor), example: false });

async function submitted(reviewer: Actor): Promise<Notification[]> {
  const submissions = await db.submission.findMany({
    where: { status: 'submitted', ...reviewableBy(reviewer) },
    select: { id: true, number: true, spec: true, submitterName: true, submittedAt: true },
    orderBy: { submittedAt: 'desc' },
    take: LISTED,
  });
  return submissions.map(({ id, number, spec, submitterName, submittedAt }) => ({
    text: `${submitterName} submitted version ${number} for review.`,
    subject: titleIn(spec),
    href: `/reviews/${id}`,
    at: submittedAt,
  }));
}

/** Decisions on a member's studies, and the end of each study's latest approval. */
async function decided(member: Actor, now: Date): Promise<Notification[]> {
  const submissions = await db.submission.findMany({
    where: { decidedAt: { not: null }, study: ownStudies(member) },
    omit: { document: true, reworded: true },
    orderBy: { decidedAt: 'desc' },
  });
  return submissions.flatMap((submission) => {
    const { studyId, number, status, expiresAt } = submission;
    const decidedAt = submission.decidedAt!;
    const about = { subject: titleIn(submission.spec), href: `/studies/${studyId}/irb` };
    const by = boardSchema.nullable().parse(submission.board)?.name ?? submission.reviewerName;
    const decision = { ...about, text: `${by} ${status} version ${number}.`, at: decidedAt };
    const latest = submissions.find((each) => each.studyId === studyId && each.expiresAt);
    if (!expiresAt || latest !== submission) return [decision];

    if (expiresAt <= now) {
      return [
        decision,
        { ...about, text: 'The approval has ended. Renew it to run again.', at: expiresAt },
      ];
    }
    const warned = Math.max(expiresAt.getTime() - RENEWAL_DAYS * DAY_MS, decidedAt.getTime());
    const text = `The approval ends on ${formatDate(expiresAt)}. Renew it to go on.`;
    return [decision, { ...about, text, at: new Date(warned) }];
  });
}

async function commented(
  actor: Actor,
  where: Prisma.CommentWhereInput,
  side: 'member' | 'reviewer',
): Promise<Notification[]> {
  const comments = await db.comment.findMany({
    where: { ...where, authorId: { not: actor.id } },
    include: { study: { select: { spec: true } }, submission: { select: { spec: true } } },
    orderBy: { createdAt: 'desc' },
    take: LISTED,
  });
  return comments.map(({ study, submission, document, ...comment }) => ({
    text: `${comment.authorName} ${comment.threadId ? 'replied to a comment' : 'commented'} on the ${document}.`,
    subject: titleIn((submission ?? study).spec),
    href:
      side === 'member'
        ? `/studies/${comment.studyId}/${PAGE_OF_DOCUMENT[document]}`
        : `/reviews/${comment.submissionId}`,
    at: comment.createdAt,
  }));
}

/** A reviewer hears of comments only where they have commented or decided. */
function followedBy(reviewer: Actor): Prisma.CommentWhereInput {
  const tookPart = [
    { comments: { some: { authorId: reviewer.id } } },
    { submissions: { some: { reviewerId: reviewer.id } } },
  ];
  return { submission: reviewableBy(reviewer), study: { OR: tookPart } };
}

/** Newest first. */
export async function notificationsFor(actor: Actor, now = new Date()) {
  const isMember = actor.roles.includes('clinician');
  const isReviewer = actor.roles.includes('reviewer');
  const lists = await Promise.all([
    ...(isMember
      ? [decided(actor, now), commented(actor, { study: ownStudies(actor) }, 'member')]
      : []),
    ...(isReviewer ? [submitted(actor), commented(actor, followedBy(actor), 'reviewer')] : []),
  ]);
  const person = await db.user.findUnique({ where: { id: actor.id } });
  const readUntil = person?.notifiedUntil ?? new Date(0);
  return lists
    .flat()
    .filter(({ at }) => at <= now)
    .sort((first, second) => second.at.getTime() - first.at.getTime())
    .slice(0, LISTED)
    .map((notification) => ({ ...notification, unread: notification.at > readUntil }));
}

/** `until` is the time of the newest that was shown, so one that arrives meanwhile stays unread. */
export async function markNotificationsRead(actor: Actor, until: Date): Promise<void> {
  const notifiedUntil = new Date(Math.max(0, Math.min(until.getTime(), Date.now())));
  await db.user.updateMany({
    where: {
      id: actor.id,
      OR: [{ notifiedUntil: null }, { notifiedUntil: { lt: notifiedUntil } }],
    },
    data: { notifiedUntil },
  });
}
