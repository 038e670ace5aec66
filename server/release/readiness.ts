import { z } from 'zod';
import { discloseCohort } from '@/lib/disclosure/attrition';
import type { Policy } from '@/lib/disclosure/policy';
import { discloseReadiness } from '@/lib/disclosure/readiness';
import { NOT_APPROVED, tooSmall } from '@/lib/disclosure/study';
import type { WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import { withColumnLabels } from '@/lib/study/check/check';
import { withheld } from '@/lib/study/kinds/fields';
import { readinessSchema } from '@/lib/study/kinds/readiness';
import type { PredictionAnalysis, StudySpec } from '@/lib/study/spec';
import { tallyBeforeTraining } from '../vault/summaries/before-training';
import { readOrRefuse } from './checked';
import { loadDataset, readSteadily, type GatedDataset } from './dataset';
import { meaningOf, releaseKey } from './key';
import { enter } from './ledger';
import { decidePolicy } from './policy';
import type { Request } from './request';

const answerSchema = z.union([readinessSchema, withheld]);

async function answer(
  dataset: GatedDataset,
  spec: StudySpec,
  analysis: PredictionAnalysis,
  policy: Policy,
  control: WorkControl,
) {
  const reading = readOrRefuse(spec, dataset.stored.mapping);
  if (policy.access === 'exploring') return { withheld: NOT_APPROVED };
  const tally = await readSteadily(dataset, (stored) =>
    tallyBeforeTraining(stored, spec, analysis, policy, control),
  );
  const { entries, patients } = discloseCohort(tally.cohort, [], policy);
  if (entries === null) return { withheld: tooSmall(policy) };
  return discloseReadiness(tally.readiness, {
    spec: withColumnLabels(spec, reading),
    policy,
    sample: tally.cohort.cohort,
    cohort: { entries, patients },
  }).result;
}

/** The checks of one model's data that need no fit. They compare with the outcome, so they need approval. */
export async function releaseReadiness(request: Request, name: string, control: WorkControl = {}) {
  const { datasetVersionId, studyId, userId, spec } = request;
  const analysis = Object.hasOwn(spec.analyses, name) ? spec.analyses[name] : undefined;
  if (analysis?.kind !== 'prediction') {
    throw new Refusal('The study has no prediction model of that name. Choose another.');
  }
  const dataset = await loadDataset(datasetVersionId);
  const policy = await decidePolicy(dataset, request);
  const asked = { ...spec, analyses: { [name]: analysis } };
  const readiness = answerSchema.parse(await answer(dataset, asked, analysis, policy, control));
  const { id, result } = await enter({
    kind: 'readiness',
    datasetVersionId,
    studyId,
    userId,
    precision: policy.access === 'exploring' ? 'approximate' : 'exact',
    key: releaseKey(dataset, ['readiness', meaningOf(asked), policy.access]),
    request: spec,
    result: readiness,
  });
  return { id, readiness: result };
}
