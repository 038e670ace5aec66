import { logistic, type Chance } from './chance';
import type { DiagnosisName } from './diagnoses';
import { DRUGS, type Drug, type DrugName } from './drugs';
import type { Presentation } from './illnesses';
import type { VitalName } from './measures';
import type { Constitution } from './physiology';
import { DAY, HOUR, MINUTE, type Admission, type IcuStay, type Prescription } from './records';

const BLOOD_THINNERS: DrugName[] = ['apixaban', 'aspirin', 'heparin'];
const SHOCK_PRESSURE = 60;

export function prescribe(
  chance: Chance,
  admission: Admission,
  presentation: Presentation,
  { conditions }: Constitution,
): Prescription[] {
  const chosen = new Set<DrugName>();
  for (const { drugs } of [presentation, ...conditions]) {
    for (const drug of Object.keys(drugs) as DrugName[]) {
      if (chance.happens(drugs[drug]!)) chosen.add(drug);
    }
  }
  if (!chosen.has('apixaban') && chance.happens(0.7)) chosen.add('heparin');
  if (presentation.name === 'gastrointestinal_bleed') {
    for (const drug of BLOOD_THINNERS) chosen.delete(drug);
  }

  const prescriptions = [...chosen].map((drug) => {
    const { days = Infinity }: Drug = DRUGS[drug];
    const start = admission.start + chance.wait(30 * MINUTE, 5 * HOUR);
    return { drug, start, end: Math.min(admission.end, start + days * DAY) };
  });
  for (const stay of admission.icuStays) {
    const low = firstBelow(stay, 'mean_arterial_pressure', SHOCK_PRESSURE);
    if (low === undefined || !chance.happens(0.8)) continue;
    const start = low + chance.wait(10 * MINUTE, 40 * MINUTE);
    const end = Math.min(stay.end, start + chance.stay(DAY, 2 * HOUR, 6 * DAY));
    prescriptions.push({ drug: 'norepinephrine', start, end });
  }
  return prescriptions.sort((a, b) => a.start - b.start);
}

/** The codes assigned at discharge. As in any hospital, some true conditions go uncoded. */
export function codeDiagnoses(
  chance: Chance,
  admission: Admission,
  presentation: Presentation,
  { conditions }: Constitution,
): DiagnosisName[] {
  const { labs, icuStays, prescriptions } = admission;
  const creatinine = labs.flatMap(({ name, value }) =>
    name === 'creatinine' && value !== null ? [value] : [],
  );
  const [lowest, highest] = [Math.min(...creatinine), Math.max(...creatinine)];

  const others = conditions.map(({ name }) => name);
  if (highest >= 1.3 && highest >= 1.35 * lowest) others.unshift('acute_kidney_injury');
  if (icuStays.some((stay) => firstBelow(stay, 'oxygen_saturation', 91) !== undefined)) {
    others.unshift('respiratory_failure');
  }
  const hadShock = prescriptions.some(({ drug }) => drug === 'norepinephrine');
  if (presentation.name === 'sepsis' && hadShock) others.unshift('septic_shock');
  return [presentation.name, ...others.filter(() => chance.happens(0.9))];
}

export function chooseDestination(
  chance: Chance,
  admission: Admission,
  age: number,
): Admission['destination'] {
  const frailty = (age - 75) / 15 + 0.5 * admission.icuStays.length;
  if (!chance.happens(logistic(frailty))) return 'home';
  return chance.pick({ 'home care': 5, rehabilitation: 2, 'nursing home': age > 70 ? 4 : 1 });
}

function firstBelow(stay: IcuStay, vital: VitalName, limit: number): number | undefined {
  return stay.vitals.find(({ name, value }) => name === vital && value! < limit)?.taken;
}
