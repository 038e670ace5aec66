import { present, prose, sentences } from '../../documents/prose';
import type { Inline } from '../../documents/model';
import { MODEL_NAMES, type AnyPredictionResult, type Candidate } from '../../study/results';
import type { PathSegment } from '../fact-path';
import { formatCount, formatEstimate, formatPercent, sentenceCase } from '../format';
import {
  AUROC_NOTE,
  citing,
  estimateCell,
  tableOf,
  type Cite,
  type Finding,
  type Subject,
} from './finding';

export const TOP_CANDIDATES = 10;

type Sizes = AnyPredictionResult['training'];

export function modelName({ kind }: AnyPredictionResult, model: Candidate['model']): string {
  return kind === 'numberPrediction' && model === 'logistic'
    ? 'Linear regression'
    : MODEL_NAMES[model];
}

function amount(cite: Cite, field: string, count: number | null, one: string, many = `${one}s`) {
  if (count === null) return prose`${cite('a hidden number', field)} of ${many}`;
  return prose`${cite(formatCount(count), field)} ${count === 1 ? one : many}`;
}

/** "99 ICU stays from 80 patients, with 14 outcome events" */
export function sizeInWords(subject: Subject, sizes: Sizes, ...place: PathSegment[]): Inline[] {
  const cite = citing(subject, ...place);
  const { noun, result } = subject;
  const hasPatients = noun.many !== 'patients' && sizes.patients !== null;
  return prose`${amount(cite, 'entries', sizes.entries, noun.one, noun.many)}${
    hasPatients ? prose` from ${amount(cite, 'patients', sizes.patients, 'patient')}` : ''
  }${
    result.kind === 'prediction'
      ? prose`, with ${amount(cite, 'events', sizes.events, 'outcome event')}`
      : ''
  }`;
}

function design(subject: Subject): Inline[] {
  const { result } = subject;
  const { kind = 'patient', outerFolds, repeats } = result.validation ?? {};
  if (kind === 'nested') {
    const cite = citing(subject, 'validation');
    const few = result.kind === 'prediction' ? 'events' : 'patients';
    return sentences(
      prose`The analysis used ${sizeInWords(subject, result)}.`,
      prose`These were too few ${few} for a test set to mean anything, so performance was estimated by nested cross-validation: the whole search was run again in each of ${cite(formatCount(outerFolds ?? null), 'outerFolds')} outer folds of patients, ${cite(formatCount(repeats ?? null), 'repeats')} times over.`,
    );
  }
  return sentences(
    prose`The training set held ${sizeInWords(subject, result.training, 'training')}.`,
    prose`The test set held ${sizeInWords(subject, result.best.test, 'best', 'test')}.`,
    kind === 'time'
      ? 'Its patients were the last to enter the cohort.'
      : 'Its patients were set aside at random.',
  );
}

function looks(subject: Subject): Inline[] | false {
  const { testLooks, validation } = subject.result;
  if (testLooks === undefined) return false;
  const what = validation?.kind === 'nested' ? 'These patients have' : 'The test set has';
  const cite = citing(subject);
  if (testLooks <= 1) {
    return prose`${what} been used to test ${cite('one', 'testLooks')} model for this outcome.`;
  }
  return prose`${what} now been used to test ${cite(formatCount(testLooks), 'testLooks')} different models for this outcome; if this one was preferred for its results, they are optimistic.`;
}

export function validationFinding(subject: Subject): Finding {
  const { result, noun } = subject;
  const isBinary = result.kind === 'prediction';
  const hasPatients = noun.many !== 'patients';
  const row = (name: string, sizes: Sizes, ...place: PathSegment[]) => {
    const cite = citing(subject, ...place);
    return present([
      name,
      cite(formatCount(sizes.entries), 'entries'),
      hasPatients && cite(formatCount(sizes.patients), 'patients'),
      isBinary && cite(formatCount(sizes.events), 'events'),
      isBinary && cite(formatPercent(sizes.events, sizes.entries), 'events'),
    ]);
  };
  const isSplit = result.validation?.kind !== 'nested';
  return {
    title: isSplit ? `Split by ${result.validation?.kind ?? 'patient'}` : 'Nested cross-validation',
    sentence: sentences(design(subject), looks(subject)),
    table: tableOf({
      caption: 'Who the model was trained and tested on',
      words: ['Set'],
      figures: present([
        sentenceCase(noun.many),
        hasPatients && 'Patients',
        isBinary && 'Events',
        isBinary && 'Event rate',
      ]),
      rows: present([
        isSplit && row('Training', result.training, 'training'),
        isSplit && row('Test', result.best.test, 'best', 'test'),
        row('All', result),
      ]),
    }),
  };
}

function budgetOf(subject: Subject): Inline[] | false {
  const { budget } = subject.result;
  if (!budget) return false;
  const cite = citing(subject, 'budget');
  const dropped =
    budget.dropped > 0
      ? prose`, and gave up ${cite(formatCount(budget.dropped), 'dropped')} of them early`
      : '';
  return prose`The search tried ${amount(cite, 'candidates', budget.candidates, 'candidate')} on ${amount(cite, 'featureSets', budget.featureSets, 'set')} of predictors, in ${amount(cite, 'fits', budget.fits, 'fit')}${dropped}.`;
}

export function leaderboardFinding(subject: Subject): Finding {
  const { result } = subject;
  const isBinary = result.kind === 'prediction';
  const [measure, field] = isBinary ? ['AUROC', 'auroc'] : ['R²', 'r2'];
  const scoreOf = ({ cv }: AnyPredictionResult['leaderboard'][number]) =>
    'auroc' in cv ? cv.auroc : cv.r2;
  const best = citing(subject, 'best');
  const shown = result.leaderboard.slice(0, TOP_CANDIDATES);
  return {
    title: 'Leaderboard',
    sentence: sentences(
      budgetOf(subject),
      prose`In cross-validation, ${best(modelName(result, result.best.model).toLowerCase(), 'model')} ranked first, with an ${measure} of ${best(formatEstimate(scoreOf(result.best)), 'cv', field)}, and was selected.`,
      result.isRecalibrated && 'Its predictions were recalibrated inside the folds.',
    ),
    table: tableOf({
      caption: `Candidate models for “${subject.label(result.outcome)}”, ranked by cross-validation`,
      words: ['Model', 'Settings', 'Predictors'],
      figures: [`${measure} (95% CI)`],
      rows: shown.map((candidate, place) => {
        const cite = citing(subject, 'leaderboard', place);
        const { model, settings, features, featureSet, isDropped } = candidate;
        return [
          cite(modelName(result, model), 'model'),
          cite(sentenceCase(settings), 'settings'),
          cite(`${features.length}${featureSet ? ` (${featureSet})` : ''}`, 'features'),
          cite(`${estimateCell(scoreOf(candidate))}${isDropped ? '*' : ''}`, 'cv', field),
        ];
      }),
      note: present([
        'These figures were used to choose the model, so the first may be optimistic.',
        shown.some(({ isDropped }) => isDropped) && '*Given up before the last fold.',
        `${isBinary ? `${AUROC_NOTE}; ` : ''}CI, confidence interval.`,
      ]).join(' '),
    }),
  };
}
