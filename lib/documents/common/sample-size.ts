import type { PathSegment } from '@/lib/present/fact-path';
import { formatCount, formatPercent } from '@/lib/present/format';
import { sampleSizeFinding } from '@/lib/present/prediction/readiness';
import { countOfLevel } from '@/lib/present/summary-text';
import { ASSUMED_SHARE_EXPLAINED, supportedParameters } from '@/lib/stats/sample-size';
import { TEST_SHARE } from '@/lib/ml/settings';
import { isWithheld } from '@/lib/study/results';
import type { PredictionAnalysis } from '@/lib/study/spec';
import { PAST, type Draft, type Tense } from '../draft';
import type { Block, Inline } from '../model';
import { blocks, counted, fact, paragraph, prose, sentences } from '../prose';

export interface Frequency {
  path: PathSegment[];
  events: number;
  /** Entries in which the outcome is known. */
  known: number | null;
  knownPath: PathSegment[];
}

/** How often an outcome occurs, from whichever released result says so. */
export function frequencyOf(draft: Draft, outcome: string): Frequency | undefined {
  for (const { path, result } of draft.predictions) {
    if (!('outcome' in result) || result.outcome !== outcome || result.events === null) continue;
    return {
      path: [...path, 'events'],
      events: result.events,
      known: result.entries,
      knownPath: [...path, 'entries'],
    };
  }
  for (const { path, result } of draft.descriptions) {
    const summary = Object.hasOwn(result.variables, outcome)
      ? result.variables[outcome]
      : undefined;
    if (!summary || isWithheld(summary) || summary.type !== 'boolean') continue;
    const events = countOfLevel(summary, 'true');
    if (typeof events !== 'number') continue;
    const place = [...path, 'variables', outcome];
    return {
      path: [...place, 'levels', 'true'],
      events,
      known: summary.n,
      knownPath: [...place, 'n'],
    };
  }
  for (const { path, result } of draft.statistics) {
    const isEveryone = result.entries === draft.sources.results.cohort.entries;
    // An incidence may count several events in one entry.
    if (!('outcome' in result) || result.outcome !== outcome || result.kind === 'incidence')
      continue;
    if (!isEveryone || result.events === null) continue;
    return {
      path: [...path, 'events'],
      events: result.events,
      known: result.entries,
      knownPath: [...path, 'entries'],
    };
  }
  return undefined;
}

/** "14 ICU stays (14.1%)" */
export function occurrences(draft: Draft, { path, events, known }: Frequency): Inline[] {
  if (!known) return draft.amount(path, events);
  const percent = formatPercent(events, known, draft.sources.results.precision);
  return prose`${draft.amount(path, events)} (${fact(path, percent)})`;
}

/** Each patient counts once, since further records of one patient add less than a new patient does. */
function trainingPatients(
  draft: Draft,
  name: string,
): { path: PathSegment[]; count: number } | null {
  const run = draft.predictions.find((each) => each.name === name);
  if (run?.result.training.patients) {
    return { path: [...run.path, 'training', 'patients'], count: run.result.training.patients };
  }
  const { patients } = draft.sources.results.cohort;
  return patients ? { path: ['cohort', 'patients'], count: patients * (1 - TEST_SHARE) } : null;
}

/** A limit that rests on an assumption deserves two significant digits at most. */
export function roundedDown(value: number): number {
  const unit = 10 ** Math.max(0, String(value).length - 2);
  return Math.floor(value / unit) * unit;
}

function adequacy(draft: Draft, name: string, analysis: PredictionAnalysis): Inline[] {
  const run = draft.predictions.find((each) => each.name === name);
  if (run?.result.readiness) {
    const path = [...run.path, 'readiness'];
    const { sentence } = sampleSizeFinding({ path, result: run.result.readiness });
    return sentences(
      draft.predictions.length > 1 && `The following applies to ${draft.title(name)}.`,
      sentence,
    );
  }
  const frequency = frequencyOf(draft, analysis.outcome);
  const training = trainingPatients(draft, name);
  const outcome = draft.quoted(analysis.outcome);
  const total = frequency?.known ?? draft.sources.results.cohort.entries;
  const prevalence = frequency && total ? frequency.events / total : 0;
  if (!training || prevalence <= 0 || prevalence >= 1) {
    return prose`The released figures do not allow the sample to be judged for the outcome ${outcome}.`;
  }

  const supported = supportedParameters(training.count, prevalence);
  const limit = fact(training.path, formatCount(roundedDown(supported)), 'parameters');
  const needed = analysis.predictors.length;
  const predictors = counted(needed, 'candidate predictor');
  const hasCategories = analysis.predictors.some(
    (each) => draft.meaning(each)?.kind === 'category',
  );
  const verdict =
    supported < needed
      ? `With ${predictors}, the sample is too small, and a model is likely to be overfitted.`
      : `The analysis has ${predictors}${hasCategories ? ', but the number of parameters may be much greater, as a categorical predictor takes one for each level beyond the first' : ''}.`;
  return sentences(
    supported === 0
      ? `For the outcome ${outcome}, the sample falls short of these criteria for any model.`
      : prose`For the outcome ${outcome}, the patients available for training support a regression model of about ${limit} ${supported === 1 ? 'parameter' : 'parameters'}.`,
    verdict,
  );
}

export function sampleAdequacy(draft: Draft, tense: Tense): Block[] {
  const planned = draft.plannedPredictions;
  if (planned.length === 0) return [];
  const verdicts = planned.map(([name, analysis]) => adequacy(draft, name, analysis));
  const distinct = new Map(verdicts.map((verdict) => [JSON.stringify(verdict), verdict]));
  return blocks(
    paragraph(
      `The size of the sample ${tense === PAST ? 'was' : 'is'} judged by published criteria for prediction models (Riley et al., 2019), counting each patient once and assuming a Nagelkerke R² of ${ASSUMED_SHARE_EXPLAINED}.`,
      'They set a floor for regression; boosted trees usually need more data.',
      ...distinct.values(),
    ),
  );
}
