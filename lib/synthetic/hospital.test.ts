import { Matrix, inverse } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { logistic } from './chance';
import { generateHistories, generatePatients } from './hospital';
import {
  DIABETES_ONSET,
  HOSPITAL_DEATH,
  ICU_READMISSION,
  KIDNEY_INJURY_AFTER_SURGERY,
  plantedProbability,
  type PlantedRisk,
  type TermValues,
} from './planted-risks';
import { DAY, HOUR, yearOf, type Admission, type Patient, type Span } from './records';
import { deathTerms, diabetesTerms, kidneyTerms, readmissionTerms } from './risk-terms';

const patients = [...generateHistories({ patients: 5000, seed: 1 })];
const admissions = patients.flatMap((patient) => patient.admissions);
const staysOf = (patient: Patient) => patient.admissions.flatMap(({ icuStays }) => icuStays);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const within = (time: number, { start, end }: Span) => start <= time && time <= end;
const inOrder = (spans: Span[]) =>
  spans.every(({ start, end }, index) => start < end && start > (spans[index - 1]?.end ?? 0));

interface Case<Term extends string> {
  terms: TermValues<Term>;
  event: boolean;
}

/** Newton's method for a logistic model: each estimate's distance from the truth, in standard errors. */
function errorsOfFit<Term extends string>(risk: PlantedRisk<Term>, cases: Case<Term>[]): number[] {
  const names = Object.keys(risk.terms) as Term[];
  const centred = (terms: TermValues<Term>, name: Term) =>
    Number(terms[name] ?? risk.terms[name].reference) - risk.terms[name].reference;
  const x = new Matrix(cases.map(({ terms }) => [1, ...names.map((name) => centred(terms, name))]));
  const y = Matrix.columnVector(cases.map(({ event }) => Number(event)));
  const estimates = Matrix.zeros(x.columns, 1);
  let covariance = Matrix.eye(x.columns);
  for (let step = 0; step < 10; step++) {
    const p = x.mmul(estimates).to1DArray().map(logistic);
    const weighted = x.clone().mulColumnVector(p.map((each) => each * (1 - each)));
    covariance = inverse(x.transpose().mmul(weighted));
    estimates.add(covariance.mmul(x.transpose().mmul(Matrix.sub(y, Matrix.columnVector(p)))));
  }
  const truth = [risk.intercept, ...names.map((name) => risk.terms[name].coefficient)];
  return truth.map((value, i) => (estimates.get(i, 0) - value) / Math.sqrt(covariance.get(i, i)));
}

function aurocOfTruth<Term extends string>(risk: PlantedRisk<Term>, cases: Case<Term>[]): number {
  const ranked = cases
    .map(({ terms, event }) => ({ event, score: plantedProbability(risk, terms) }))
    .sort((a, b) => a.score - b.score);
  const ranks = ranked.flatMap(({ event }, index) => (event ? [index + 1] : []));
  return (mean(ranks) - (ranks.length + 1) / 2) / (cases.length - ranks.length);
}

describe('the synthetic hospital', () => {
  it('gives the same patients for a seed, however many are asked for', () => {
    expect([...generateHistories({ patients: 20, seed: 1 })]).toEqual(patients.slice(0, 20));
    expect([...generateHistories({ patients: 20, seed: 2 })]).not.toEqual(patients.slice(0, 20));
    expect(patients.slice(0, 20)).toMatchObject([...generatePatients({ patients: 20, seed: 1 })]);
  });

  it('keeps every event in order, inside its stay, and before death', () => {
    const isSound = (admission: Admission, died = Infinity) =>
      admission.end > admission.start + 6 * HOUR &&
      admission.end <= died &&
      (admission.destination === 'died') === (admission.end === died) &&
      inOrder(admission.icuStays) &&
      admission.labs.every(
        ({ taken, stored }) => within(taken, admission) && taken < stored && stored <= died,
      ) &&
      [...admission.prescriptions, ...admission.icuStays].every(
        ({ start, end }) => start < end && within(start, admission) && within(end, admission),
      ) &&
      admission.icuStays.every((stay) =>
        stay.vitals.every(
          ({ taken, stored }) => within(taken, stay) && taken < stored && stored <= stay.end,
        ),
      );
    const unsound = patients.filter(
      ({ admissions: own, died }) => !inOrder(own) || !own.every((each) => isSound(each, died)),
    );
    expect(unsound.map(({ number }) => number)).toEqual([]);
  });

  it('has the stays, ages and code systems of a real extract', () => {
    expect(patients.flatMap(staysOf).length).toBeGreaterThan(3500);
    expect(patients.flatMap(staysOf).length).toBeLessThan(4000);
    const ages = new Set(
      patients.map((each) => yearOf(each.admissions[0]!.start) - each.birthYear),
    );
    expect([Math.min(...ages), ages.has(90), Math.max(...ages)]).toEqual([18, false, 91]);
    expect(new Set(admissions.map(({ icdVersion }) => icdVersion))).toEqual(new Set([9, 10]));
  });

  it('has tests and drugs that follow the diagnoses', () => {
    const creatinine = (withDisease: boolean) =>
      mean(
        admissions
          .filter(({ diagnoses }) => diagnoses.includes('chronic_kidney_disease') === withDisease)
          .flatMap(({ labs }) => labs.filter(({ name, value }) => name === 'creatinine' && value))
          .map(({ value }) => value!),
      );
    expect(creatinine(true)).toBeGreaterThan(1.7 * creatinine(false));

    const drugsFor = (reason: string) =>
      admissions
        .filter(({ diagnoses }) => diagnoses[0] === reason)
        .map(({ prescriptions }) => prescriptions.map(({ drug }) => drug));
    expect(drugsFor('acute_heart_failure').every((drugs) => drugs.includes('furosemide'))).toBe(
      true,
    );
    expect(drugsFor('gastrointestinal_bleed').flat()).not.toContain('heparin');
  });

  it('shows the planted risk of readmission to intensive care', () => {
    const cases = patients.flatMap((patient) =>
      staysOf(patient)
        .filter(({ end }) => end !== patient.died)
        .map((stay) => ({
          terms: readmissionTerms(patient, stay),
          event: staysOf(patient).some(
            ({ start }) => start > stay.end && start <= stay.end + 30 * DAY,
          ),
        })),
    );
    expect(Math.abs(mean(cases.map(({ event }) => Number(event))) - 0.12)).toBeLessThan(0.02);
    expect(aurocOfTruth(ICU_READMISSION, cases)).toBeGreaterThan(0.75);
    expect(aurocOfTruth(ICU_READMISSION, cases)).toBeLessThan(0.79);
    expect(Math.max(...errorsOfFit(ICU_READMISSION, cases).map(Math.abs))).toBeLessThan(3);
  });

  it('shows the planted risk of kidney injury after surgery', () => {
    const cases = patients.flatMap(({ surgery, clinic, ...patient }) => {
      const terms = kidneyTerms(patient, surgery, clinic);
      const after = surgery.labs.filter(({ taken }) => taken > surgery.operation.end);
      if (terms.last_creatinine === null || after.length === 0) return [];
      return { terms, event: after.some(({ value }) => value - terms.last_creatinine > 0.29) };
    });
    const risk = KIDNEY_INJURY_AFTER_SURGERY;
    expect(aurocOfTruth(risk, cases)).toBeGreaterThan(0.72);
    expect(Math.max(...errorsOfFit(risk, cases).map(Math.abs))).toBeLessThan(3);
  });

  it('shows the planted risk of diabetes after prediabetes', () => {
    const cases = patients
      .filter(({ clinic }) => clinic[0]?.diagnoses.includes('prediabetes'))
      .map((patient) => ({
        terms: diabetesTerms(patient, patient.clinic[0]),
        event: patient.clinic.some(({ diagnoses }) => diagnoses.includes('diabetes')),
      }));
    expect(aurocOfTruth(DIABETES_ONSET, cases)).toBeGreaterThan(0.7);
    expect(Math.max(...errorsOfFit(DIABETES_ONSET, cases).map(Math.abs))).toBeLessThan(3);
  });

  it('shows the planted risk of death in hospital', () => {
    const cases = patients.flatMap((patient) =>
      patient.admissions.map((admission) => ({
        terms: deathTerms(patient, admission),
        event: admission.destination === 'died',
      })),
    );
    expect(aurocOfTruth(HOSPITAL_DEATH, cases)).toBeGreaterThan(0.75);
    expect(Math.max(...errorsOfFit(HOSPITAL_DEATH, cases).map(Math.abs))).toBeLessThan(3);
  });
});
