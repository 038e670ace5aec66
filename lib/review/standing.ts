import { changesBeyondApproval } from '../study/scope';
import type { StudySpec } from '../study/spec';

export const SUBMISSION_STATUSES = ['submitted', 'withdrawn', 'returned', 'approved'] as const;
export type SubmissionStatus = (typeof SUBMISSION_STATUSES)[number];

export const REVIEW_STATUSES = [
  'notNeeded',
  'draft',
  'submitted',
  'returned',
  'approved',
  'expired',
  'amendmentNeeded',
] as const;

export interface ReviewStanding {
  status: (typeof REVIEW_STATUSES)[number];
  /** Whether the study, as it now stands, may be analysed. The gate decides this again for itself. */
  unlocked: boolean;
  /** How the study goes beyond its latest approval. */
  changes: string[];
}

interface ReviewedStudy {
  spec: StudySpec;
  dataset: { openReason: string | null };
  /** Newest first. */
  submissions: { status: SubmissionStatus; spec: StudySpec; expiresAt: Date | null }[];
}

export function reviewStanding(study: ReviewedStudy, now: Date): ReviewStanding {
  const approvals = study.submissions.filter(({ status }) => status === 'approved');
  const inForce = approvals.filter(({ expiresAt }) => expiresAt !== null && expiresAt > now);
  const beyond = inForce.map((approval) => changesBeyondApproval(approval.spec, study.spec));
  const covered = beyond.some((changes) => changes.length === 0);
  const isOpen = study.dataset.openReason !== null;
  const latest = study.submissions.find(({ status }) => status !== 'withdrawn');

  function status(): ReviewStanding['status'] {
    if (latest?.status === 'submitted') return 'submitted';
    if (covered) return 'approved';
    if (isOpen) return 'notNeeded';
    if (latest?.status === 'returned') return 'returned';
    if (inForce.length > 0) return 'amendmentNeeded';
    return approvals.length > 0 ? 'expired' : 'draft';
  }

  return {
    status: status(),
    unlocked: covered || isOpen,
    changes: covered ? [] : (beyond[0] ?? []),
  };
}
