// Written over concepts and roles alone. Whatever a dataset cannot answer, the checker weeds out.
import type { Concept } from '../../dataset/mapping';
import { CRITICAL_CARE_MEASUREMENTS } from '../../dataset/presets/critical-care-concepts';
import { SKILL_INPUTS } from '../../dataset/presets/standard-concepts';
import { sentenceCase } from '../../present/format';
import { quoteName } from '../forms/comparison';

export interface DefinitionSuggestion {
  name: string;
  label: string;
  expression: string;
}

export interface VariableSuggestion extends DefinitionSuggestion {
  group: string;
}

/** The concept whose rows the entries are, if they are one's. */
export type Setting = string | undefined;

export function piece(name: string, label: string, expression: string): DefinitionSuggestion {
  return { name, label, expression };
}

function isStay(setting: Setting): boolean {
  return setting === 'icu_stay' || setting === 'hospital_admission';
}

function onlyIf<Piece>(isWanted: boolean, ...pieces: Piece[]): Piece[] {
  return isWanted ? pieces : [];
}

const LENGTH = 'entry.end - entry.time';
export const LASTED_A_DAY = piece('one_day', 'Stay of 24 hours or more', `${LENGTH} >= 24h`);
const DIED = 'not missing(death_date)';
const BASELINE = 'creatinine.before(90d).last().value at entry.time';

/** Whether a concept is something to ask about, and not only there for skills to read. */
export function isAskedAbout({ name }: Pick<Concept, 'name'>): boolean {
  return !SKILL_INPUTS.has(name);
}

/** The last volume or rate that was charted says little. Skills sum and score them instead. */
function isFlow({ name }: Concept): boolean {
  return (
    name === 'urine_output' ||
    (name.endsWith('_rate') && Object.hasOwn(CRITICAL_CARE_MEASUREMENTS, name))
  );
}

/** Each is a test to include by. */
export function criteriaFor(setting: Setting): DefinitionSuggestion[] {
  return [
    piece('adult', 'Adults', 'age >= 18'),
    piece('older', 'Aged 65 or over', 'age >= 65'),
    piece('alive', 'Alive at the index', 'missing(death_date) or death_date > index'),
    ...onlyIf(!isStay(setting), piece('history', 'A year of earlier record', 'history >= 365d')),
    ...onlyIf(
      isStay(setting),
      LASTED_A_DAY,
      piece('two_days', 'Stay of 48 hours or more', `${LENGTH} >= 48h`),
      piece('one_month', 'Stay of 30 days or less', `${LENGTH} <= 30d`),
    ),
    ...onlyIf(
      setting === 'operation',
      piece('one_hour', 'An hour or more in theatre', `${LENGTH} >= 1h`),
      piece('baseline', 'Last creatinine before it under 4 mg/dL', `${BASELINE} < 4`),
      piece(
        'rechecked',
        'Creatinine measured in the week after',
        'creatinine.after(7d).exists() at entry.end',
      ),
    ),
    ...onlyIf(
      setting === 'prediabetes',
      piece('no_diabetes', 'No diabetes diagnosis yet', 'not diabetes.before().exists()'),
      piece(
        'no_high_hba1c',
        'No HbA1c of 6.5% or more yet',
        'not hba1c.before().where(value >= 6.5).exists()',
      ),
    ),
  ];
}

/** How far back a measurement or a drug still counts as recent. */
function recentIn(setting: Setting): [duration: string, words: string] {
  if (setting === 'icu_stay') return ['48h', '48 hours'];
  if (setting === 'hospital_admission' || setting === 'emergency_visit') return ['7d', '7 days'];
  return setting === 'operation' ? ['90d', '90 days'] : ['365d', 'year'];
}

function historyIn(setting: Setting): DefinitionSuggestion[] {
  // A short stay may be over by the index.
  const soFar = 'min(index, entry.end) - entry.time';
  const earlier = (concept: string) => `${concept}.where(time < entry.time).count()`;
  return [
    ...onlyIf(
      isStay(setting),
      piece('stay_days', 'Length of stay so far (days)', `days(${soFar})`),
    ),
    ...onlyIf(
      setting === 'operation',
      piece('theatre_hours', 'Time in theatre so far (hours)', `hours(${soFar})`),
    ),
    piece(
      'earlier_admissions',
      'Earlier hospital admissions',
      // Any other entry may lie within an admission, which is not an earlier one.
      setting === 'hospital_admission'
        ? earlier(setting)
        : 'hospital_admission.where(end < entry.time).count()',
    ),
    piece('earlier_icu_stays', 'Earlier ICU stays', earlier('icu_stay')),
    piece('earlier_operations', 'Earlier operations', earlier('operation')),
    piece(
      'earlier_outpatient_visits',
      'Outpatient visits in the last year',
      'outpatient_visit.before(365d).where(time < entry.time).count()',
    ),
  ];
}

export function variablesFor(concepts: Concept[], setting: Setting): VariableSuggestion[] {
  const [duration, words] = recentIn(setting);
  const grouped = (group: string, pieces: DefinitionSuggestion[]) =>
    pieces.map((each) => ({ group, ...each }));
  const each = (kind: Concept['kind'], make: (concept: Concept) => DefinitionSuggestion) =>
    concepts
      .filter((concept) => concept.kind === kind && concept.name !== setting)
      .filter((concept) => isAskedAbout(concept) && !isFlow(concept))
      .map(make);
  const withUnit = (label: string, unit?: string) =>
    unit && !label.includes(unit) && unit !== 'ratio' ? `${label} (${unit})` : label;
  return [
    ...grouped('Patient', [
      piece('age', 'Age (years)', 'age'),
      ...each('attribute', ({ name, label, unit }) =>
        piece(name, withUnit(sentenceCase(label), unit), quoteName(name)),
      ),
    ]),
    ...grouped('Stays', setting === undefined ? [] : historyIn(setting)),
    ...grouped(
      `Measurements in the last ${words}`,
      each('measurement', ({ name, label, unit }) =>
        piece(
          `last_${name}`,
          withUnit(`Last ${label}`, unit),
          `${quoteName(name)}.before(${duration}).last().value`,
        ),
      ),
    ),
    ...grouped(
      'Conditions diagnosed by the index',
      // Not "earlier": at discharge, the diagnoses of that admission are on record too.
      each('condition', ({ name, label }) =>
        piece(
          `known_${name}`,
          `${sentenceCase(label)} on record`,
          `${quoteName(name)}.before().exists()`,
        ),
      ),
    ),
    ...grouped(
      `Drugs started in the last ${words}`,
      each('drug', ({ name, label }) =>
        piece(
          `recent_${name}`,
          `Recent ${label}`,
          `${quoteName(name)}.before(${duration}).exists()`,
        ),
      ),
    ),
  ];
}

/** KDIGO's creatinine criteria. Unknown with no baseline, or with no result in the week after. */
export const KIDNEY_INJURY = 'postoperative_aki';

/** Unknown, and not false, if the record ends before both the event and the end of the window. */
function unlessLost(rows: string, duration: string): string {
  return `${rows}.time_to_event(within: ${duration}, until: record_end).by_horizon`;
}

const IF_FOLLOWED = ', unknown if the record ends sooner';

/**
 * Only observation periods say when a record ends. Some are made from the visits themselves, so
 * that they end at the last discharge: the plain forms of admission therefore stay on offer.
 */
export function outcomesFor(
  setting: Setting,
  { knowsFollowUp, isIndexAtEnd }: { knowsFollowUp: boolean; isIndexAtEnd: boolean },
): DefinitionSuggestion[] {
  // Nobody is readmitted during their stay, so a window from an earlier index would spare long stays.
  const fromLeaving = (test: string) =>
    isStay(setting) && !isIndexAtEnd ? `${test} at entry.end` : test;
  const window = (concept: string, days: number) => {
    const isPlain = !isStay(setting) || (isIndexAtEnd && concept === setting);
    const discharge = setting === 'icu_stay' ? 'ICU discharge' : 'discharge';
    return isPlain ? `within ${days} days` : `within ${days} days of ${discharge}`;
  };
  const within = (concept: string, name: string, label: string, periods: number[]) =>
    periods.map((days) =>
      piece(
        `${name}_${days}d`,
        `${label} ${window(concept, days)}`,
        fromLeaving(`${concept}.after(${days}d).exists()`),
      ),
    );
  const inFiveYears = (rows: string) =>
    knowsFollowUp ? unlessLost(rows, '1825d') : `${rows}.after(1825d).exists()`;
  const caveat = knowsFollowUp ? IF_FOLLOWED : '';
  const [admission, admitted] = isStay(setting)
    ? ['readmission', 'Hospital readmission']
    : ['admission', 'Hospital admission'];
  return [
    ...onlyIf(
      setting === 'icu_stay',
      ...within('icu_stay', 'icu_readmission', 'ICU readmission', [7, 30]),
    ),
    ...onlyIf(
      setting === 'operation',
      piece('kidney_injury', 'Acute kidney injury within 7 days of surgery', KIDNEY_INJURY),
    ),
    ...onlyIf(
      setting === 'prediabetes',
      piece('diabetes_5y', `Diabetes diagnosed within 5 years${caveat}`, inFiveYears('diabetes')),
      piece(
        'diabetes_or_hba1c_5y',
        `Diabetes, or HbA1c of 6.5% or more, within 5 years${caveat}`,
        `${inFiveYears('diabetes')} or ${inFiveYears('hba1c.where(value >= 6.5)')}`,
      ),
    ),
    ...within('hospital_admission', admission, admitted, [30, 90]),
    ...onlyIf(
      knowsFollowUp,
      ...[30, 365].map((days) =>
        piece(
          `${admission}_${days}d_if_followed`,
          `${admitted} ${window('hospital_admission', days)}${IF_FOLLOWED}`,
          fromLeaving(unlessLost('hospital_admission', `${days}d`)),
        ),
      ),
    ),
    ...onlyIf(
      setting === 'hospital_admission',
      piece(
        'death_in_hospital',
        'Death by the day of discharge',
        `${DIED} and start_of_day(death_date) <= entry.end`,
      ),
    ),
    // A date of death may have no time of day, so a window would miss one on the day of the index.
    ...[30, 90].map((days) =>
      piece(
        `death_${days}d`,
        `Death within ${days} days`,
        `${DIED} and death_date <= index + ${days}d`,
      ),
    ),
  ];
}
