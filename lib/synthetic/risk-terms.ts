import type { MeasureName } from './measures';
import type { HOSPITAL_DEATH, ICU_READMISSION, TermValues } from './planted-risks';
import type { DIABETES_ONSET, KIDNEY_INJURY_AFTER_SURGERY } from './planted-risks';
import {
  HOUR,
  yearOf,
  type Admission,
  type ClinicVisit,
  type IcuStay,
  type Measurement,
  type Patient,
  type SurgicalStay,
} from './records';

// The planted risks see just what a study would: what was in the record at the time.

export function readmissionTerms(
  patient: Patient,
  stay: IcuStay,
): TermValues<keyof typeof ICU_READMISSION.terms> {
  const now = stay.end;
  const labs = patient.admissions.flatMap((admission) => admission.labs);
  const stays = patient.admissions.flatMap((admission) => admission.icuStays);
  const vitals = stays.flatMap((each) => each.vitals);
  return {
    age: yearOf(now) - patient.birthYear,
    last_creatinine: lastKnown(labs, 'creatinine', now),
    last_heart_rate: lastKnown(vitals, 'heart_rate', now),
    last_respiratory_rate: lastKnown(vitals, 'respiratory_rate', now),
    last_haemoglobin: lastKnown(labs, 'haemoglobin', now),
    earlier_icu_stays: Math.min(stays.filter(({ start }) => start < stay.start).length, 3),
    known_heart_failure: patient.admissions.some(
      ({ end, diagnoses }) =>
        end <= now &&
        diagnoses.some((name) => name === 'heart_failure' || name === 'acute_heart_failure'),
    ),
    male: patient.sex === 'M',
    last_sodium: lastKnown(labs, 'sodium', now),
  };
}

export function deathTerms(
  patient: Patient,
  admission: Admission,
  inIntensiveCare = admission.icuStays.length > 0,
): TermValues<keyof typeof HOSPITAL_DEATH.terms> {
  const now = admission.start + 6 * HOUR;
  return {
    age: yearOf(now) - patient.birthYear,
    emergency: admission.emergency,
    in_intensive_care: inIntensiveCare,
    urea_nitrogen: lastKnown(admission.labs, 'urea_nitrogen', now),
    bicarbonate: lastKnown(admission.labs, 'bicarbonate', now),
    white_cell_count: lastKnown(admission.labs, 'white_cell_count', now),
    male: patient.sex === 'M',
  };
}

/** INSPIRE gives ages to the nearest five years. */
export function ageInSteps({ birthYear }: Patient, time: number): number {
  return 5 * Math.round((yearOf(time) - birthYear) / 5);
}

export function kidneyTerms(
  patient: Patient,
  stay: SurgicalStay,
  clinic: ClinicVisit[],
): TermValues<keyof typeof KIDNEY_INJURY_AFTER_SURGERY.terms> {
  const { start, end, emergency, asa } = stay.operation;
  const records = [stay, ...clinic.filter(({ time }) => time <= end)];
  return {
    age: ageInSteps(patient, start),
    last_creatinine: lastKnown(stay.labs, 'creatinine', end),
    last_haemoglobin: lastKnown(stay.labs, 'haemoglobin', end),
    emergency,
    asa_class: asa,
    theatre_hours: (end - start) / HOUR,
    known_diabetes: records.some(({ diagnoses }) => diagnoses.includes('diabetes')),
    male: patient.sex === 'M',
  };
}

export function diabetesTerms(
  patient: Patient,
  visit: ClinicVisit,
): TermValues<keyof typeof DIABETES_ONSET.terms> {
  return {
    age: yearOf(visit.time) - patient.birthYear,
    last_hba1c: visit.hba1c,
    last_glucose: visit.glucose,
    last_body_mass_index: visit.bmi,
    known_hypertension: visit.diagnoses.includes('hypertension'),
    male: patient.sex === 'M',
  };
}

function lastKnown(inOrder: Measurement<MeasureName>[], name: MeasureName, now: number) {
  const last = inOrder.findLast(
    (each) => each.name === name && each.value !== null && each.stored <= now,
  );
  return last?.value ?? null;
}
