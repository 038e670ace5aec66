import type { Released } from '@/lib/disclosure/released';
import type { StudyResults } from '@/lib/study/results';
import type { StudySpec } from '@/lib/study/spec';

/** The caller has checked that this person may use the study. Both ids are null on the command line. */
export interface Request {
  datasetVersionId: string;
  spec: StudySpec;
  userId: string | null;
  studyId: string | null;
}

export interface Receipt {
  /** The release's entry in the ledger. */
  id: string;
  results: Released<StudyResults>;
}
