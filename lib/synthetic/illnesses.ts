import type { DiagnosisName } from './diagnoses';
import type { DrugName } from './drugs';
import type { Shifts } from './measures';
import type { CareUnit } from './records';

interface Illness {
  name: DiagnosisName;
  /** How much the log odds of having it rise with each ten years of age. */
  perDecade: number;
  shifts: Shifts;
  /** The chance that each drug is prescribed. */
  drugs: Partial<Record<DrugName, number>>;
}

export interface LongTermCondition extends Illness {
  /** At 65, without the conditions that it follows. */
  prevalence: number;
  /** Each of these, listed earlier, doubles its odds. */
  follows?: DiagnosisName[];
}

export interface Presentation extends Illness {
  /** Its share of admissions at 65, before scaling. */
  weight: number;
  /** Only patients with this condition present with it. */
  needs?: DiagnosisName;
  planned?: boolean;
  /** A reason for admission that a patient has once at most. */
  once?: boolean;
  /** On average at admission: 0 is well, 1 needs a ward, and from 2 intensive care is likely. */
  severity: number;
  /** The chance of intensive care at that severity. */
  icu: number;
  unit: CareUnit;
}

// prettier-ignore
export const LONG_TERM_CONDITIONS: LongTermCondition[] = [
  { name: 'hypertension',           prevalence: 0.55, perDecade: 0.5,  shifts: { mean_arterial_pressure: 5 }, drugs: { amlodipine: 0.4 } },
  { name: 'diabetes',               prevalence: 0.2,  perDecade: 0.15, follows: ['hypertension'], shifts: { glucose: 0.35 }, drugs: { insulin: 0.85 } },
  { name: 'high_cholesterol',       prevalence: 0.24, perDecade: 0.3,  follows: ['hypertension', 'diabetes'], shifts: {}, drugs: { atorvastatin: 0.7 } },
  { name: 'coronary_disease',       prevalence: 0.12, perDecade: 0.4,  follows: ['diabetes', 'high_cholesterol'], shifts: {}, drugs: { aspirin: 0.85, atorvastatin: 0.8 } },
  { name: 'heart_failure',          prevalence: 0.13, perDecade: 0.4,  follows: ['hypertension', 'coronary_disease'], shifts: { urea_nitrogen: 0.2, creatinine: 0.1, sodium: -1.5, mean_arterial_pressure: -4 }, drugs: { furosemide: 0.7, metoprolol: 0.6 } },
  { name: 'atrial_fibrillation',    prevalence: 0.15, perDecade: 0.6,  follows: ['heart_failure'], shifts: { heart_rate: 7 }, drugs: { apixaban: 0.55, metoprolol: 0.65 } },
  { name: 'chronic_kidney_disease', prevalence: 0.07, perDecade: 0.35, follows: ['hypertension', 'diabetes', 'heart_failure'], shifts: { creatinine: 0.75, urea_nitrogen: 0.65, potassium: 0.35, bicarbonate: -1.5, haemoglobin: -1 }, drugs: {} },
  { name: 'copd',                   prevalence: 0.14, perDecade: 0.3,  shifts: { oxygen_saturation: -2.5, bicarbonate: 2.5, respiratory_rate: 1.5 }, drugs: { tiotropium: 0.7 } },
  { name: 'anaemia',                prevalence: 0.14, perDecade: 0.15, follows: ['chronic_kidney_disease'], shifts: { haemoglobin: -1.6 }, drugs: {} },
  { name: 'cirrhosis',              prevalence: 0.04, perDecade: -0.1, shifts: { bilirubin: 1.5, platelets: -0.8, sodium: -3.5, mean_arterial_pressure: -5 }, drugs: { lactulose: 0.7 } },
];

// prettier-ignore
export const PRESENTATIONS: Presentation[] = [
  { name: 'sepsis',                 weight: 14, perDecade: 0.05, severity: 1.9, icu: 0.72, unit: 'medical', shifts: { temperature: 2, white_cell_count: 0.3, heart_rate: 8, mean_arterial_pressure: -6, lactate: 0.2 }, drugs: { vancomycin: 0.8, piperacillin: 0.9 } },
  { name: 'pneumonia',              weight: 14, perDecade: 0.05, severity: 1.2, icu: 0.4, unit: 'medical', shifts: { temperature: 1.7, white_cell_count: 0.25, respiratory_rate: 4, oxygen_saturation: -3 }, drugs: { ceftriaxone: 0.95, vancomycin: 0.2 } },
  { name: 'urinary_infection',      weight: 9,  perDecade: 0.1,  severity: 0.7, icu: 0.08, unit: 'medical', shifts: { temperature: 1.4, white_cell_count: 0.2 }, drugs: { ceftriaxone: 0.95 } },
  { name: 'acute_heart_failure',    weight: 45, perDecade: 0,    needs: 'heart_failure', severity: 1.2, icu: 0.45, unit: 'coronary', shifts: { respiratory_rate: 3, oxygen_saturation: -2.5, white_cell_count: -0.15 }, drugs: { furosemide: 1 } },
  { name: 'myocardial_infarction',  weight: 8,  perDecade: 0.25, severity: 1.1, icu: 0.55, unit: 'coronary', shifts: { heart_rate: -5 }, drugs: { aspirin: 1, atorvastatin: 0.95, metoprolol: 0.8 } },
  { name: 'copd_exacerbation',      weight: 35, perDecade: 0,    needs: 'copd', severity: 1, icu: 0.28, unit: 'medical', shifts: { respiratory_rate: 4, oxygen_saturation: -3, bicarbonate: 3 }, drugs: { prednisone: 0.95 } },
  { name: 'gastrointestinal_bleed', weight: 8,  perDecade: 0,    severity: 1.2, icu: 0.42, unit: 'medical', shifts: { haemoglobin: -2.6, urea_nitrogen: 0.4, heart_rate: 8, white_cell_count: -0.1 }, drugs: { pantoprazole: 1 } },
  { name: 'stroke',                 weight: 7,  perDecade: 0.3,  severity: 1,   icu: 0.42, unit: 'neurological', shifts: { mean_arterial_pressure: 20, heart_rate: -6 }, drugs: { aspirin: 0.9, atorvastatin: 0.85 } },
  { name: 'ketoacidosis',           weight: 5,  perDecade: -0.5, needs: 'diabetes', severity: 1.4, icu: 0.7, unit: 'medical', shifts: { glucose: 1, bicarbonate: -11, potassium: 0.7, sodium: -4, respiratory_rate: 4 }, drugs: { insulin_infusion: 1, insulin: 1 } },
  { name: 'hip_fracture',           weight: 3,  perDecade: 0.7,  once: true, severity: 0.8, icu: 0.12, unit: 'surgical', shifts: { haemoglobin: -1 }, drugs: { morphine: 0.9, cefazolin: 0.9 } },
  { name: 'aortic_stenosis',        weight: 6,  perDecade: 0.35, planned: true, once: true, severity: 0.9, icu: 0.98, unit: 'cardiac surgery', shifts: { haemoglobin: -1.5, platelets: -0.25 }, drugs: { cefazolin: 1, morphine: 0.9, aspirin: 0.9 } },
  { name: 'knee_arthritis',         weight: 6,  perDecade: 0.25, planned: true, once: true, severity: 0.2, icu: 0.02, unit: 'surgical', shifts: {}, drugs: { cefazolin: 1, morphine: 0.8 } },
  { name: 'colon_cancer',           weight: 4,  perDecade: 0.25, planned: true, once: true, severity: 0.6, icu: 0.2, unit: 'surgical', shifts: { haemoglobin: -1.2 }, drugs: { cefazolin: 0.9, morphine: 0.9 } },
];
