// An active-comparator, new-user design: follow-up starts at the first ever use of either drug.
import { z } from 'zod';
import { describeSource, readCodedRows, type Source } from '../codes/source';
import type { Mapping } from '../dataset/mapping';
import { sentenceCase } from '../present/format';
import { shorten } from '../present/shorten';
import { Refusal } from '../refusal';
import { quoteText } from '../study/forms/comparison';
import { MAX_EXPRESSION_LENGTH, studySpecSchema, type StudySpec } from '../study/spec';
import { DEMOGRAPHICS, onRecord } from './parts';
import { binds, named, type Named, type Outline, type Template } from './template';

export const MAX_FOLLOW_UP_DAYS = 3650;
const LONGEST_NAME = 60;

const rows = z.string().max(MAX_EXPRESSION_LENGTH / 4);

/** Each of the three is a concept, or some of a table's codes. */
export const choicesSchema = z.object({
  drug: rows,
  comparator: rows,
  outcome: rows,
  days: z.int().min(1).max(MAX_FOLLOW_UP_DAYS),
  codeLists: studySpecSchema.shape.codeLists,
});
export type Choices = z.output<typeof choicesSchema>;

export const NEW_USERS: Template = {
  name: 'New users of two drugs',
  question: 'How often does an outcome follow the start of one drug, compared with another?',
  needs: [],
};

function sourceOf(
  choices: Choices,
  role: 'drug' | 'comparator' | 'outcome',
  mapping: Mapping,
): Source {
  const source = describeSource(choices[role], mapping, choices.codeLists);
  if (!source) throw new Refusal(`Choose the ${role} from this dataset’s concepts or codes.`);
  return { ...source, label: shorten(source.label, LONGEST_NAME) };
}

/** Without the lists of picks that were made and then changed. */
function listsUsed({ drug, comparator, outcome, codeLists = {} }: Choices, mapping: Mapping) {
  const names = [drug, comparator, outcome].map(
    (each) => readCodedRows(each, mapping, codeLists)?.codes,
  );
  const used = Object.entries(codeLists).filter(([name]) => names.includes(name));
  return used.length > 0 ? Object.fromEntries(used) : undefined;
}

/** Follow-up ends at the outcome, at death, or when the patient is no longer observed. */
function endingsOf({ expression }: Source, days: number, mapping: Mapping): Named[] {
  const upTo = (until = '') => `${expression}.time_to_event(within: ${days}d${until}).days`;
  // Elsewhere a record ends at the last visit, and censoring there would drop those who stayed well.
  // An unknown end censors nobody: leaving out only those without the outcome would inflate its risk.
  const lastSeen = binds(mapping, 'observed_period')
    ? `coalesce(${upTo(', until: record_end')}, ${days})`
    : upTo();
  const followed = (ended: string) =>
    named(
      'days_followed',
      'Days of follow-up',
      ended === upTo() ? ended : `if(had_outcome, ${upTo()}, ${ended})`,
    );
  if (!binds(mapping, 'death_date')) return [followed(lastSeen)];
  return [
    named(
      'died_first',
      'Died without the outcome',
      `not had_outcome and not missing(death_date) and death_date <= index + ${days}d`,
    ),
    // A death with no time of day may seem to precede a start on the same day.
    followed(`if(died_first, max(0, days(death_date - index)), ${lastSeen})`),
  ];
}

function analysesOf(covariates: string[], days: number, competes: boolean): StudySpec['analyses'] {
  const timed = { outcome: 'had_outcome', time: 'days_followed', timeUnit: 'days' } as const;
  return {
    comparison: { kind: 'effect', exposure: 'started_drug', ...timed, horizon: days, covariates },
    over_time: {
      kind: 'survival',
      ...timed,
      by: 'drug_started',
      ...(competes && { competing: 'died_first' }),
    },
  };
}

export function newUsersOutline(mapping: Mapping, choices: Choices): Outline {
  const drug = sourceOf(choices, 'drug', mapping);
  const comparator = sourceOf(choices, 'comparator', mapping);
  const outcome = sourceOf(choices, 'outcome', mapping);
  if (drug.label.toLowerCase() === comparator.label.toLowerCase()) {
    throw new Refusal('The drug and its comparator are the same. Choose two different drugs.');
  }
  const started = ({ expression }: Source) => `${expression}.before().exists()`;
  const level = ({ label }: Source) => quoteText(sentenceCase(label));
  const within = `within ${choices.days} ${choices.days === 1 ? 'day' : 'days'}`;
  const either = `${drug.label} or ${comparator.label}`;
  // Nearly everyone has had an earlier visit or test, so only other events count as present already.
  const mustBeNew = outcome.kind !== 'encounter' && outcome.kind !== 'measurement';
  const seesDeaths = binds(mapping, 'death_date');
  const topic = `How often is ${outcome.label} recorded ${within} of starting ${drug.label}, compared with ${comparator.label}?`;

  return {
    title: `${sentenceCase(outcome.label)} in new users of ${either}`,
    topic,
    cohort: {
      entry: `${drug.expression}.union(${comparator.expression}).first()`,
      index: 'entry.time',
    },
    criteria: [
      { label: 'Started both at once', exclude: `${started(drug)} and ${started(comparator)}` },
      ...(mustBeNew ? [{ label: `Earlier ${outcome.label}`, exclude: started(outcome) }] : []),
    ],
    variables: [
      // A start that was recorded late is unknown at the index, and must not pass for the other drug.
      named(
        'drug_started',
        'Drug started',
        `if(${started(drug)}, ${level(drug)}, if(${started(comparator)}, ${level(comparator)}, null))`,
      ),
      ...DEMOGRAPHICS,
      ...onRecord('diabetes', 'hypertension', 'heart_failure', 'chronic_kidney_disease'),
    ],
    outcome: named(
      'had_outcome',
      `${sentenceCase(outcome.label)} ${within}`,
      `${outcome.expression}.after(${choices.days}d).exists()`,
    ),
    groupedBy: 'drug_started',
    exposure: named(
      'started_drug',
      `Starting ${drug.label} rather than ${comparator.label}`,
      `drug_started == ${level(drug)}`,
    ),
    endings: endingsOf(outcome, choices.days, mapping),
    analyses: (covariates) => analysesOf(covariates, choices.days, seesDeaths),
    codeLists: listsUsed(choices, mapping),
    answers: {
      population: `Patients who start ${either} for the first time`,
      outcome: `${sentenceCase(outcome.label)} ${within}`,
      timing: 'At the start of treatment',
      purpose: 'Inform the choice between the two drugs',
    },
    sections: {
      background:
        'Patients who are already on a drug are those who have tolerated it. Following new users of two drugs from their first dose avoids that, and compares people for whom treatment was thought necessary.',
      question: topic,
      population: `Patients at their first recorded ${either}, unless they started both at once${mustBeNew ? ` or already had ${outcome.label} on record` : ''}. Each stays in the group of the drug that they started.`,
      outcome: `Any ${outcome.label} ${within} after the start.`,
      analysis: `The two groups are described side by side. They are then weighted by a propensity score, so that they are alike in what was recorded at the start, and their risks and hazards are compared. Unadjusted curves show when the outcome happened${seesDeaths ? ', with death as a competing event' : ''}.`,
      limitations: `The groups were not randomised, and only a few general characteristics are weighted for, so a difference may reflect why each drug was chosen. Use before the record began is not seen, and stopping or switching is ignored.${binds(mapping, 'observed_period') ? '' : ' A patient who leaves before the end of follow-up counts as free of the outcome.'}`,
    },
  };
}
