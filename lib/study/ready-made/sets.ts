// The usual sets of predictors. A set is known by its members' names, so the study file needs no
// record of it, and a member stays in its set when it is edited.
import type { Concept, Mapping } from '../../dataset/mapping';
import { CRITICAL_CARE_EVENTS } from '../../dataset/presets/critical-care-concepts';
import { CRITICAL_CARE_MEASUREMENTS } from '../../dataset/presets/critical-care-concepts';
import { MEASUREMENTS } from '../../dataset/presets/standard-concepts';
import { SKILLS } from '../../skills/registry';
import type { VariableOffer } from '../forms/column-offers';

export interface PredictorSet {
  title: string;
  /** Those that the dataset can answer. */
  members: VariableOffer[];
}

const VITAL_SIGNS = [
  ...['heart_rate', 'respiratory_rate', 'mean_arterial_pressure', 'systolic_pressure'],
  ...['diastolic_pressure', 'oxygen_saturation', 'temperature'],
];
const BODY = ['weight', 'height', 'body_mass_index'];

const EARLIER_CARE = [
  ...['earlier_admissions', 'earlier_icu_stays', 'earlier_operations'],
  ...['earlier_emergency_visits', 'earlier_outpatient_visits'],
];

/** A site's own measurement is taken for a vital sign if it comes from the chart. */
function isVitalSign({ name, expression }: Concept): boolean {
  if (Object.hasOwn(MEASUREMENTS, name)) return VITAL_SIGNS.includes(name);
  return /^\W*\w*(vital|chart)/i.test(expression);
}

/** Whole scores, without their parts and variants: `sofa`, but not `sofa_liver`. */
function scoreNames(): string[] {
  const scores = SKILLS.filter(({ unit }) => unit === 'points').map(({ name }) => name);
  const whole = scores.filter((name) => !scores.some((other) => name.startsWith(`${other}_`)));
  return [...whole, 'egfr', 'kdigo_stage'];
}

function namesBySet({ concepts }: Mapping): [title: string, names: string[]][] {
  const ofKind = (kind: Concept['kind']) => concepts.filter((concept) => concept.kind === kind);
  const named = (prefix: string, those: Concept[]) => those.map(({ name }) => `${prefix}_${name}`);
  const routine = ofKind('measurement').filter(
    ({ name }) => !BODY.includes(name) && !Object.hasOwn(CRITICAL_CARE_MEASUREMENTS, name),
  );
  const conditions = ofKind('condition').filter(
    ({ name }) => !Object.hasOwn(CRITICAL_CARE_EVENTS, name),
  );
  const charlson = SKILLS.filter(({ name, unit }) => name.startsWith('charlson_') && !unit);
  return [
    ['Demographics', ['age', 'sex', 'race', 'bmi']],
    ['Comorbidities', named('known', conditions)],
    [
      'Recent laboratory values',
      named(
        'last',
        routine.filter((each) => !isVitalSign(each)),
      ),
    ],
    ['Vital signs', named('last', routine.filter(isVitalSign))],
    ['Drugs', named('recent', ofKind('drug'))],
    ['Earlier visits', EARLIER_CARE],
    ['Scores', scoreNames()],
    ['Charlson conditions', charlson.map(({ name }) => name)],
  ];
}

/** Nothing that is known only after the outcome is in a set, and an empty set is left out. */
export function predictorSets(mapping: Mapping, offers: VariableOffer[]): PredictorSet[] {
  const usable = new Map(
    offers.filter((each) => !each.afterOutcome).map((each) => [each.name, each]),
  );
  return namesBySet(mapping)
    .map(([title, names]) => ({ title, members: names.flatMap((name) => usable.get(name) ?? []) }))
    .filter(({ members }) => members.length > 0);
}

export interface VariableGroup {
  /** Undefined for the variables that are in no set. */
  title?: string;
  names: string[];
}

/** A study's variables by set, and then the rest. One variable alone is not yet a set. */
export function groupVariables(names: string[], sets: PredictorSet[]): VariableGroup[] {
  const groups = sets
    .map(({ title, members }) => ({
      title,
      names: names.filter((name) => members.some((member) => member.name === name)),
    }))
    .filter((group) => group.names.length > 1);
  const grouped = new Set(groups.flatMap((group) => group.names));
  const others = names.filter((name) => !grouped.has(name));
  return others.length > 0 ? [...groups, { names: others }] : groups;
}
