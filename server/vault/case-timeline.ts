// One entry's replay, and the rows behind it. Only case review's guard may hand them on.
import { nearest } from '@/lib/audit/case-view';
import { placesIn } from '@/lib/audit/cases';
import { Chart } from '@/lib/audit/chart';
import { rowsBehind } from '@/lib/audit/cited';
import { Refusal } from '@/lib/refusal';
import { programFor } from '@/lib/study/cohort/program';
import { runCohort } from '@/lib/study/cohort/run';
import type { FrameRequest } from '@/lib/study/frame';
import type { SurveillanceAnalysis } from '@/lib/study/kinds/surveillance';
import { isReplayable, PRESENT, STATE_NAMES } from '@/lib/study/cohort/replay';
import { resolveCohort } from '@/lib/study/resolve';
import { replayOf } from '@/lib/study/roles';
import type { StudySpec } from '@/lib/study/spec';
import { findingsOf } from '@/lib/surveillance/findings';
import { checkpointMinutes } from '@/lib/surveillance/schedule';
import type { Evidence, Timeline } from '@/lib/surveillance/timeline';
import { nameCases } from './audits/docket';
import { extractFrame, type StampedDataset } from './cohort/extract';
import { rowReader } from './cohort/read-rows';

const MOST_ROWS = 100;
const KEY = 'timeline';

export interface Watch {
  dataset: StampedDataset;
  spec: StudySpec;
  studyId: string;
  analysis: SurveillanceAnalysis;
}

type NamedCase = Awaited<ReturnType<typeof nameCases>>[number];

function replaying(analysis: SurveillanceAnalysis, names: string[]): FrameRequest {
  const replays = new Map([[KEY, { ...replayOf(analysis), names }]]);
  return { names: [], outcomes: [], indexTimes: true, replays };
}

function refuseOthers(analysis: SurveillanceAnalysis, finding: string): void {
  if (findingsOf(analysis).includes(finding)) return;
  throw new Refusal('The analysis has no such finding. Choose one of its own.', 'notFound');
}

/** Those that ever had `finding`, or all. By id, which is a keyed hash, so the order tells nothing. */
export async function listCases(watch: Watch, finding: string | null): Promise<NamedCase[]> {
  const { dataset, spec, studyId, analysis } = watch;
  if (finding !== null) refuseOthers(analysis, finding);
  const frame = await extractFrame(dataset, spec, replaying(analysis, finding ? [finding] : []));
  const cells = finding === null ? undefined : frame.replays!.get(KEY)!.get(finding);
  const { length } = checkpointMinutes(analysis);
  const hadIt = (entry: number) =>
    cells?.subarray(entry * length, (entry + 1) * length).includes(PRESENT);
  return (await nameCases(frame, studyId))
    .filter((_, entry) => finding === null || hadIt(entry))
    .sort((a, b) => a.id.localeCompare(b.id));
}

export async function timelineOf(
  { dataset, spec, analysis }: Watch,
  one: NamedCase,
): Promise<Timeline> {
  const { names, minutes } = replayOf(analysis);
  const program = programFor(spec, dataset.mapping, replaying(analysis, names));
  const alone = { ...rowReader(dataset), people: async () => [one.personId] };
  const frame = await runCohort(program, alone);
  const entry = placesIn(frame).findIndex(({ ordinal }) => ordinal === one.ordinal);
  if (entry < 0) throw new Error('A case is not among its patient’s entries.');

  function statesOf(name: string) {
    const cells = frame.replays!.get(KEY)!.get(name);
    const own = cells?.subarray(entry * minutes.length, (entry + 1) * minutes.length);
    return own && Array.from(own, (cell) => STATE_NAMES[cell]!);
  }
  const condition = analysis.while === undefined ? undefined : statesOf(analysis.while);
  return {
    caseId: one.id,
    hours: minutes.map((minute) => minute / 60),
    isCounted: minutes.map((_, place) => !condition || condition[place] === 'present'),
    findings: findingsOf(analysis).flatMap((name) => {
      const states = statesOf(name);
      return states ? { name, states } : [];
    }),
  };
}

export async function evidenceOf(
  { dataset, spec, analysis }: Watch,
  one: NamedCase,
  { finding, checkpoint }: { finding: string; checkpoint: number },
): Promise<Evidence> {
  refuseOthers(analysis, finding);
  const study = resolveCohort(spec, dataset.mapping);
  const term = study.lookUp(finding, false);
  const minutes = checkpointMinutes(analysis)[checkpoint];
  if (!isReplayable(term) || minutes === undefined) {
    throw new Refusal('The timeline has no such cell. Reload it.', 'notFound');
  }
  const index = one.index === null ? null : one.index + minutes * 60_000;
  const chart = new Chart(rowReader(dataset), study, { ...one, index });
  const sets = rowsBehind(term, true);
  const { rows, omitted } = nearest(sets.length > 0 ? await chart.rows(sets) : [], MOST_ROWS);
  const fromIndex = (hours: number) => hours + minutes / 60;
  return {
    omitted,
    rows: rows.map(({ hours, endHours, ...row }) => ({
      ...row,
      hours: hours === null ? null : fromIndex(hours),
      ...(endHours !== undefined && { endHours: fromIndex(endHours) }),
    })),
  };
}
