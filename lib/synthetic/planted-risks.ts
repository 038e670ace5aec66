import { KIDNEY_INJURY } from '../study/ready-made/pieces';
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

/** For each patient's first operation, in INSPIRE's layout. */
export const KIDNEY_INJURY_AFTER_SURGERY = {
  entry: 'operation.first()',
  index: 'entry.end',
  outcome: KIDNEY_INJURY,
  intercept: -2.9,
  terms: {
    age: term('age', 0.02, 60),
    last_creatinine: term('creatinine.before(90d).last().value', 0.9, 0.9),
    last_haemoglobin: term('haemoglobin.before(90d).last().value', -0.18, 12.5),
    emergency: term('entry.emop', 0.8),
    asa_class: term('entry.asa', 0.4, 2),
    theatre_hours: term('hours(entry.end - entry.time)', 0.35, 2.5),
    known_diabetes: term('diabetes.before().exists()', 0.5),
    male: term('sex == "M"', 0),
  },
} satisfies PlantedRisk<string>;

/** For each patient's first diagnosis of prediabetes, in OMOP's layout. */
export const DIABETES_ONSET = {
  entry: 'prediabetes.first()',
  index: 'entry.time',
  exclude: 'diabetes.before().exists()',
  outcome: 'diabetes.after(1825d).exists()',
  intercept: -1.6,
  terms: {
    age: term('age', -0.01, 55),
    last_hba1c: term('hba1c.before(365d).last().value', 3, 6),
    last_glucose: term('glucose.before(365d).last().value', 0.03, 105),
    last_body_mass_index: term('body_mass_index.before(365d).last().value', 0.09, 28),
    known_hypertension: term('hypertension.before().exists()', 0.4),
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
