import { clamp, type Chance } from './chance';
import type { DiagnosisName } from './diagnoses';
import { rounded } from './follow-up';
import { PRESENTATIONS } from './illnesses';
import type { LabName } from './measures';
import { Physiology, type Constitution } from './physiology';
import { KIDNEY_INJURY_AFTER_SURGERY, plantedProbability } from './planted-risks';
import { DAY, HOUR, MINUTE, type Admission, type ClinicVisit, type Patient } from './records';
import type { Measurement, Operation, Span, SurgicalStay } from './records';
import { kidneyTerms } from './risk-terms';

/** Each with its department, the start of its ICD-10-PCS code, and its usual hours in theatre. */
export const PROCEDURES = {
  gallbladder: { title: 'Cholecystectomy', department: 'GS', code: '0FT44', hours: 1.8 },
  colon: { title: 'Colectomy', department: 'GS', code: '0DTN0', hours: 3.6 },
  knee: { title: 'Knee replacement', department: 'OS', code: '0SRC0', hours: 2.2 },
  hip: { title: 'Fixation of the hip', department: 'OS', code: '0QS60', hours: 2 },
  spine: { title: 'Spinal fusion', department: 'NS', code: '0SG00', hours: 3.8 },
  lung: { title: 'Lung resection', department: 'CTS', code: '0BBC4', hours: 3.2 },
  bladder: { title: 'Bladder resection', department: 'UR', code: '0TBB8', hours: 1.2 },
  valve: { title: 'Aortic valve replacement', department: 'CTS', code: '02RF0', hours: 4.5 },
};
export type ProcedureName = keyof typeof PROCEDURES;

const OPERATED_FOR: Partial<Record<DiagnosisName, ProcedureName>> = {
  aortic_stenosis: 'valve',
  colon_cancer: 'colon',
  hip_fracture: 'hip',
  knee_arthritis: 'knee',
};

/** What the assessment before surgery records. */
const NOTED: DiagnosisName[] = ['hypertension', 'diabetes', 'chronic_kidney_disease'];
const BLOODS: LabName[] = ['urea_nitrogen', 'sodium', 'potassium', 'haemoglobin', 'platelets'];
/** Somebody who is well but for what is being operated on. */
const WELL = PRESENTATIONS.find(({ name }) => name === 'knee_arthritis')!;
const MINUTES_BETWEEN_PRESSURES = 30;

function operate(
  chance: Chance,
  { conditions }: Constitution,
  procedure: ProcedureName,
  emergency: boolean,
  { start, end }: Span,
): Operation {
  const asa = clamp(Math.round(chance.normal(1.5 + 0.35 * conditions.length, 0.55)), 1, 4);
  const isRegional = PROCEDURES[procedure].department === 'OS' && chance.happens(0.6);
  const usual = chance.normal(80, 7);
  const pressures = [];
  for (let time = start + 10 * MINUTE; time < end; time += MINUTES_BETWEEN_PRESSURES * MINUTE) {
    pressures.push({ time, value: Math.round(chance.normal(usual, 8)) });
  }
  const anaesthesia = isRegional ? 'Neuraxial' : 'General';
  return { start, end, procedure, emergency, asa, anaesthesia, pressures };
}

function theatreTime(chance: Chance, procedure: ProcedureName, start: number): Span {
  const usual = PROCEDURES[procedure].hours * HOUR;
  const length = clamp(usual * Math.exp(chance.normal(0, 0.35)), 40 * MINUTE, 10 * HOUR);
  return { start, end: start + Math.round(length / MINUTE) * MINUTE };
}

function result(name: LabName, taken: number, value: number): Measurement<LabName> {
  return { name, taken, stored: taken, value };
}

/** An injured kidney meets KDIGO's threshold within 48 hours, and any other never meets it. */
function creatinineAfter(chance: Chance, { end }: Span, baseline: number, isInjured: boolean) {
  const rise = Math.max(0.3, baseline * chance.between(0.25, 1));
  const course: [hours: number, shareOfRise: number][] = [
    [14, 0.5],
    [38, 1],
    [62, 0.6],
  ];
  return course.map(([hours, share]) => {
    const change = isInjured ? share * rise : clamp(chance.normal(0, 0.07), -0.1, 0.1);
    const taken = end + hours * HOUR + chance.wait(0, 6 * HOUR);
    return result('creatinine', taken, rounded(baseline + change));
  });
}

/** Every patient's first operation, at the surgical centre, months before any admission. */
export function stayForSurgery(
  chance: Chance,
  patient: Patient,
  constitution: Constitution,
  clinic: ClinicVisit[],
): SurgicalStay {
  const procedure = chance.pick({ gallbladder: 5, knee: 3, spine: 2, lung: 2, bladder: 3 });
  const emergency = procedure !== 'knee' && chance.happens(0.14);
  const wanted = patient.admissions[0]!.start - chance.wait(60 * DAY, 900 * DAY);
  const start = Math.floor(wanted / DAY) * DAY + chance.wait(6 * HOUR, 11 * HOUR);
  const theatre = theatreTime(chance, procedure, start + chance.wait(3 * HOUR, 5 * HOUR));
  const operation = operate(chance, constitution, procedure, emergency, theatre);

  const physiology = new Physiology(chance, constitution, WELL);
  const severity = emergency ? 0.4 : 0;
  const taken = emergency ? start + HOUR : start - chance.wait(DAY, 21 * DAY);
  const baseline = physiology.read('creatinine', severity);
  const labs = BLOODS.map((name) => result(name, taken, physiology.read(name, severity)));
  if (chance.happens(0.96)) labs.push(result('creatinine', taken, baseline));
  const diagnoses = constitution.conditions
    .map(({ name }) => name)
    .filter((name) => NOTED.includes(name));

  const end = theatre.end + chance.stay(4 * DAY, 3 * DAY, 20 * DAY);
  const stay = { start, end, operation, labs, diagnoses };
  const risk = plantedProbability(KIDNEY_INJURY_AFTER_SURGERY, kidneyTerms(patient, stay, clinic));
  const after = creatinineAfter(chance, theatre, baseline, chance.happens(risk));
  if (chance.happens(0.92)) labs.push(...after);
  return stay;
}

/** The operation that an admission was for, if any. It ends before intensive care begins. */
export function operationDuring(
  chance: Chance,
  constitution: Constitution,
  admission: Admission,
): Operation | undefined {
  const procedure = OPERATED_FOR[admission.diagnoses[0]!];
  if (!procedure) return undefined;
  const { start, end } = theatreTime(chance, procedure, admission.start + 5 * MINUTE);
  const latest = (admission.icuStays[0]?.start ?? admission.end) - 5 * MINUTE;
  const theatre = { start, end: Math.min(end, latest) };
  return operate(chance, constitution, procedure, admission.emergency, theatre);
}
