import type { StoredDataset } from '@/lib/dataset/mapping';
import { whyNoModel } from '@/lib/disclosure/model-rules';
import type { FitTally, ReadinessTally } from '@/lib/disclosure/prediction-tally';
import type { FitSummary } from '@/lib/ml/fit-summary';
import { stageOf, type WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import type { PredictionAnalysis } from '@/lib/study/spec';
import { tallyDesign } from '../summaries/design';
import type evaluation from '../summaries/evaluation.thread';
import type { Material } from '../summaries/material';
import { columnsOf, designOf } from '../summaries/readiness';
import type readiness from '../summaries/readiness.thread';
import { runTask } from '../threads';
import { fitPrediction } from './fit';

const SEARCH_SHARE = 0.96;

/** What can be known of a model without fitting it. */
export function tallyReadiness(
  analysis: PredictionAnalysis,
  { frame, spec, threshold }: Material,
  { signal }: WorkControl = {},
): Promise<ReadinessTally> {
  const material = { frame, spec, threshold };
  return runTask<typeof readiness>('readiness', { analysis, material }, { signal });
}

/** A proposed set has its score in the leaderboard, even if it loses. */
function refuseUnsound(analysis: PredictionAnalysis, material: Material): void {
  const design = designOf(analysis, material);
  const whyNot = (names: string[]) =>
    whyNoModel(
      tallyDesign(design, [...columnsOf(material.frame, names).values()]),
      material.threshold,
    );
  const reason = whyNot(analysis.predictors);
  if (reason) throw new Refusal(reason);
  for (const [title, names] of Object.entries(analysis.featureSets ?? {})) {
    const own = whyNot(names);
    if (own) throw new Refusal(`The proposed set “${title}” cannot be tried. ${own}`);
  }
}

export async function tallyPrediction(
  analysis: PredictionAnalysis,
  material: Material,
  control: WorkControl & { sources?: StoredDataset[] },
  onFit?: (fit: FitSummary) => void,
): Promise<FitTally> {
  const { frame, spec, threshold, external } = material;
  // First, because the engine's own refusals have other thresholds, which would bound a count.
  if (threshold.access !== 'open') refuseUnsound(analysis, material);

  const fit = await fitPrediction(frame, analysis, spec.seed, {
    control: stageOf(control, 0, SEARCH_SHARE),
    sources: control.sources,
    external: external && 'frame' in external ? external.frame : undefined,
  });
  onFit?.(fit);
  control.onProgress?.({ fraction: SEARCH_SHARE, message: 'Testing the chosen model' });
  const { signal } = control;
  const [evaluated, checked] = await Promise.all([
    runTask<typeof evaluation>('evaluation', { analysis, material, fit }, { signal }),
    tallyReadiness(analysis, material, control),
  ]);
  return { ...evaluated, readiness: checked };
}
