import { clamp, type Chance } from './chance';
import type { LongTermCondition, Presentation } from './illnesses';
import { MEASURES, type MeasureName, type Shifts } from './measures';
import type { Patient, Span } from './records';

/** What is true of a patient between admissions, whether or not it is written down. */
export interface Constitution {
  conditions: LongTermCondition[];
  shifts: Shifts;
}

/** A stretch of time over which severity moves from one level to another. */
export interface Phase extends Span {
  from: number;
  to: number;
}

export function severityAt({ start, end, from, to }: Phase, time: number): number {
  const elapsed = clamp((time - start) / (end - start), 0, 1);
  // Recovery is quickest at first, and decline at the last.
  const moved = to < from ? 1 - (1 - elapsed) ** 2 : elapsed ** 2;
  return from + (to - from) * moved;
}

export function baselineShifts(
  chance: Chance,
  sex: Patient['sex'],
  age: number,
  conditions: LongTermCondition[],
): Shifts {
  const decades = (age - 65) / 10;
  const sign = sex === 'M' ? 1 : -1;
  return sumOf([
    randomShifts(chance, 0),
    { creatinine: 0.1 * sign + 0.02 * decades, urea_nitrogen: 0.08 * decades },
    { haemoglobin: 0.55 * sign - 0.1 * decades },
    ...conditions.map(({ shifts }) => shifts),
  ]);
}

/** Gives the readings of one patient during one admission. */
export class Physiology {
  private readonly shifts: Shifts;

  constructor(
    private readonly chance: Chance,
    constitution: Constitution,
    private readonly presentation: Presentation,
  ) {
    this.shifts = sumOf([constitution.shifts, randomShifts(chance, 1)]);
  }

  read(name: MeasureName, severity: number): number {
    const { usual, skewed, perSeverity, spread, possible, decimals } = MEASURES[name];
    // The signs of the presenting illness fade as the patient recovers.
    const acuteness = Math.min(1.2, severity / this.presentation.severity);
    const shift =
      (this.shifts[name] ?? 0) +
      (this.presentation.shifts[name] ?? 0) * acuteness +
      perSeverity * severity +
      this.chance.normal(0, spread[2]);
    const value = clamp(skewed ? usual * Math.exp(shift) : usual + shift, ...possible);
    return Math.round(value * 10 ** decimals) / 10 ** decimals;
  }
}

function randomShifts(chance: Chance, level: 0 | 1): Shifts {
  const shifts: Shifts = {};
  for (const name of Object.keys(MEASURES) as MeasureName[]) {
    shifts[name] = chance.normal(0, MEASURES[name].spread[level]);
  }
  // Both follow the kidneys.
  shifts.urea_nitrogen! += 0.7 * shifts.creatinine!;
  return shifts;
}

function sumOf(all: Shifts[]): Shifts {
  const sum: Shifts = {};
  for (const shifts of all) {
    for (const name of Object.keys(shifts) as MeasureName[]) {
      sum[name] = (sum[name] ?? 0) + shifts[name]!;
    }
  }
  return sum;
}
