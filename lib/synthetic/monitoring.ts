import type { Chance } from './chance';
import { VITALS, type LabName, type VitalName } from './measures';
import { severityAt, type Phase, type Physiology } from './physiology';
import { DAY, HOUR, MINUTE, type Measurement } from './records';

/** Tests that are ordered together, and so are missing together. */
const PANELS: { tests: LabName[]; chance: (severity: number, isFirst: boolean) => number }[] = [
  {
    tests: ['creatinine', 'urea_nitrogen', 'sodium', 'potassium', 'bicarbonate', 'glucose'],
    chance: (_, isFirst) => (isFirst ? 0.98 : 0.93),
  },
  {
    tests: ['haemoglobin', 'platelets', 'white_cell_count'],
    chance: (_, isFirst) => (isFirst ? 0.97 : 0.88),
  },
  { tests: ['lactate'], chance: (severity) => 0.45 * (severity - 0.6) },
  { tests: ['bilirubin'], chance: (_, isFirst) => (isFirst ? 0.45 : 0.1) },
];

const HOURS_BETWEEN_VITALS = 6;

/** Takes the bloods and observations of one admission. */
export class Monitoring {
  constructor(
    private readonly chance: Chance,
    private readonly physiology: Physiology,
  ) {}

  admissionBloods(admitted: number, severity: number): Measurement<LabName>[] {
    return this.bloods(admitted + this.chance.wait(10 * MINUTE, 2 * HOUR), severity, true);
  }

  /** The early-morning round, on this share of the days. */
  morningBloods(phase: Phase, admitted: number, shareOfDays: number): Measurement<LabName>[] {
    const results: Measurement<LabName>[] = [];
    for (let day = Math.floor(phase.start / DAY) * DAY; day < phase.end; day += DAY) {
      const taken = day + this.chance.wait(4 * HOUR, 7 * HOUR);
      const isDue = taken >= Math.max(phase.start, admitted + 8 * HOUR) && taken < phase.end;
      if (isDue && this.chance.happens(shareOfDays)) {
        results.push(...this.bloods(taken, severityAt(phase, taken), false));
      }
    }
    return results;
  }

  /** On arrival, at set hours, and shortly before leaving. */
  vitals(phase: Phase): Measurement<VitalName>[] {
    const { chance } = this;
    const last = phase.end - chance.wait(HOUR, 2 * HOUR);
    const times: number[] = [];
    let time = phase.start + chance.wait(5 * MINUTE, 20 * MINUTE);
    while (time < last - 3 * HOUR) {
      times.push(time);
      time = (Math.round(time / HOUR) + HOURS_BETWEEN_VITALS) * HOUR;
    }
    return [...times, last].flatMap((taken) => {
      const stored = taken + chance.wait(2 * MINUTE, 50 * MINUTE);
      const severity = severityAt(phase, taken);
      return (Object.keys(VITALS) as VitalName[])
        .filter((name) => chance.happens(name === 'temperature' ? 0.6 : 0.97))
        .map((name) => ({ name, taken, stored, value: this.physiology.read(name, severity) }));
    });
  }

  private bloods(taken: number, severity: number, isFirst: boolean): Measurement<LabName>[] {
    const { chance } = this;
    return PANELS.filter((panel) => chance.happens(panel.chance(severity, isFirst))).flatMap(
      ({ tests }) => {
        const stored = taken + chance.wait(25 * MINUTE, 150 * MINUTE);
        return tests.map((name) => {
          const spoilt = chance.happens(name === 'potassium' ? 0.02 : 0.002);
          const value = spoilt ? null : this.physiology.read(name, severity);
          return { name, taken, stored, value };
        });
      },
    );
  }
}
