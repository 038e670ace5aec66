// A new analysis starts from the clinician's question, filled in from what the study already has.
import { DEFAULT_RULES } from '../../checklist/settings';
import { IN_INTENSIVE_CARE } from '../../surveillance/findings';
import type { NameChoice } from './choices';
import { timeFor } from '../follow-up';
import { namesIn } from '../roles';
import type { Analysis, StudySpec } from '../spec';

export type Kind = Analysis['kind'];

export const QUESTIONS: Record<Kind, { question: string; method: string }> = {
  prediction: {
    question: 'Predict an outcome',
    method: 'Models compete, and the winner is tested on patients that it has never seen.',
  },
  checklist: {
    question: 'Make a bedside checklist',
    method: 'A card of a few yes/no rules, worth one point each, that you can edit and print.',
  },
  association: {
    question: 'Which factors go with the outcome?',
    method: 'Logistic, linear or Cox regression, with a forest plot.',
  },
  effect: {
    question: 'Did a treatment make a difference?',
    method: 'Like is compared with like, by propensity weighting or matching.',
  },
  survival: {
    question: 'How long until it happens?',
    method: 'Kaplan-Meier curves, or cumulative incidence when another event competes.',
  },
  incidence: {
    question: 'How often does it happen?',
    method: 'Events for each person-year, and rate ratios between groups.',
  },
  accuracy: {
    question: 'How good is a test?',
    method: 'Sensitivity, specificity and predictive values, against a reference standard.',
  },
  surveillance: {
    question: 'How do patients change, hour by hour?',
    method: 'Surveillance: each ICU stay is replayed, seeing only what was known at the time.',
  },
  audit: {
    question: 'Did care meet a standard?',
    method: 'A chart audit: each case is Yes, No, lacking data or medically ambiguous.',
  },
  describe: {
    question: 'Who are the patients?',
    method: 'A table of their characteristics, by group or before and after.',
  },
};

/** Stands in a new analysis for a name that only the clinician can choose. */
export const UNCHOSEN = '';

export function isFilledIn(analysis: Analysis): boolean {
  if (analysis.kind === 'audit' && analysis.audit === UNCHOSEN) return false;
  return !namesIn(analysis).includes(UNCHOSEN);
}

/** A regression on many more than this is a choice, and not a default. */
const MOST_TERMS = 12;

function sole(names: string[]): string {
  return names.length === 1 ? names[0]! : UNCHOSEN;
}

/** A treatment, a test or a time is guessed only where the study leaves no doubt. */
export function starter(kind: Kind, spec: StudySpec, choices: NameChoice[]): Analysis {
  const named = (isWanted: (choice: NameChoice) => boolean) =>
    choices.filter(isWanted).map(({ name }) => name);
  const outcomes = (wanted: NameChoice['kind']) =>
    named((each) => each.role === 'outcome' && each.kind === wanted);
  const variables = named(({ role, mayExplain }) => role === 'variable' && mayExplain);
  const yesOrNo = named(({ name, kind }) => kind === 'boolean' && variables.includes(name));

  const events = outcomes('boolean');
  const followed = events.find((name) => timeFor(spec, name)) ?? events[0] ?? UNCHOSEN;
  const time = timeFor(spec, followed);
  const outcome = events[0] ?? outcomes('number')[0] ?? UNCHOSEN;

  switch (kind) {
    case 'describe':
      return { kind, variables: named(({ role }) => role !== 'column') };
    case 'prediction':
      return { kind, outcome, predictors: variables, effort: 'standard' };
    case 'checklist':
      return {
        kind,
        outcome: events[0] ?? UNCHOSEN,
        predictors: variables,
        maxRules: DEFAULT_RULES,
      };
    case 'association': {
      const terms = variables.length <= MOST_TERMS ? variables : [];
      if (time) return { kind, model: 'cox', outcome: followed, time, terms };
      const model = outcomes('number').includes(outcome) ? 'linear' : 'logistic';
      return { kind, model, outcome, terms };
    }
    case 'effect': {
      const exposure = sole(yesOrNo);
      const covariates = variables.filter((name) => name !== exposure);
      return { kind, exposure, outcome: followed, ...(time && { time }), covariates };
    }
    case 'survival':
    case 'incidence':
      return { kind, outcome: followed, time: time ?? UNCHOSEN };
    case 'audit':
      return { kind, audit: UNCHOSEN };
    case 'accuracy':
      return { kind, test: sole(variables), outcome: events[0] ?? UNCHOSEN };
    case 'surveillance':
      return {
        kind,
        ...(/^icu_?stay/i.test(spec.cohort.entry ?? '') && { while: IN_INTENSIVE_CARE }),
      };
  }
}
