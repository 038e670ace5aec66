import type { DocumentSources } from '@/lib/documents/sources';
import { addedLater } from '@/lib/study/scope';
import { studySpecSchema, type StudySpec } from '@/lib/study/spec';
import type { Submission } from '../db/generated/client';

type ApprovalSources = Pick<DocumentSources, 'approval' | 'addedLater'>;
type Approval = Pick<Submission, 'number' | 'reviewerName' | 'decidedAt' | 'expiresAt'> & {
  spec: unknown;
};

export const NOT_APPROVED: ApprovalSources = { approval: null, addedLater: [] };

/** What a document says about the approval under which `spec` was run. */
export function approvalSources(
  approval: Approval | null | undefined,
  spec: StudySpec,
): ApprovalSources {
  if (!approval?.reviewerName || !approval.decidedAt || !approval.expiresAt) return NOT_APPROVED;
  return {
    approval: {
      reviewer: approval.reviewerName,
      approvedAt: approval.decidedAt.toISOString(),
      expiresAt: approval.expiresAt.toISOString(),
      version: approval.number,
    },
    addedLater: addedLater(studySpecSchema.parse(approval.spec), spec),
  };
}
