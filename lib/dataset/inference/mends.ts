import type { ColumnAnswers } from '../answers';
import { isAnyNumber, isMissing, isPlaceholder, isTopCodedAge } from './cell-text';
import { readTime, withFullYear, type DateOrder } from './times';

/** What an admin's answers do to a cell's text before it is typed. */
export interface Mend {
  /** Which number of a pair such as `120/80` to keep. */
  part?: 0 | 1;
  limits?: 'limit' | 'half' | 'missing';
  annotated?: 'number' | 'missing';
  blankWords?: boolean;
  commaIsPoint?: boolean;
  /** `>89` is left for the rule on ages. */
  isAge?: boolean;
  serialDates?: 'excel' | 'excel1904';
  /** Day and month change places in year-first dates. */
  swapDates?: boolean;
  shortYears?: { latestYear: number; yearFirst: boolean };
  /** Cells that are a date in none of these orders are missing. */
  blankBadDates?: DateOrder[];
}

const NUMBER = String.raw`[-+−]?(?:\d(?:[\d.,]*\d)?|[.,]\d+)`;
/** A unit may hold digits, as in `x10^9/L` and `kg/m2`. A comment may not, as it could be a result. */
const REMARK = String.raw`(?:\s?[x×*] ?10\^?\d+ ?\/ ?\p{L}+|\s?[\p{L}/]+\/(?:1[.,]73 ?)?m2|[\s,;]*[\p{L}%°*?(†‡'"\x60]\D*)`;

const LIMIT = new RegExp(String.raw`^(?:[<>]=?|[≤≥])\s*(${NUMBER})(${REMARK})?$`, 'u');
const PAIR = new RegExp(String.raw`^(${NUMBER}) ?/ ?(${NUMBER})(?: ?mm ?hg)?$`, 'iu');
const ANNOTATED = new RegExp(String.raw`^([$£€~≈] ?)?(${NUMBER})(${REMARK})?$`, 'u');
const LONGEST_MENDED = 200;

/** From 1927 to 2119. Earlier days have fewer digits, and are too like other numbers. */
const SERIAL_DATE = /^[1-7]\d{4}(?:[.,]\d+)?$/;
/** In a column that is known to hold dates, from March 1900, after Excel's false leap day. */
const ANY_SERIAL_DATE = /^(?:6[1-9]|[7-9]\d|[1-9]\d{2,3}|[1-7]\d{4})(?:[.,]\d+)?$/;
/** As day numbers these would fall before 1928. They are far more often a year, or "unknown". */
const YEAR_OR_NINES = /^(?:(?:19|20)\d\d|9+)$/;
const SWAPPABLE_DATE = /^(\d{4})-(\d\d)-(0\d|1[0-2])(?!\d)/;
const EPOCHS = { excel: Date.UTC(1899, 11, 30), excel1904: Date.UTC(1904, 0, 1) };

export type Dressing = { kind: 'limit' | 'annotated'; number: string; remark: string };

/** Takes apart a cell that is not a plain number, but holds exactly one. */
export function dressingOf(text: string): Dressing | undefined {
  if (text.length > LONGEST_MENDED) return undefined;
  const [, limit, unit = ''] = LIMIT.exec(text) ?? [];
  if (limit && isAnyNumber(limit)) return { kind: 'limit', number: limit, remark: unit.trim() };
  const [, sign = '', number, remark = ''] = ANNOTATED.exec(text) ?? [];
  if (!number || !isAnyNumber(number)) return undefined;
  return { kind: 'annotated', number, remark: (sign + remark).trim() };
}

export function partsOf(text: string): [string, string] | undefined {
  const [, first, second] = (text.length <= LONGEST_MENDED && PAIR.exec(text)) || [];
  return first && second && isAnyNumber(first) && isAnyNumber(second) ? [first, second] : undefined;
}

export function isSerialDate(text: string): boolean {
  return SERIAL_DATE.test(text);
}

/** One mend for each column that this one becomes. Empty if its cells stay as they are. */
export function mendsFor(answers: ColumnAnswers, file: ColumnAnswers, isAge: boolean): Mend[] {
  const { limits, annotated, serialDates, dates } = answers;
  if (answers.pairs === 'split') return [{ part: 0 }, { part: 1 }];

  const mend: Mend = {};
  const staysText = [limits, annotated, answers.words, answers.mixedMarks].includes('text');
  if (!staysText) {
    if (limits && limits !== 'text') mend.limits = limits;
    if (annotated && annotated !== 'text') mend.annotated = annotated;
    if (answers.words === 'missing') mend.blankWords = true;
    if (answers.mixedMarks === 'decimal') mend.commaIsPoint = true;
  }
  if (serialDates && serialDates !== 'keep') mend.serialDates = serialDates;
  if (answers.swappedDates === 'swap') mend.swapDates = true;
  const latestYear = answers.latestYear ?? file.latestYear;
  if (typeof latestYear === 'number') {
    mend.shortYears = { latestYear, yearFirst: (dates ?? file.dates) === 'yearFirst' };
  }
  if (answers.badDates === 'missing' && dates !== 'text' && latestYear !== 'text') {
    const isChosen = dates === 'dayFirst' || dates === 'monthFirst';
    mend.blankBadDates = isChosen ? [dates] : ['dayFirst', 'monthFirst'];
  }
  return Object.keys(mend).length === 0 ? [] : [{ ...mend, isAge }];
}

/** The cell as it would have been written in a clean file. Empty is missing. */
export function mendText(text: string, mend: Mend): string {
  if (isMissing(text)) return '';
  if (mend.part !== undefined) return partsOf(text)?.[mend.part] ?? '';
  const number = mendNumber(text, mend);
  return mendDate(mend.commaIsPoint ? number.replace(/^([^.,]*),(\d+)$/, '$1.$2') : number, mend);
}

/** The number is halved once it has been read, since only then is its decimal mark known. */
export function isHalved(text: string, mend: Mend): boolean {
  return mend.limits === 'half' && (text.startsWith('<') || text.startsWith('≤'));
}

function mendNumber(text: string, mend: Mend): string {
  if (!mend.limits && !mend.annotated && !mend.blankWords) return text;
  if (isAnyNumber(text) || isPlaceholder(text) || (mend.isAge && isTopCodedAge(text))) return text;
  const dressing = dressingOf(text);
  if (!dressing) return mend.blankWords ? '' : text;
  const answer = dressing.kind === 'limit' ? mend.limits : mend.annotated;
  if (!answer) return text;
  return answer === 'missing' ? '' : dressing.number;
}

function mendDate(written: string, mend: Mend): string {
  const { serialDates, swapDates, shortYears, blankBadDates } = mend;
  const text = swapDates ? written.replace(SWAPPABLE_DATE, '$1-$3-$2') : written;
  if (serialDates && ANY_SERIAL_DATE.test(text) && !YEAR_OR_NINES.test(text)) {
    const seconds = Math.round(Number(text.replace(',', '.')) * 86_400);
    return new Date(EPOCHS[serialDates] + seconds * 1000).toISOString().slice(0, 19);
  }
  const full = shortYears ? withFullYear(text, shortYears.latestYear, shortYears.yearFirst) : text;
  if (!blankBadDates) return full;
  return blankBadDates.some((order) => readTime(full, order) !== undefined) ? full : '';
}
