import { clamp, type Chance } from './chance';
import type { DiagnosisName } from './diagnoses';
import type { Constitution } from './physiology';
import { DIABETES_ONSET, plantedProbability } from './planted-risks';
import { DAY, HOUR, yearOf, type ClinicVisit, type Patient } from './records';
import { diabetesTerms } from './risk-terms';

const YEAR = 365 * DAY;
const VISITS = 6;
const YOUNGEST = 18;

export function rounded(value: number, decimals = 1): number {
  return Math.round(value * 10 ** decimals) / 10 ** decimals;
}

/** The range of HbA1c, in per cent, that goes with each state. */
const HBA1C = {
  normal: [4.6, 5.6],
  prediabetes: [5.7, 6.4],
  diabetes: [6.5, 12],
} as const;
type State = keyof typeof HBA1C;

function visitAt(chance: Chance, time: number, state: State, usual: number, bmi: number) {
  const [least, most] = HBA1C[state];
  const hba1c = rounded(clamp(chance.normal(usual, 0.12), least, most));
  const glucose = Math.round(chance.normal(105 + 22 * (hba1c - 6), 8));
  const diagnoses: DiagnosisName[] = [];
  return { time, hba1c, glucose, bmi: rounded(chance.normal(bmi, 0.4)), diagnoses };
}

/**
 * Yearly visits to the clinic. They end before the first admission, so nobody is lost to follow-up
 * and the hospital's own story is as it would be without them.
 */
export function followUp(
  chance: Chance,
  patient: Patient,
  { conditions }: Constitution,
  bmi: number,
): ClinicVisit[] {
  const has = (name: DiagnosisName) => conditions.some((condition) => condition.name === name);
  const begins = patient.admissions[0]!.start - chance.wait(6 * YEAR, 9 * YEAR);
  if (yearOf(begins) - patient.birthYear < YOUNGEST || !chance.happens(0.75)) return [];
  const times = Array.from({ length: VISITS }, (_, year) => {
    const day = Math.floor((begins + year * YEAR + chance.wait(0, 45 * DAY)) / DAY) * DAY;
    return day + chance.wait(8 * HOUR, 16 * HOUR);
  });

  let state: State = has('diabetes') ? 'diabetes' : chance.pick({ normal: 3, prediabetes: 7 });
  let usual = chance.normal({ normal: 5.2, prediabetes: 6, diabetes: 7.6 }[state], 0.18);
  const first = visitAt(chance, times[0]!, state, usual, bmi);
  if (state !== 'normal') first.diagnoses.push(state);
  if (has('hypertension')) first.diagnoses.push('hypertension');

  const risk = plantedProbability(DIABETES_ONSET, diabetesTerms(patient, first));
  const progresses = state === 'prediabetes' && chance.happens(risk);
  // The fifth anniversary may fall either side of five years, so nobody is diagnosed there.
  const onset = progresses ? Math.floor(chance.between(1, VISITS - 1)) : undefined;
  const visits = [first];
  for (let year = 1; year < VISITS; year++) {
    if (year === onset) [state, usual] = ['diabetes', chance.between(6.6, 7.6)];
    const visit = visitAt(chance, times[year]!, state, usual, bmi);
    if (year === onset) visit.diagnoses.push('diabetes');
    // As in real records, good control of diabetes is sometimes miscoded.
    if (year === 1 && has('diabetes') && chance.happens(0.15)) visit.diagnoses.push('prediabetes');
    visits.push(visit);
  }
  return visits;
}
