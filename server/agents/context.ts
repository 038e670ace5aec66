import type { Mapping } from '@/lib/dataset/mapping';
import type { DatasetProfile } from '@/lib/dataset/profile';
import type { Paper } from '@/lib/literature/paper';
import type { Plan } from '@/lib/study/plan';
import type { StudySpec } from '@/lib/study/spec';

/** What every agent knows. None of it comes from patients' rows. */
export interface AgentContext {
  studyId: string;
  userId: string;
  dataset: DatasetProfile;
  mapping: Mapping;
  spec: StudySpec;
  plan: Plan | null;
  papers: Paper[];
  signal?: AbortSignal;
}
