import { logistic } from './chance';

export interface PlantedTerm {
  /** The term in the study language, for the entries that its risk describes. */
  expression: string;
  /** The true change in log odds for each unit. Yes counts as 1. */
  coefficient: number;
  /** The value at which it adds nothing, which also stands in where it was not measured. */
  reference: number;
}

/** A logistic model from which the synthetic hospital draws an outcome, exactly. */
export interface PlantedRisk<Term extends string> {
  entry: string;
  index: string;
  exclude?: string;
  outcome: string;
  /** The log odds with every term at its reference. */
  intercept: number;
  terms: Record<Term, PlantedTerm>;
}

function term(expression: string, coefficient: number, reference = 0): PlantedTerm {
  return { expression, coefficient, reference };
}

/** For every ICU stay that the patient survives. */
export const ICU_READMISSION = {
  entry: 'icustays',
  index: 'entry.outtime',
  exclude: 'admissions.where(hadm_id == entry.hadm_id and deathtime <= entry.outtime).exists()',
  outcome: 'icustays.after(30d).exists()',
  intercept: -2.4,
  terms: {
    age: term('age', 0.02, 65),
    last_creatinine: term('creatinine.before().last().value', 0.5, 1.2),
    last_heart_rate: term('heart_rate.before().last().value', 0.032, 85),
    last_respiratory_rate: term('respiratory_rate.before().last().value', 0.1, 19),
    last_haemoglobin: term('haemoglobin.before().last().value', -0.22, 11),
    // Without a cap, each readmission would make the next more certain without end.
    earlier_icu_stays: term('min(icustays.where(intime < entry.intime).count(), 3)', 0.25),
    known_heart_failure: term('heart_failure.before().exists()', 0.6),
    male: term('sex == "M"', 0),
    last_sodium: term('sodium.before().last().value', 0, 139),
  },
} satisfies PlantedRisk<string>;

/** For every admission, judged six hours after it began. Nobody leaves sooner. */
export const HOSPITAL_DEATH = {
  entry: 'admissions',
  index: 'entry.admittime + 6h',
  outcome: 'entry.hospital_expire_flag == 1',
  intercept: -4.8,
  terms: {
    age: term('age', 0.035, 65),
    emergency: term('entry.admission_type != "ELECTIVE"', 0.9),
    in_intensive_care: term('icustays.before(6h).exists()', 1.2),
    urea_nitrogen: term('urea_nitrogen.before(6h).last().value', 0.018, 20),
    bicarbonate: term('bicarbonate.before(6h).last().value', -0.07, 24),
    white_cell_count: term('white_cell_count.before(6h).last().value', 0.05, 10),
    male: term('sex == "M"', 0),
  },
} satisfies PlantedRisk<string>;

export type TermValues<Term extends string> = Record<Term, number | boolean | null>;

export function plantedProbability<Term extends string>(
  risk: PlantedRisk<Term>,
  values: TermValues<Term>,
): number {
  let logOdds = risk.intercept;
  for (const name of Object.keys(risk.terms) as Term[]) {
    const { coefficient, reference } = risk.terms[name];
    logOdds += coefficient * (Number(values[name] ?? reference) - reference);
  }
  return logistic(logOdds);
}
