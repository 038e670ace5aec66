import { isMissing, isPlaceholder, isTopCodedAge, readBoolean, readNumber } from './cells';
import { hasDateShape, hasTimeZone, readTime } from './times';

const EMPTY_PROFILE = {
  filled: 0,
  placeholders: 0,
  booleans: 0,
  topCodedAges: 0,
  /** Cells that are numbers if the decimal mark is a point, and those that are if it is a comma. */
  pointNumbers: 0,
  commaNumbers: 0,
  numbersWithPoint: 0,
  numbersWithComma: 0,
  wholeNumbers: 0,
  /** Numbers that would lose a leading zero or a final digit if they were stored as numbers. */
  fragileNumbers: 0,
  /** Numbers with a unit, a currency sign or spaces between thousands. */
  dressedNumbers: 0,
  dayFirstTimes: 0,
  monthFirstTimes: 0,
  /** Dates that fall on different days in the two orders. */
  twoWayTimes: 0,
  zonedTimes: 0,
  dateShaped: 0,
  contactDetails: 0,
  words: 0,
  shortest: Infinity,
  longest: 0,
  /** Cells that are the heading itself, and cells with its pattern of letters and digits. */
  sameAsHeading: 0,
  shapedLikeHeading: 0,
  /** Distinct values among the first `sampled` filled cells. */
  distinct: 0,
  sampled: 0,
  differsOnlyInCase: false,
  /** The cells run 1, 2, 3 or 0, 1, 2 from the first row to the last. */
  countsRows: false,
};

/** Counts over every cell of a column. It holds no value. */
export type ColumnProfile = typeof EMPTY_PROFILE;

const MOST_PENDING_VALUES = 2000;
const MOST_PENDING_CHARACTERS = 200_000;

const FRAGILE_NUMBER = /^(?:0\d|[+-]?\d{16,}$)/;
const WHOLE_NUMBER = /^[+-]?\d+$/;
const DRESSED_NUMBER = /^(?:[$£€] ?-?[\d.,]+|-?[\d.,]+(?:%|\s\S{1,8}|(?:[\s']\d{3})+[\d.,]*))$/;
const CONTACT_DETAILS = [
  /[\w.+-]@[\w-]{1,63}\.[a-z]{2}/i,
  /\b\d{3}-\d\d-\d{4}\b/,
  /(?:\(\d{3}\) ?|\b\d{3}[-. ])\d{3}[-. ]\d{4}\b/,
  /^(?:\+\d{1,3}|0\d{2,4}) \d[\d ]{5,12}\d$/,
];

export function holdsContactDetails(text: string): boolean {
  return text.length >= 6 && CONTACT_DETAILS.some((pattern) => pattern.test(text));
}

/** "ZQ-7731" and "AB-12" both give "A-9". */
function shapeOf(text: string): string {
  return text
    .replace(/\p{Lu}+/gu, 'A')
    .replace(/\p{Ll}+/gu, 'a')
    .replace(/\d+/g, '9');
}

/** Builds a column's profile in bounded memory, looking once at a value that repeats. */
export class ColumnProfiler {
  private readonly profile = { ...EMPTY_PROFILE, countsRows: true };
  private readonly headingShape: string;
  private readonly pending = new Map<string, { count: number }>();
  private pendingCharacters = 0;
  private nextRowNumber: number | undefined;

  constructor(private readonly heading: string) {
    this.headingShape = shapeOf(heading);
  }

  add(text: string): void {
    if (this.profile.countsRows) {
      this.nextRowNumber ??= text === '0' ? 0 : 1;
      this.profile.countsRows = text === String(this.nextRowNumber++);
    }
    if (isMissing(text)) return;

    const seen = this.pending.get(text);
    if (seen) {
      seen.count++;
      return;
    }
    this.pending.set(text, { count: 1 });
    this.pendingCharacters += text.length;
    if (
      this.pending.size >= MOST_PENDING_VALUES ||
      this.pendingCharacters >= MOST_PENDING_CHARACTERS
    ) {
      this.flush();
    }
  }

  finish(): ColumnProfile {
    this.flush();
    return this.profile;
  }

  private flush(): void {
    const { profile, pending } = this;
    for (const [text, { count }] of pending) this.tally(text, count);
    if (profile.sampled === 0) {
      profile.sampled = profile.filled;
      profile.distinct = pending.size;
      const folded = new Set([...pending.keys()].map((text) => text.toLowerCase()));
      profile.differsOnlyInCase = folded.size < pending.size;
    }
    pending.clear();
    this.pendingCharacters = 0;
  }

  private tally(text: string, count: number): void {
    const { profile } = this;
    profile.filled += count;
    profile.shortest = Math.min(profile.shortest, text.length);
    profile.longest = Math.max(profile.longest, text.length);
    if (this.tallyNumber(text, count)) return;

    profile.words += text.split(' ').length * count;
    if (text.length < 30 && DRESSED_NUMBER.test(text)) profile.dressedNumbers += count;
    if (text === this.heading) profile.sameAsHeading += count;
    if (text.length < 100 && shapeOf(text) === this.headingShape) {
      profile.shapedLikeHeading += count;
    }

    if (isPlaceholder(text)) profile.placeholders += count;
    else if (readBoolean(text) !== undefined) profile.booleans += count;
    else if (isTopCodedAge(text)) profile.topCodedAges += count;
    else if (holdsContactDetails(text)) profile.contactDetails += count;
    else this.tallyTime(text, count);
  }

  private tallyNumber(text: string, count: number): boolean {
    const { profile } = this;
    const fitsPoint = readNumber(text, 'point') !== undefined;
    const fitsComma = readNumber(text, 'comma') !== undefined;
    if (!fitsPoint && !fitsComma) return false;

    if (fitsPoint) profile.pointNumbers += count;
    if (fitsComma) profile.commaNumbers += count;
    if (text.includes('.')) profile.numbersWithPoint += count;
    if (text.includes(',')) profile.numbersWithComma += count;
    if (WHOLE_NUMBER.test(text)) profile.wholeNumbers += count;
    if (FRAGILE_NUMBER.test(text)) profile.fragileNumbers += count;
    return true;
  }

  private tallyTime(text: string, count: number): void {
    const { profile } = this;
    const dayFirst = readTime(text, 'dayFirst');
    const monthFirst = readTime(text, 'monthFirst');
    if (dayFirst !== undefined) profile.dayFirstTimes += count;
    if (monthFirst !== undefined) profile.monthFirstTimes += count;
    if (dayFirst !== monthFirst) profile.twoWayTimes += count;
    if (hasTimeZone(text)) profile.zonedTimes += count;
    if ((dayFirst ?? monthFirst) !== undefined || hasDateShape(text)) profile.dateShaped += count;
  }
}
