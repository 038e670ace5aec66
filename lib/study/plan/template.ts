import { isFlat } from '../../dataset/mapping';
import { shorten } from '../../present/shorten';
import { LAYOUT_NAMES, type DatasetProfile } from '../../dataset/profile';
import { Refusal } from '../../refusal';
import { PLAN_SECTION_IDS, type Plan, type PlanQuestion } from './plan';

const MAX_TOPIC_LENGTH = 2000;
const MAX_TITLE_LENGTH = 200;

/** What every plan has to settle. A question with one of these ids feeds `draftPlanSections`. */
export const QUESTION_IDS = ['population', 'outcome', 'timing', 'predictors', 'purpose'] as const;
type QuestionId = (typeof QUESTION_IDS)[number];

const QUESTIONS: Record<QuestionId, Pick<PlanQuestion, 'question' | 'suggestions'>> = {
  population: {
    question: 'Which patients should the study include?',
    suggestions: [
      'Adults admitted to hospital',
      'Adults discharged alive from hospital',
      'Adults admitted to intensive care',
      'Adults discharged alive from intensive care',
    ],
  },
  outcome: {
    question: 'What is the outcome, and over what period?',
    suggestions: [
      'Readmission to hospital within 30 days',
      'Readmission to intensive care within 30 days',
      'Death in hospital',
      'Death within 30 days',
    ],
  },
  timing: {
    question: 'At what moment would the prediction be made?',
    suggestions: ['On admission', '24 hours after admission', 'At discharge'],
  },
  predictors: {
    question: 'What is known at that moment that might predict the outcome?',
    suggestions: [
      'Age, sex and earlier diagnoses',
      'Age, sex, vital signs and laboratory results',
      'Age, sex, earlier stays, diagnoses, laboratory results and medicines',
    ],
  },
  purpose: {
    question: 'What would you do with the answer?',
    suggestions: [
      'Choose patients for closer follow-up',
      'Support decisions about discharge',
      'Plan beds and staffing',
      'Decide whether a prospective study is worthwhile',
    ],
  },
};

export function emptySections(): Plan['sections'] {
  return Object.fromEntries(PLAN_SECTION_IDS.map((id) => [id, ''])) as Plan['sections'];
}

/** A plan for any topic: the topic as a title, and the questions that every study must answer. */
export function startPlan(topic: string): Plan {
  return {
    formatVersion: 1,
    topic: checkedTopic(topic),
    title: titleFrom(topic),
    questions: QUESTION_IDS.map((id) => ({ id, ...structuredClone(QUESTIONS[id]), answer: '' })),
    sections: emptySections(),
  };
}

export function checkedTopic(topic: string): string {
  const trimmed = topic.trim();
  if (!trimmed) throw new Refusal('Say in a sentence what you would like to study.');
  if (trimmed.length > MAX_TOPIC_LENGTH) {
    throw new Refusal(`Shorten the topic to ${MAX_TOPIC_LENGTH} characters or fewer.`, 'limit');
  }
  return trimmed;
}

const PREAMBLE =
  /^(?:I|we)(?: want| would like|['’]d like| aim| plan) to (?:study|investigate|explore|examine|look at) (?=\S)/i;

// A capital and a word of its own must follow, so that "E. coli" and "vs. placebo" stay whole.
const SENTENCE_BREAK = /(?<=[\p{L}\d]{3}[.?!]) (?=\p{Lu})/u;

function titleFrom(topic: string): string {
  const [first = ''] = oneLine(topic).split(SENTENCE_BREAK);
  const title = upperFirst(withoutFullStop(first.replace(PREAMBLE, ''))) || 'Untitled study';
  if (title.length <= MAX_TITLE_LENGTH) return title;
  return shorten(title, MAX_TITLE_LENGTH).replace(/ \S*$/, '…');
}

/** Puts the answers into sentences. A section stays empty when the answers say nothing for it. */
export function draftPlanSections(plan: Plan, dataset: DatasetProfile): Plan['sections'] {
  const answers = answersOf(plan);
  const { population, outcome, timing, predictors, purpose } = answers;
  return {
    background: framed(purpose, (phrase) => `The findings have a practical aim: ${phrase}.`),
    question: researchQuestion(plan, answers),
    design: design(dataset),
    population: framed(population, (phrase) => `The study includes ${phrase}.`),
    outcome: framed(outcome, (phrase) => `The outcome is ${phrase}.`),
    predictors: paragraph(
      framed(predictors, (phrase) => `The candidate predictors are ${phrase}.`),
      framed(timing, (phrase) => `The prediction is made ${asMoment(phrase)}.`),
      timing && 'Only what was known by that moment may be used as a predictor.',
    ),
    analysis: paragraph(
      'The cohort is described in a table of its characteristics.',
      outcome && PREDICTION_METHOD,
    ),
    limitations: limitations(dataset),
  };
}

const PREDICTION_METHOD = paragraph(
  'Patients are split into a training set and a test set, so that nobody is in both.',
  'Logistic regression and gradient boosting are compared by cross-validation in the training set.',
  'The best model is then assessed in the test set, for discrimination (AUROC, with a 95% confidence interval) and calibration.',
);

/** The drafts above that suit only a prediction, each with what suits any other study. */
const PREDICTION_WORDING: [string | RegExp, string][] = [
  [PREDICTION_METHOD, ''],
  [
    /Among ([^?]+?), how well can ([^?]+?) be predicted(?: from what is known [^?]+)?\?/,
    'The study concerns $2 among $1.',
  ],
  ['The candidate predictors are ', 'The variables are '],
  ['The prediction is made ', 'Variables are taken '],
  [' may be used as a predictor.', ' may be used.'],
  ['every predictor came before', 'every variable came before'],
  [', and a model needs validation in other patients before it is used in care.', '.'],
];

/** A plan is drafted before its analyses are chosen. Whatever its author wrote stays as it is. */
export function withoutPrediction(section: string): string {
  return PREDICTION_WORDING.reduce((text, [draft, other]) => text.replace(draft, other), section);
}

type Answers = Record<QuestionId, string>;

function answersOf(plan: Plan): Answers {
  const answerTo = (id: QuestionId) =>
    oneLine(plan.questions.find((question) => question.id === id)?.answer ?? '');
  return Object.fromEntries(QUESTION_IDS.map((id) => [id, answerTo(id)])) as Answers;
}

/** The author's answer, fit to stand inside a sentence. Undefined if it is empty, or is prose. */
export function phraseOf(plan: Plan | null, id: QuestionId): string | undefined {
  const answer = plan ? answersOf(plan)[id] : '';
  return isPhrase(answer) ? asPhrase(answer) : undefined;
}

/** "at discharge" */
export function timingOf(plan: Plan | null): string | undefined {
  const timing = phraseOf(plan, 'timing');
  return timing && asMoment(timing);
}

function researchQuestion(plan: Plan, { population, outcome, timing }: Answers): string {
  if (!isPhrase(population) || !isPhrase(outcome)) return asSentence(oneLine(plan.topic));
  const when = isPhrase(timing) ? ` from what is known ${asMoment(asPhrase(timing))}` : '';
  return `Among ${asPhrase(population)}, how well can ${asPhrase(outcome)} be predicted${when}?`;
}

function design({ name, layout, synthetic }: DatasetProfile): string {
  const source = isFlat(layout) ? '' : `, which is in the ${LAYOUT_NAMES[layout]} layout`;
  return paragraph(
    `This is a retrospective cohort study of existing records in the dataset “${name}”${source}.`,
    synthetic ? 'The records are synthetic.' : 'No patient is contacted and no care is changed.',
  );
}

function limitations({ synthetic, layout }: DatasetProfile): string {
  return paragraph(
    synthetic && 'The data are synthetic, so the findings say nothing about real patients.',
    'The study relies on existing records, in which values may be missing or miscoded, and events that were not recorded are not seen.',
    isFlat(layout) &&
      'The data do not say when each value became known, so the investigators must make sure that every predictor came before the outcome.',
    'An association does not show cause, and a model needs validation in other patients before it is used in care.',
  );
}

/** A phrase goes into the frame. An answer that is already prose stands as it was written. */
function framed(answer: string, frame: (phrase: string) => string): string {
  return isPhrase(answer) ? frame(asPhrase(answer)) : asSentence(answer);
}

const PRONOUN_OPENING = /^(?:I|we|it|they|there|this|not sure)\b/i;
const RELATIVE_CLAUSE = /\b(?:who|whose|whom|that|which|when|where|if|once)\b.*/i;
const MAIN_VERB = /\b(?:is|are|was|were|will|would|should|must)\b/i;

function isPhrase(answer: string): boolean {
  if (!withoutFullStop(answer) || SENTENCE_BREAK.test(answer) || /[?!]$/.test(answer)) return false;
  return !PRONOUN_OPENING.test(answer) && !MAIN_VERB.test(answer.replace(RELATIVE_CLAUSE, ''));
}

/** Leaves the capital of "ICU", "HbA1c" and "Crohn's" alone. */
function asPhrase(answer: string): string {
  return withoutFullStop(answer).replace(/^(?:A(?= )|\p{Lu}\p{Ll}+(?=[ ,/-]|$))/u, (word) =>
    word.toLowerCase(),
  );
}

function asMoment(phrase: string): string {
  const hasPreposition = /^(?:at|on|in|upon|within|during|when|once)\b|\b(?:after|before|into)\b/i;
  return hasPreposition.test(phrase) ? phrase : `at ${phrase}`;
}

function asSentence(text: string): string {
  if (!withoutFullStop(text)) return '';
  return upperFirst(/[.?!]$/.test(text) ? text : `${text}.`);
}

/** Leaves "eGFR" and "pH" alone. */
function upperFirst(text: string): string {
  return text.replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase());
}

function withoutFullStop(text: string): string {
  return text.replace(/[. ]+$/, '');
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

function paragraph(...sentences: (string | false)[]): string {
  return sentences.filter(Boolean).join(' ');
}
