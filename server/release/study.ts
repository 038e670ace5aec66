import type { Policy } from '@/lib/disclosure/policy';
import { discloseStudy, isPermitted } from '@/lib/disclosure/study';
import type { StudyTally } from '@/lib/disclosure/tally';
import type { WorkControl } from '@/lib/progress';
import {
  checkCohort,
  checkStudy,
  criterionLabel,
  entryLabel,
  withColumnLabels,
} from '@/lib/study/check/check';
import { keepLabel, keepOf } from '@/lib/study/cohort/keep';
import type { StudyReading } from '@/lib/study/reading';
import { studyResultsSchema, type StudyResults } from '@/lib/study/results';
import { outcomeNames } from '@/lib/study/scope';
import type { StudySpec } from '@/lib/study/spec';
import { tallyStudy } from '../vault/summaries/study';
import { withAdvice } from './advice-findings';
import { auditState } from './audits';
import { readOrRefuse, withAnalyses } from './checked';
import { checkDailyLimit } from './daily-limit';
import { checkUnchanged, loadDataset, readSteadily } from './dataset';
import { meaningOf, studyKey } from './key';
import { enter, enterFailure, findAnswer, type StudyKind } from './ledger';
import { decidePolicy } from './policy';
import type { Receipt, Request } from './request';
import { withStandings } from './standings';
import { withTestLooks } from './test-looks';
import { decideValidations, enterValidations, readingSeconds, validationKeys } from './validation';

export type { Receipt, Request };

/** The cohort and its `describe` analyses, for live counts. Other analyses are not even checked. */
export function releasePreview(request: Request, control: WorkControl = {}): Promise<Receipt> {
  const asked = withAnalyses(request.spec, (analysis) => analysis.kind === 'describe');
  return release('preview', request, asked, control);
}

/** Every analysis. Those that need an approval which the study lacks come back withheld. */
export function releaseRun(request: Request, control: WorkControl = {}): Promise<Receipt> {
  return release('run', request, request.spec, control);
}

/** `asked` is the request's spec with only the analyses that are to be answered. */
async function release(
  kind: StudyKind,
  request: Request,
  asked: StudySpec,
  control: WorkControl,
): Promise<Receipt> {
  const { datasetVersionId, studyId, userId, spec } = request;
  const dataset = await loadDataset(datasetVersionId);
  const policy = await decidePolicy(dataset, request);
  const permitted = withAnalyses(asked, (analysis) => isPermitted(analysis, policy));
  const validations = await decideValidations(request, dataset, permitted);
  const audits = await auditState(studyId, permitted);
  const question = {
    spec: meaningOf(asked),
    access: policy.access,
    // An analysis that was left out still makes its outcome one that may not be compared.
    outcomes: [...outcomeNames(spec)],
    validations: validationKeys(validations),
    audits,
  };
  const key = studyKey(dataset, asked, question);
  if (policy.access === 'exploring') await checkDailyLimit(userId, key);

  const isCountsAlone = kind === 'preview' && Object.keys(spec.analyses).length === 0;
  const check = isCountsAlone ? checkCohort : checkStudy;
  const reading = readOrRefuse(asked, dataset.stored.mapping, check);
  const entry = { datasetVersionId, studyId, userId, key, request: spec };
  const earlier = await findAnswer(key);
  const answered =
    earlier ??
    (await readSteadily(dataset, async (stored) => {
      const source = {
        ...(stored.attachment && { readAt: new Date().toISOString() }),
        ...(stored.optOuts && { optOutsApplied: true }),
      };
      // A run is not edited, so it caches nothing, and reads rows only for the people who are left.
      const rows = kind === 'run' ? { ...stored, stamp: undefined } : stored;
      const tally = await readingSeconds(validations, (seconds) =>
        withStandings(entry, policy, control, (watched) =>
          tallyStudy(rows, permitted, policy, watched, seconds, audits?.mark),
        ),
      );
      return studyResultsSchema.parse({
        ...answer(tally, { spec, asked, reading }, policy),
        ...source,
      });
    }).catch(async (error: unknown) => {
      if (policy.access === 'exploring' && !control.signal?.aborted)
        await enterFailure(entry, error);
      throw error;
    }));
  const advised = await withAdvice(answered, { kind, dataset, policy, spec }, control);
  const results = await withTestLooks(advised, request);
  control.signal?.throwIfAborted();
  // `readSteadily` has only just looked, unless the answer was kept or advice was added.
  if (earlier || kind === 'run') await checkUnchanged(dataset);
  await enterValidations(validations, request, results);
  const { precision } = results;
  // Again, since queries that were sent together all passed the first check.
  const { id, result } = await enter(
    { ...entry, kind, precision, result: results },
    policy.access === 'exploring' ? (store) => checkDailyLimit(userId, key, store) : undefined,
  );
  return { id, results: result };
}

function answer(
  tally: StudyTally,
  { spec, asked, reading }: { spec: StudySpec; asked: StudySpec; reading: StudyReading },
  policy: Policy,
): StudyResults {
  const keep = keepOf(asked);
  const stepLabels = [
    entryLabel(reading),
    ...asked.cohort.criteria.map((_, position) => criterionLabel(asked, reading, position)),
    ...(keep ? [keepLabel(keep, reading.noun)] : []),
  ];
  const question = {
    spec: withColumnLabels(spec, reading),
    meanings: reading.names,
    analyses: asked.analyses,
    stepLabels,
  };
  return discloseStudy(tally, question, policy);
}
