import type { Table } from '../../dataset/mapping';
import { formatNumber } from '../../present/format';
import { DAYS_AFTER_DEATH, OLDEST_AGE, PLACEHOLDER_YEAR, type FaultTally } from './check';

const ALTERNATIVES = new Intl.ListFormat('en-GB', { type: 'disjunction' });
const CORRECT = 'Correct them in the source and add a version, or leave them out in each study.';

export function quoted(name: string): string {
  return `“${name}”`;
}

export function codesInWords(codes: string[]): string {
  return ALTERNATIVES.format(codes.map((code) => code.replace('-', '−')));
}

function examplesOf({ examples = [] }: FaultTally): string {
  const items = examples.map(({ code, units }) => `${code} is in ${ALTERNATIVES.format(units)}`);
  return items.length > 0 ? ` (${items.join('; ')})` : '';
}

/** What is wrong, to follow "In 20 rows, ", and what to do. It quotes limits, never values. */
export function wordFault(fault: FaultTally, table: Table): [wrong: string, nextStep: string] {
  const { check } = fault;
  if (check.kind === 'duplicateRows') {
    return [
      'every column repeats an earlier row',
      'Counts and sums take in each copy. If they are not separate events, drop the duplicates and add a version.',
    ];
  }
  const column = quoted(check.column);
  switch (check.kind) {
    case 'duplicateKey':
      return [
        `${column} is shared with another row, though it should stand for one ${table.noun.one}`,
        'Keep one row for each id in the source and add a version, or correct the key under Mapping.',
      ];
    case 'noPatient':
      return [`${column} is empty`, 'Studies leave out a row with no patient. Fill in the ids.'];
    case 'orphan':
      return [
        `${column} matches no row of ${quoted(check.parent.name)}`,
        'Check that both tables come from the same extract, and spell their ids alike.',
      ];
    case 'endsBeforeStart':
      return [
        `${column} comes before ${quoted(check.start)}`,
        `Their durations are negative. ${CORRECT}`,
      ];
    case 'beforeBirth':
      return [`${column} is before the patient’s year of birth`, CORRECT];
    case 'tooOld':
      return [
        `the patient is over ${OLDEST_AGE} years old at ${column}`,
        `Check the dates of birth. ${CORRECT}`,
      ];
    case 'afterDeath':
      return [`${column} is more than ${DAYS_AFTER_DEATH} days after the patient’s death`, CORRECT];
    case 'future':
      return [
        `${column} is later than the day on which the data was brought in`,
        'If the dates were shifted, say so under Mapping. Otherwise correct them and add a version.',
      ];
    case 'ancient':
      return [
        `${column} is on or before 1 January ${PLACEHOLDER_YEAR}`,
        'Such a date usually stands for an unknown one. Empty it in the source and add a version.',
      ];
    case 'implausible': {
      const [low, high] = check.limits.map((limit) =>
        formatNumber(limit).replace(/(\.\d*[1-9])0+$/, '$1'),
      );
      const what = check.measurement ? `${check.measurement.label} (${column})` : column;
      return [
        `${what} is outside ${low} to ${high}, which is not ${check.measurement ? 'plausible' : `a plausible ${check.quantity}`}`,
        `Check the unit, and look for slips of the keyboard. ${CORRECT}`,
      ];
    }
    case 'farValues':
      return [
        `${column} lies far beyond all its other values, by over 100 times their range`,
        `One such value can ruin a mean. ${CORRECT}`,
      ];
    case 'twoScales':
      return [
        `${column} looks like ${check.scales.large.unit}, while in others it looks like ${check.scales.small.unit}`,
        'Convert them to one unit, in the source or by harmonising.',
      ];
    case 'mixedUnits':
      return [
        `${column} is not the usual unit for the row’s ${quoted(check.code)}${examplesOf(fault)}`,
        'Values in different units cannot be compared. Under Mapping, bind each such code to a concept, which converts them.',
      ];
    case 'missingCodes':
      return [
        `${column} is ${codesInWords(check.codes.map(String))}, ${check.why}`,
        'Until it is declared missing, means and models take it as a real value.',
      ];
    case 'missingWord':
      return [
        `${column} is ${quoted(check.word)}`,
        'It counts as a category of its own. Declare it missing if it says nothing about the patient.',
      ];
  }
}
