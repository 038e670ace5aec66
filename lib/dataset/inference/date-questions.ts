import { optionsOf, type Asked } from '../questions';
import type { ColumnProfiler } from './column-profile';
import { ask, type ColumnContext } from './column-questions';
import { hintOf, type NameHint } from './name-hints';
import { counted, describeCells, joinPlaces } from './places';
import type { DateOrder } from './times';

const KEEP_TEXT = 'Keep the whole column as text';
const ORDERS = {
  dayFirst: 'Day first: 01/02 is the first of February',
  monthFirst: 'Month first: 01/02 is the second of January',
  yearFirst: 'Year first, then month, then day',
};
const DATE_HINTS: NameHint[] = ['date', 'birthDate', 'birthDateIfTime'];
const ORDER_FLAG = '--dates day-first, or --dates month-first';

export interface DateContext extends ColumnContext {
  /** The order of the file's other dates, if they agree on one. */
  fileOrder?: DateOrder;
  thisYear: number;
}

/** Whether most of a column is dates, or day numbers under a name for dates. */
export function holdsDates(column: ColumnProfiler, name: string): boolean {
  const { dates, serials } = column.clues;
  const { filled, placeholders, dateShaped } = column.finish();
  const hint = hintOf(name);
  const written = Math.max(dates.count, dateShaped);
  const mayBeSerials = (hint !== undefined && DATE_HINTS.includes(hint)) || written * 10 > filled;
  return (written + (mayBeSerials ? serials.count : 0)) * 2 > filled - placeholders;
}

/** `mended` is the column as the answers so far leave it. */
export function askAboutDates(
  raw: ColumnProfiler,
  mended: ColumnProfiler,
  context: DateContext,
): Asked[] {
  const { clues } = raw;
  const { word } = context;
  const questions = askForOrder(raw, mended, context);
  if (clues.shortYears.count > 0) questions.push(askForCentury(raw, context));
  if (seemsSwapped(raw)) questions.push(askAboutSwap(raw, context));

  const hasSerials = clues.serials.count > 0;
  if (hasSerials) {
    const numbers = joinPlaces(clues.serials, clues.otherNumbers);
    questions.push(
      ask(context, 'serialDates', {
        title: 'Are these numbers Excel’s dates?',
        detail: `Excel stores a date as a count of days, and there are numbers in ${describeCells(numbers, word)}.`,
        need: 'inApp',
        options: optionsOf({
          excel: 'Yes: 45292 is 1 January 2024',
          excel1904: 'Yes, from an old Mac workbook: 45292 is 2 January 2028',
          keep: 'No: leave them as they are',
        }),
        suggested: 'excel',
        assumed: 'keep',
      }),
    );
  }

  const { words, pairs, limits, topCodedAges, annotated, otherNumbers } = clues;
  const bad = joinPlaces(
    words,
    pairs,
    limits,
    topCodedAges,
    annotated,
    ...(hasSerials ? [] : [otherNumbers]),
  );
  const clashes = clashesInOrder(raw);
  const isStillText = mended !== raw && mended.clues.otherNumbers.count > 0;
  if (bad.count > 0 || clashes || isStillText || context.answers.badDates) {
    const places = bad.count > 0 ? bad : mended.clues.otherNumbers;
    questions.push(
      ask(context, 'badDates', {
        title: 'What should the cells that are not dates count as?',
        detail: [
          places.count > 0 ? `Not a valid date: ${describeCells(places, word)}.` : '',
          clashes ? 'Some dates do not exist in the order chosen.' : '',
        ]
          .join(' ')
          .trim(),
        need: 'inApp',
        options: optionsOf({ missing: 'Missing, and the rest as dates', text: KEEP_TEXT }),
        suggested: clashes ? undefined : 'missing',
        assumed: 'text',
      }),
    );
  }
  return questions;
}

/**
 * A spreadsheet that expects the other order turns 01/03/2024 into the wrong date, and leaves
 * 25/03/2024 as text. No true date is then after the 12th, and every one in text is.
 */
function seemsSwapped(column: ColumnProfiler): boolean {
  const { dayFirstTimes, monthFirstTimes } = column.finish();
  const { isoDates, shortYearsFit } = column.clues;
  const fitsDayFirst = dayFirstTimes + shortYearsFit.dayFirst > isoDates.all;
  const fitsMonthFirst = monthFirstTimes + shortYearsFit.monthFirst > isoDates.all;
  return isoDates.late === 0 && isoDates.swappable > 1 && fitsDayFirst !== fitsMonthFirst;
}

function askAboutSwap({ clues }: ColumnProfiler, context: DateContext): Asked {
  return ask(context, 'swappedDates', {
    title: 'Did a spreadsheet swap the day and the month?',
    detail: `Every date after the 12th of a month is text, and none of the other ${counted(clues.isoDates.all, 'date')} is. That happens when dates are typed in an order that the spreadsheet does not expect.`,
    need: 'inApp',
    options: optionsOf({
      swap: 'Yes: swap them back in the dates that it understood',
      keep: 'No: read them as they stand',
    }),
    assumed: 'keep',
  });
}

/** Some dates can only be day first, and others only month first. */
function clashesInOrder(column: ColumnProfiler): boolean {
  const { dayFirstTimes, monthFirstTimes } = column.finish();
  const { dates, shortYears } = column.clues;
  return Math.max(dayFirstTimes, monthFirstTimes) < dates.count - shortYears.count;
}

function askForOrder(raw: ColumnProfiler, mended: ColumnProfiler, context: DateContext): Asked[] {
  const { dayFirstTimes, monthFirstTimes, twoWayTimes } = raw.finish();
  const { shortYearsFit, dates } = raw.clues;
  const best = Math.max(...Object.values(shortYearsFit));
  const shortOrders = Object.entries(shortYearsFit).filter(([, fits]) => fits > 0 && fits === best);
  const clashes = clashesInOrder(raw) || clashesInOrder(mended);
  const fitsBoth = dayFirstTimes === monthFirstTimes && twoWayTimes > 0;
  const mayStartWithYear = shortOrders.some(([order]) => order === 'yearFirst');
  if (!clashes && !fitsBoth && shortOrders.length < 2 && !mayStartWithYear) return [];

  const orders = best > 0 ? shortOrders.map(([order]) => order) : ['dayFirst', 'monthFirst'];
  const labels = Object.entries(ORDERS).filter(([order]) => orders.includes(order));
  const [only, second] = orders.filter((order) => order !== 'yearFirst');
  const patterns = dates.patterns.map((pattern) => `“${pattern}”`).join(' or ');
  return [
    ask(context, 'dates', {
      title: mayStartWithYear ? 'In which order are the dates?' : 'Is the day or the month first?',
      detail: clashes
        ? `The dates are written like ${patterns}. Some can only be day first, and others only month first.`
        : `The dates are written like ${patterns}, and can be read in more than one order.`,
      need: clashes ? 'inApp' : 'always',
      options: optionsOf({ ...Object.fromEntries(labels), text: KEEP_TEXT }),
      suggested: second ? context.fileOrder : (only ?? 'yearFirst'),
      assumed: clashes ? 'text' : undefined,
      flag: clashes ? undefined : ORDER_FLAG + (mayStartWithYear ? ', or --dates year-first' : ''),
    }),
  ];
}

function askForCentury(raw: ColumnProfiler, context: DateContext): Asked {
  const { thisYear, answers, word } = context;
  const range = (latest: number) => ({ value: latest, label: `From ${latest - 99} to ${latest}` });
  const question = ask(context, 'latestYear', {
    title: 'Which years are meant?',
    detail: `The year has only two digits in ${describeCells(raw.clues.shortYears, word)}.`,
    need: 'always',
    options: [range(thisYear), range(1999), range(2099), { value: 'text', label: KEEP_TEXT }],
    suggested: thisYear,
    flag: `--latest-year YEAR, such as ${thisYear} for the hundred years up to now`,
  });
  return { ...question, answered: question.answered || answers.dates === 'text' };
}
