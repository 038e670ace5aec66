import type { Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { recordEvent } from '../audit/audit-log';
import { db } from '../db/client';
import { findSubmission, reviewableBy } from './submissions';

function aYearAfter(date: Date): Date {
  const later = new Date(date);
  later.setUTCFullYear(later.getUTCFullYear() + 1);
  return later;
}

export async function addComment(
  actor: Actor,
  comment: { submissionId: string; sectionId: string | null; text: string },
): Promise<void> {
  const { canComment, document } = await findSubmission(actor, comment.submissionId);
  if (!canComment) throw new Refusal('This version of the protocol is closed to comments.');
  if (comment.sectionId !== null && !document.sections.some(({ id }) => id === comment.sectionId)) {
    throw new Refusal('The protocol has no such section.');
  }
  await db.comment.create({ data: { ...comment, authorName: actor.name } });
}

export async function decide(
  reviewer: Actor,
  decision: { submissionId: string; status: 'approved' | 'returned'; note: string },
): Promise<void> {
  const { submissionId, status, note } = decision;
  const submission = await findSubmission(reviewer, submissionId);
  if (submission.status === 'submitted' && !submission.canDecide) {
    throw new Refusal('You belong to this study, so another reviewer must decide.', 'forbidden');
  }
  if (status === 'approved' && submission.canDecide && submission.whyNotApprovable) {
    throw new Refusal(submission.whyNotApprovable, 'conflict');
  }
  if (status === 'returned' && !note) {
    throw new Refusal('Say what should change before you return the protocol.');
  }

  const decidedAt = new Date();
  await db.$transaction(async (transaction) => {
    const { count } = await transaction.submission.updateMany({
      where: { id: submissionId, status: 'submitted', ...reviewableBy(reviewer) },
      data: {
        status,
        decidedAt,
        reviewerName: reviewer.name,
        decisionNote: note || null,
        expiresAt: status === 'approved' ? aYearAfter(decidedAt) : null,
      },
    });
    if (count === 0) {
      throw new Refusal('This protocol has already been decided or withdrawn.', 'conflict');
    }
    const action = status === 'approved' ? 'Approved a protocol' : 'Returned a protocol';
    const detail = `${submission.title}, version ${submission.number}`;
    await recordEvent(transaction, reviewer, action, detail);
  });
}
