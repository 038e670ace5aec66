// The measure of this dataset that is nearest to a plan's outcome.
import { isClosed } from '../catalogue/access';
import type { Place } from '../catalogue/dates';
import { isFlat, type Mapping } from '../dataset/mapping';
import { checkStudy } from '../study/check/check';
import { namesIn, quoteName } from '../study/forms/comparison';
import { isAskedAbout } from '../study/ready-made/pieces';
import { studySpecSchema, type StudySpec } from '../study/spec';
import { INTENSIVE_CARE } from './population';
import { Wording } from './wording';

const DEATH = ['death', 'mortality', 'died', 'die', 'dying'];
const READMISSION = ['readmission', 'readmitted', 'rehospitalisation', 'return'];
/** Where a plan gives no period. */
export const USUAL_PERIOD = '30d';

interface Measure {
  /** The plan must name one phrase of each list. */
  named: string[][];
  expression(period: string): string;
  /** It has a period of its own, or none. */
  isFixed?: boolean;
  column?: Place;
}

function columnMeasures({ tables: [table] }: Mapping): Measure[] {
  return (table?.columns ?? [])
    .filter((column) => !isClosed(column, table!) && column.type !== 'time')
    .map((column) => {
      const own = [column.name.replaceAll('_', ' '), column.label ?? ''];
      const alike = [DEATH, READMISSION].find((words) => words.includes(own[0]!.toLowerCase()));
      return {
        named: [[...own, ...(alike ?? [])]],
        expression: () => quoteName(column.name),
        isFixed: true,
        column: { table: table!, column },
      };
    });
}

/** Of two that the plan names equally well, the earlier is taken. */
function timedMeasures({ concepts }: Mapping, entry: string): Measure[] {
  const setting = namesIn(entry)[0];
  const events = concepts
    .filter((concept) => ['condition', 'drug', 'encounter'].includes(concept.kind))
    .filter(isAskedAbout)
    .map(({ name, kind }) => ({
      named: [name === 'icu_stay' ? INTENSIVE_CARE : [name.replaceAll('_', ' ')]],
      // A diagnosis that was already on record is coded again at each visit.
      expression: (period: string) =>
        `${quoteName(name)}.after(${period}).exists()` +
        (kind === 'condition' ? ` and not ${quoteName(name)}.before().exists()` : ''),
    }));
  const returnToIcu = {
    named: [READMISSION, INTENSIVE_CARE],
    expression: (period: string) => `icu_stay.after(${period}).exists() at entry.end`,
  };
  const kidneyInjury = { named: [['aki']], expression: () => 'postoperative_aki', isFixed: true };
  return [
    { named: [DEATH], expression: (period) => `mortality(within: ${period})` },
    ...(setting === 'icu_stay' ? [returnToIcu] : []),
    { named: [READMISSION], expression: (period) => `readmission(within: ${period})` },
    ...(setting === 'operation' ? [kidneyInjury] : []),
    ...events,
  ];
}

const DEATH_IN_HOSPITAL: Measure = {
  named: [DEATH],
  expression: () => 'hospital_mortality',
  isFixed: true,
};

export interface ReadOutcome {
  /** Absent if nothing ready-made answers to the words. */
  expression?: string;
  /** Set if the expression is a flat file's column. */
  column?: Place;
  /** The plan's words that the expression takes no account of. */
  unused: string[];
  /** The plan gives no period, so the usual one was taken. */
  assumesPeriod?: boolean;
}

export function readOutcome(
  text: string,
  cohort: StudySpec['cohort'],
  mapping: Mapping,
): ReadOutcome {
  const timed = new Wording(text);
  const period = timed.takePeriod();
  const isInHospital = /\b(?:in[ -]hospital|hospital (?:death|mortality)|inpatient)\b/i.test(text);
  const measures = isFlat(mapping.layout)
    ? columnMeasures(mapping)
    : [...(isInHospital ? [DEATH_IN_HOSPITAL] : []), ...timedMeasures(mapping, cohort.entry ?? '')];

  const whole = new Wording(text);
  // Death and readmission are what is measured, whatever illness is named beside them.
  const weight = ({ named }: Measure) =>
    named.some((phrases) => phrases === DEATH || phrases === READMISSION)
      ? 100 + named.length
      : whole.naming(...named[0]!).length;
  const isSound = ({ expression }: Measure) => {
    const outcomes = { '#': expression(period ?? USUAL_PERIOD) };
    return checkStudy({ ...studySpecSchema.parse({}), cohort, outcomes }, mapping).reading.names[
      '#'
    ];
  };
  const measure = measures
    .filter(({ named }) => named.every((phrases) => whole.naming(...phrases).length > 0))
    .sort((a, b) => weight(b) - weight(a))
    .find(isSound);
  if (!measure) return { unused: timed.rest() };

  const words = measure.isFixed ? whole : timed;
  for (const phrases of measure.named) words.take(...phrases);
  if (measure === DEATH_IN_HOSPITAL) words.take('inpatient');
  if (measure.expression(USUAL_PERIOD) === 'postoperative_aki') {
    for (const phrase of ['7 days', 'surgery', 'postoperative']) words.take(phrase);
  }
  return {
    expression: measure.expression(period ?? USUAL_PERIOD),
    column: measure.column,
    unused: words.rest(),
    assumesPeriod: !measure.isFixed && period === undefined,
  };
}
