import type { Mapping } from '@/lib/dataset/mapping';
import type { DatasetProfile } from '@/lib/dataset/profile';
import type { Paper } from '@/lib/literature/paper';
import type { Actor } from '@/lib/people/roles';
import type { LocalSkills } from '@/lib/skills/local';
import type { Plan } from '@/lib/study/plan/plan';
import type { StudySpec } from '@/lib/study/spec';
import { keptPapers } from '../literature/references';
import { publishedSkills } from '../skills/published';
import type { Study } from '../studies/find-study';

/** What every agent knows. None of it comes from patients' rows. */
export interface AgentContext {
  studyId: string;
  userId: string;
  datasetVersionId: string;
  dataset: DatasetProfile;
  mapping: Mapping;
  spec: StudySpec;
  plan: Plan | null;
  papers: Paper[];
  /** The skills that were published here. */
  published?: LocalSkills;
  signal?: AbortSignal;
}

export async function contextOf(call: {
  actor: Actor;
  study: Study;
  signal?: AbortSignal;
}): Promise<AgentContext> {
  const { id, datasetVersionId, dataset, mapping, spec, plan } = call.study;
  const papers = await keptPapers(id);
  return {
    studyId: id,
    userId: call.actor.id,
    signal: call.signal,
    datasetVersionId,
    dataset,
    mapping,
    spec,
    plan,
    papers,
    published: await publishedSkills(),
  };
}
