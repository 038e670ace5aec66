import type { ColumnAnswers } from '../answers';
import { optionsOf, type Asked } from '../questions';
import type { ColumnProfiler } from './column-profile';
import { hintOf, wordsOf } from './name-hints';
import { counted, describeCells, joinPlaces, type LineWord, type Places } from './places';

export interface ColumnContext {
  name: string;
  word: LineWord;
  /** The column's own answers, over those given for its file. */
  answers: ColumnAnswers;
}

const KEEP_TEXT = 'Keep the whole column as text';
const PRESSURE = /(^| )(bp|nibp|abp|blood ?pressure)( |$)/;
const MOST_UNITS = 3;

/** Paths start at the column. */
export function ask(
  { answers }: ColumnContext,
  key: keyof ColumnAnswers,
  question: Omit<Asked, 'path' | 'answered'>,
): Asked {
  return { ...question, path: [key], answered: answers[key] !== undefined };
}

/** "start_bp" gives its two pressures, and "pre/post_weight" its two weights. */
export function partNames(name: string): [string, string] {
  const [, before, first, second, after] = /^(.*?)(\p{L}+)\/(\p{L}+)(.*)$/u.exec(name) ?? [];
  if (PRESSURE.test(wordsOf(name))) return [`${name}_systolic`, `${name}_diastolic`];
  if (first && second) return [`${before}${first}${after}`, `${before}${second}${after}`];
  return [`${name}_1`, `${name}_2`];
}

/** Questions about a column that is numbers but for some of its cells. */
export function askAboutNumbers(column: ColumnProfiler, context: ColumnContext): Asked[] {
  const { clues } = column;
  const profile = column.finish();
  const { name, word } = context;
  const values = profile.filled - profile.placeholders;
  if (clues.pairs.count * 2 > values) return [askAboutPairs(column, context)];

  const limits =
    hintOf(name) === 'age' ? clues.limits : joinPlaces(clues.limits, clues.topCodedAges);
  const withUnits = clues.remarks.size <= MOST_UNITS ? clues.annotated.count : 0;
  const numeric = profile.numbers + withUnits + (profile.numbers > 0 ? limits.count : 0);
  if (numeric === 0 || numeric * 2 < values) return [];

  // Stages such as 1, 2 and 3a, or bands such as "<20", are as likely to be meant as they are.
  const mayBeCategories = profile.distinct <= 8 && profile.filled >= profile.distinct * 4;
  const shared = { need: mayBeCategories ? 'optional' : 'inApp', assumed: 'text' } as const;
  const suggest = (value: string) => (mayBeCategories ? undefined : value);
  const found = (what: string, places: Places) => `${what}: ${describeCells(places, word)}.`;
  const words = joinPlaces(clues.words, clues.pairs, clues.dates);
  const questions: Asked[] = [];

  if (limits.count > 0) {
    questions.push(
      ask(context, 'limits', {
        ...shared,
        title: 'What should a value beyond a limit count as?',
        detail: found('Not a number, but below or above one', limits),
        options: optionsOf({
          limit: 'The limit itself',
          half: 'Half of a lower limit; an upper limit itself',
          missing: 'Missing',
          text: KEEP_TEXT,
        }),
        suggested: suggest('limit'),
      }),
    );
  }
  if (clues.annotated.count > 0) {
    const differ = clues.remarks.size > 1;
    const hasFractions = clues.mixesFractionsWithPercentages();
    const caution = [
      differ ? ' The words differ between cells, and no unit is converted.' : '',
      hasFractions ? ' The plain numbers look like fractions, but “55%” would be read as 55.' : '',
    ].join('');
    questions.push(
      ask(context, 'annotated', {
        ...shared,
        title: 'Should the number be taken out?',
        detail: found('A number with a unit or a comment', clues.annotated) + caution,
        options: optionsOf({
          number: 'Take the number, and drop the words',
          missing: 'Treat those cells as missing',
          text: KEEP_TEXT,
        }),
        suggested: differ || hasFractions ? undefined : suggest('number'),
      }),
    );
  }
  if (words.count > 0) {
    questions.push(
      ask(context, 'words', {
        ...shared,
        title: 'What should the cells that are not numbers count as?',
        detail: found('Not a number', words),
        options: optionsOf({ missing: 'Missing, and the rest as numbers', text: KEEP_TEXT }),
        suggested: suggest('missing'),
      }),
    );
  }
  if (clues.onlyPoint.count > 0 && clues.onlyComma.count > 0) {
    const [fewer] = [clues.onlyPoint, clues.onlyComma].sort((a, b) => a.count - b.count);
    questions.push(
      ask(context, 'mixedMarks', {
        ...shared,
        title: 'Do points and commas both mark decimals?',
        detail: found('Written with the other decimal mark', fewer!),
        options: optionsOf({ decimal: 'Yes, both mark decimals', text: KEEP_TEXT }),
        suggested: clues.twoWayNumbers.count === 0 ? 'decimal' : undefined,
      }),
    );
  }
  if (clues.hasDoubtfulThousands()) questions.push(askAboutThousands(column, context));
  return questions;
}

function askAboutThousands({ clues }: ColumnProfiler, context: ColumnContext): Asked {
  const cells = describeCells(joinPlaces(clues.twoWayNumbers, clues.spacedNumbers), context.word);
  return ask(context, 'mixedMarks', {
    title: 'Are they thousands?',
    detail: `Read as thousands, these are over a hundred times any other value: ${cells}.`,
    need: 'inApp',
    options: optionsOf({
      thousands: 'Yes, they are thousands',
      ...(clues.spacedNumbers.count === 0 && {
        decimal: 'No: points and commas both mark decimals',
      }),
      text: KEEP_TEXT,
    }),
    assumed: 'text',
  });
}

function askAboutPairs(column: ColumnProfiler, context: ColumnContext): Asked {
  const { name, word, answers } = context;
  const { pairs, serials, otherNumbers, limits, topCodedAges, annotated, words, dates } =
    column.clues;
  const rest = joinPlaces(serials, otherNumbers, limits, topCodedAges, annotated, words, dates);
  const loss =
    rest.count > 0 ? ` A split leaves missing the other ${describeCells(rest, word)}.` : '';
  const patterns = pairs.patterns.map((pattern) => `“${pattern}”`).join(' or ');
  return ask(context, 'pairs', {
    title: 'Should it become two columns?',
    detail: `There are two numbers in ${counted(pairs.count, 'cell')}, written like ${patterns}.${loss}`,
    need: 'inApp',
    options: optionsOf({ split: 'Split it into two columns of numbers', text: KEEP_TEXT }),
    suggested: PRESSURE.test(wordsOf(name)) || name.includes('/') ? 'split' : undefined,
    assumed: 'text',
    parts: answers.splitInto ?? partNames(name),
  });
}

/** For a column in which every number fits both decimal marks. */
export function askAboutDecimals(
  column: ColumnProfiler,
  context: ColumnContext,
  fileMark: 'point' | 'comma' | undefined,
  isStated: boolean,
): Asked {
  const hasCommas = column.finish().numbersWithComma > 0;
  return ask(context, 'decimal', {
    title: `Does the ${hasCommas ? 'comma' : 'point'} mark decimals or thousands?`,
    detail: `Either reading fits ${describeCells(column.clues.twoWayNumbers, context.word)}.`,
    need: isStated ? 'inApp' : 'always',
    options: optionsOf({
      comma: hasCommas ? 'Decimals: 1,250 is one and a quarter' : 'Thousands: 1.250 is 1250',
      point: hasCommas ? 'Thousands: 1,250 is 1250' : 'Decimals: 1.250 is one and a quarter',
      text: KEEP_TEXT,
    }),
    suggested: fileMark,
    assumed: isStated ? fileMark : undefined,
    flag: '--decimal comma, or --decimal point',
  });
}

export function askAboutNines(places: Places, context: ColumnContext): Asked {
  return ask(context, 'nines', {
    title: 'Is that a code for “missing”?',
    detail: `A number made only of nines lies far from all the others: ${describeCells(places, context.word)}.`,
    need: 'inApp',
    options: optionsOf({ missing: 'Yes: treat it as missing', keep: 'No: it is a real value' }),
    suggested: 'missing',
    assumed: 'keep',
  });
}
