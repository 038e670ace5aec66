import type { TableAnswers } from '../answers';
import { optionsOf, type Asked } from '../questions';
import { counted, describeLines, type LineWord, type Places } from './places';
import type { TableSurvey } from './table-survey';

interface Context {
  answers: TableAnswers;
  word: LineWord;
  /** The name of the column of patient ids. */
  person?: string;
  /** With no column of ids, two patients may well have the same values. */
  hasIds: boolean;
}

/** Questions about whole rows. */
export function askAboutRows(survey: TableSurvey, context: Context): Asked[] {
  const { answers, word, person, hasIds } = context;
  const { short, long, blankId, duplicate } = survey.faults;
  const about = (places: Places, key: keyof TableAnswers) => ({
    path: [key],
    place: describeLines(places, word),
    answered: answers[key] !== undefined,
  });
  const questions: Asked[] = [];

  if (long.count > 0) {
    questions.push({
      ...about(long, 'longRows'),
      title: 'Should the lines that are too long be left out?',
      detail: `There are too many fields for the column names, in ${counted(long.count, word)}. To keep them, put double quotes round any value that holds the separator, and import again.`,
      need: 'always',
      options: optionsOf({ skip: `Leave out ${counted(long.count, word)}` }),
    });
  }
  if (short.count > 0) {
    questions.push({
      ...about(short, 'shortRows'),
      title: 'What do the short lines mean?',
      detail: `There are too few fields in ${counted(short.count, word)}, the first with nothing for column ${survey.shortLength + 1}. The file may have been cut short.`,
      need: 'always',
      options: optionsOf({
        pad: 'Their last values are missing',
        skip: `Leave out ${counted(short.count, word)}`,
      }),
    });
  }
  if (blankId.count > 0) {
    questions.push({
      ...about(blankId, 'blankIds'),
      place: `${describeLines(blankId, word)}, column ${person}`,
      title: 'Whose are the rows with no id?',
      detail: `The patient’s id is missing in ${counted(blankId.count, 'row')}.`,
      need: 'always',
      options: optionsOf({
        fillDown: 'The patient’s above: fill the id down',
        skip: `Nobody’s: leave out ${counted(blankId.count, 'row')}`,
      }),
      // A few gaps are more often mistakes than a way of laying out the table.
      suggested: blankId.count * 5 > survey.rows ? 'fillDown' : undefined,
      flag: '--blank-ids fill-down, if they belong to the patient above, or --blank-ids skip',
    });
  }
  if (duplicate.count > 0) {
    questions.push({
      ...about(duplicate, 'duplicates'),
      title: 'Should exact duplicates be dropped?',
      detail: `An earlier row is repeated, in every column, by ${counted(duplicate.count, 'row')}.`,
      need: hasIds ? 'inApp' : 'optional',
      options: optionsOf({ drop: 'Keep only the first of each', keep: 'Keep them all' }),
      suggested: hasIds ? 'drop' : undefined,
      assumed: 'keep',
      flag: '--duplicates drop, or --duplicates keep',
    });
  }
  return [...questions, ...askAboutFoot(survey, context)];
}

function askAboutFoot({ foot }: TableSurvey, { answers, word }: Context): Asked[] {
  const isDoubtful = foot.doubtful.length > 0;
  const lines = (isDoubtful ? foot.doubtful : foot.notes).map(({ line }) => line);
  if (lines.length === 0) return [];
  const looks = foot.hasTotal
    ? 'The table ends with what looks like a total or an average, which would be counted as a patient.'
    : 'These stand apart from the table, and are mostly empty.';
  return [
    {
      path: ['lastRows'],
      place: describeLines({ count: lines.length, lines: lines.slice(0, 5) }, word),
      title: `Are the last ${word}s patients?`,
      detail: isDoubtful ? looks : 'These are sentences below the table.',
      need: isDoubtful ? 'always' : 'optional',
      options: optionsOf({ skip: 'No: leave them out', keep: 'Yes: keep them' }),
      suggested: 'skip',
      assumed: isDoubtful ? undefined : 'skip',
      answered: answers.lastRows !== undefined,
      flag: '--last-rows skip, or --last-rows keep',
    },
  ];
}

/** Everyone who studies the dataset reads these, so they count no rows and give no last row's place. */
export function warnAboutRows(
  { faults, shape }: TableSurvey,
  { answers, hasIds }: Context,
): string[] {
  const had = (fault: keyof typeof faults) => faults[fault].count > 0;
  const warnings = [
    shape.footLine !== undefined && 'Notes or totals below the table were left out.',
    had('repeatedNames') && 'Rows that only repeat the column names were left out.',
    Boolean(answers.skipRows?.length) && 'Some rows were left out, as asked.',
    had('long') && answers.longRows && 'Lines with too many fields were left out, as asked.',
    had('short') &&
      answers.shortRows === 'skip' &&
      'Lines with too few fields were left out, as asked.',
    had('short') &&
      answers.shortRows === 'pad' &&
      'In lines with too few fields, the last values were read as missing.',
    had('blankId') &&
      answers.blankIds === 'fillDown' &&
      'Rows with no patient id were given the id above.',
    had('blankId') &&
      answers.blankIds === 'skip' &&
      'Rows with no patient id were left out, as asked.',
    had('duplicate') &&
      shape.dropDuplicates &&
      'Rows that repeat an earlier one exactly were dropped.',
    had('duplicate') &&
      hasIds &&
      !shape.dropDuplicates &&
      'Some rows repeat an earlier one exactly, and were kept.',
  ];
  return warnings.filter((warning) => typeof warning === 'string');
}
