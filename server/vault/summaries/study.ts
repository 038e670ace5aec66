import { withAuditTests } from '@/lib/audit/cases';
import type { Threshold } from '@/lib/disclosure/policy';
import type { AnalysisTally, StudyTally } from '@/lib/disclosure/tally';
import { stageOf, type WorkControl } from '@/lib/progress';
import { isRefusal } from '@/lib/refusal';
import type { Frame } from '@/lib/study/frame';
import { requestOf } from '@/lib/study/roles';
import { isStatistical, type StudySpec } from '@/lib/study/spec';
import type { NotesMark } from '../audits/notes';
import { tallyAudit } from '../audits/tally';
import { rivalsFor, scoresOfFit, type FittedModel } from '../checklist/rivals';
import { inThreads, tallyChecklist } from '../checklist/tally';
import { extractFrame, type StampedDataset } from '../cohort/extract';
import { tallyPrediction } from '../prediction/tally';
import { runTask } from '../threads';
import { extractExternal, type SecondCohorts } from './external';
import { tallyFrame } from './frame';
import type { Material } from './material';
import type statistics from './statistics.thread';
import type tally from './tally.thread';

/** The share of a run's progress that extraction takes when models are still to be fitted. */
const EXTRACTION_SHARE = 0.15;
/** In a run's progress, a search counts for this many statistical analyses. */
const PREDICTION_WEIGHT = 10;
const FEW_VALUES = 20_000;

/** Runs every analysis of a checked study. What comes back holds no row, but is not yet released. */
export async function tallyStudy(
  dataset: StampedDataset,
  spec: StudySpec,
  { access, minimumCell }: Threshold,
  control: WorkControl = {},
  seconds: SecondCohorts = new Map(),
  notes?: NotesMark,
): Promise<StudyTally> {
  const threshold = { access, minimumCell };
  const estimating = Object.entries(spec.analyses).filter(([, { kind }]) => kind !== 'describe');
  const predictions = estimating.flatMap(([name, analysis]) =>
    analysis.kind === 'prediction' ? [{ name, analysis }] : [],
  );
  const checklists = estimating.flatMap(([name, analysis]) =>
    analysis.kind === 'checklist' ? [{ name, analysis }] : [],
  );
  const searches = predictions.length + checklists.length;
  const withoutModels = estimating.length > 0 ? 0.5 : 0.9;
  const extracted = searches > 0 ? EXTRACTION_SHARE : withoutModels;

  const request = withAuditTests(requestOf(spec), spec);
  const frame = await extractFrame(dataset, spec, request, stageOf(control, 0, extracted));
  control.onProgress?.({ fraction: extracted, message: 'Summarising the cohort' });
  const { signal } = control;
  const tallies = isQuickToTally(frame)
    ? tallyFrame(frame, spec, threshold)
    : await runTask<typeof tally>('tally', { frame, spec, threshold }, { signal });

  async function keep(name: string, work: (material: Material) => Promise<AnalysisTally>) {
    const second = seconds.get(name);
    const external = second && (await extractExternal(second, signal));
    try {
      tallies.analyses.set(name, await work({ frame, spec, threshold, external }));
    } catch (error) {
      if (!isRefusal(error) || signal?.aborted) throw error;
      tallies.analyses.set(name, { kind: 'refused', reason: error.message });
    }
  }

  const statistical = estimating.flatMap(([name, analysis]) =>
    isStatistical(analysis) && analysis.kind !== 'checklist' ? [{ name, analysis }] : [],
  );
  const weight = statistical.length + PREDICTION_WEIGHT * searches;
  const reached = (done: number) => extracted + ((1 - extracted) * done) / weight;
  let finished = 0;
  function report(): void {
    const message = `Working out the statistics: ${finished} of ${statistical.length} done`;
    control.onProgress?.({ fraction: reached(finished), message });
  }

  if (statistical.length > 0) report();
  await Promise.all(
    statistical.map(async ({ name, analysis }) => {
      await keep(name, (material) =>
        analysis.kind === 'audit'
          ? tallyAudit([name, analysis], material, dataset.mapping, notes)
          : runTask<typeof statistics>('statistics', { analysis, material }, { signal }),
      );
      finished += 1;
      report();
    }),
  );

  function stageAt(search: number): WorkControl {
    const before = statistical.length + search * PREDICTION_WEIGHT;
    return stageOf(control, reached(before), reached(before + PREDICTION_WEIGHT));
  }
  const models: FittedModel[] = [];
  for (const [place, { name, analysis }] of predictions.entries()) {
    const second = seconds.get(name);
    const sources = second && 'rows' in second ? [dataset, second.rows] : [dataset];
    await keep(name, (material) =>
      tallyPrediction(analysis, material, { ...stageAt(place), sources }, (fit) => {
        models.push({ name, outcome: analysis.outcome, scores: scoresOfFit(fit, frame) });
      }),
    );
  }
  for (const [place, { name, analysis }] of checklists.entries()) {
    await keep(name, (material) =>
      tallyChecklist(
        { analysis, material },
        {
          ...stageAt(predictions.length + place),
          run: inThreads(signal),
          rivals: () => rivalsFor({ analysis, material }, models, signal),
        },
      ),
    );
  }
  return tallies;
}

/** Copying it to a thread would take longer than counting it, or the thread's start would. */
function isQuickToTally({ person, columns }: Frame): boolean {
  return person.length * columns.size <= FEW_VALUES;
}
