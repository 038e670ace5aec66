import { z } from 'zod';
import { discloseCard } from '@/lib/disclosure/checklist/card';
import { NOT_APPROVED } from '@/lib/disclosure/study';
import type { WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import { withColumnLabels } from '@/lib/study/check/check';
import { checklistNamed, searchOf } from '@/lib/study/kinds/checklist';
import { checklistDraftSchema } from '@/lib/study/kinds/checklist-result';
import { withheld } from '@/lib/study/kinds/fields';
import { tallyDraft } from '../vault/checklist/draft';
import { readOrRefuse } from './checked';
import { checkDailyLimit } from './daily-limit';
import { loadDataset, readSteadily } from './dataset';
import { meaningOf, releaseKey } from './key';
import { enter } from './ledger';
import { decidePolicy } from './policy';
import type { Request } from './request';

const answerSchema = z.union([checklistDraftSchema, withheld]);

/** A card as the training set has it. It compares with the outcome, so it needs approval. */
export async function releaseDraft(
  request: Request,
  { name, alternativesFor }: { name: string; alternativesFor?: number },
  { signal }: WorkControl = {},
) {
  const { datasetVersionId, studyId, userId, spec } = request;
  const analysis = checklistNamed(spec, name);
  if (!analysis) throw new Refusal('The study has no checklist of that name. Choose another.');
  const dataset = await loadDataset(datasetVersionId);
  const policy = await decidePolicy(dataset, request);
  const asked = { ...spec, analyses: { [name]: analysis } };
  const reading = readOrRefuse(asked, dataset.stored.mapping);
  const key = releaseKey(dataset, ['checklist', meaningOf(asked), policy.access, alternativesFor]);
  if (policy.access !== 'open') await checkDailyLimit(userId, key);

  async function answer(order: Parameters<typeof tallyDraft>[1]) {
    const card = await readSteadily(dataset, (stored) => tallyDraft(stored, order, signal));
    const setting = { spec: withColumnLabels(spec, reading), meanings: reading.names, policy };
    return discloseCard(card, order.analysis, setting);
  }
  const definitions = meaningOf({ ...spec, labels: {}, analyses: {} });
  const searchKey = releaseKey(dataset, [definitions, searchOf(analysis)]);
  const draft =
    policy.access === 'exploring'
      ? { withheld: NOT_APPROVED }
      : await answer({ spec: asked, analysis, threshold: policy, searchKey, alternativesFor });

  const { id, result } = await enter(
    {
      kind: 'checklist',
      datasetVersionId,
      studyId,
      userId,
      precision: policy.access === 'open' ? 'exact' : 'approximate',
      key,
      request: spec,
      result: answerSchema.parse(draft),
    },
    policy.access === 'open' ? undefined : (store) => checkDailyLimit(userId, key, store),
  );
  return { id, draft: result };
}
