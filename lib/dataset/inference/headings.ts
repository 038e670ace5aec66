import { Refusal } from '../../refusal';
import { IMPORT_LIMITS } from '../import-limits';
import { ROW_NUMBER_COLUMN } from '../mapping';
import { isMissing, isPlaceholder, readNumber } from './cells';
import { holdsContactDetails, type ColumnProfile } from './column-profile';
import { hintOf, wordsOf } from './name-hints';
import { hasDateShape, readTime } from './times';

// The first line may be a patient, so no refusal here quotes a heading.

const RESERVED_NAMES = new Set([ROW_NUMBER_COLUMN, '__proto__']);
const CENSORED_NUMBER = /^[<>≤≥=\s]*[\d.,]+\s*\+?$/;
const FEWEST_TYPED = 3;
const USUAL_HEADING =
  /(^| )(sex|gender|group|arm|outcome|status|type|category|diagnosis|treatment|drug|result|label|description|value|date|site)( |$)/;

/** Column names from a file's first line, or a refusal if it cannot be a line of headings. */
export function namesFromHeadings(fileName: string, headings: string[]): string[] {
  const valueAt = headings.findIndex(looksLikeValue);
  if (valueAt >= 0) throw noHeadings(fileName, valueAt);

  const places = new Map<string, number>();
  return headings.map((heading, index) => {
    const tidy = heading
      .normalize('NFC')
      .replace(/\p{Cf}/gu, '')
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .replaceAll('`', "'")
      .trim();
    const name = tidy === '' || RESERVED_NAMES.has(tidy) ? `column_${index + 1}` : tidy;
    if (name.length > IMPORT_LIMITS.nameLength) {
      throw new Refusal(
        `${fileName}: the name of column ${index + 1} is longer than ${IMPORT_LIMITS.nameLength} characters. Shorten it and import again.`,
        'limit',
      );
    }
    const earlier = places.get(name.toLowerCase());
    if (earlier !== undefined) {
      throw new Refusal(
        `${fileName}: columns ${earlier + 1} and ${index + 1} have the same name, letter case aside. Check that the first line gives each column its own name, and import again.`,
      );
    }
    places.set(name.toLowerCase(), index);
    return name;
  });
}

/** Refuses a first line that is like the rows beneath it, though it holds only words and ids. */
export function checkHeadingsAgainstRows(
  fileName: string,
  columns: { heading: string; profile: ColumnProfile }[],
): void {
  const idAt = columns.findIndex(
    ({ heading, profile }) =>
      /\d{3}/.test(heading) && profile.shapedLikeHeading * 2 > profile.filled,
  );
  if (idAt >= 0) throw noHeadings(fileName, idAt);

  const unnamed = columns.filter(({ heading, profile }) => heading === '' && profile.filled > 0);
  // R and pandas leave the first column, of row numbers, without a name.
  const isRowNumbers = unnamed.length === 1 && unnamed[0] === columns[0];
  if (!isRowNumbers && unnamed.length * 2 >= columns.length) {
    throw new Refusal(
      `${fileName}: the first line leaves most columns without a name. Remove any title above the column names, and import again.`,
    );
  }

  const recurring = columns.filter(({ profile }) => profile.sameAsHeading > 0);
  const convincing = columns.filter(({ heading, profile }) => standsApart(heading, profile));
  if (convincing.length === 0 || recurring.length > convincing.length) {
    throw noHeadings(fileName, recurring[0] ? columns.indexOf(recurring[0]) : 0);
  }
}

/** True of a first row with no number or date, that alone has words in a column of those. */
export function looksLikeUnits(cells: string[], profiles: ColumnProfile[]): boolean {
  if (cells.some(looksLikeValue)) return false;
  return profiles.some((profile, index) => {
    const cell = cells[index] ?? '';
    if (isMissing(cell) || isPlaceholder(cell) || CENSORED_NUMBER.test(cell)) return false;
    const typed = Math.max(profile.pointNumbers, profile.commaNumbers, profile.dateShaped);
    return typed >= FEWEST_TYPED && typed === profile.filled - profile.placeholders - 1;
  });
}

function looksLikeValue(heading: string): boolean {
  return (
    readNumber(heading, 'point') !== undefined ||
    readNumber(heading, 'comma') !== undefined ||
    readTime(heading) !== undefined ||
    hasDateShape(heading) ||
    holdsContactDetails(heading)
  );
}

function standsApart(heading: string, profile: ColumnProfile): boolean {
  if (isMissing(heading) || isPlaceholder(heading) || profile.sameAsHeading > 0) return false;
  if (hintOf(heading) || USUAL_HEADING.test(wordsOf(heading))) return true;
  const typed = Math.max(profile.pointNumbers, profile.commaNumbers, profile.dateShaped);
  if (typed * 2 > profile.filled) return true;
  return /^[a-z][a-z\d_.]*$/.test(heading) && profile.shapedLikeHeading === 0;
}

function noHeadings(fileName: string, index: number): Refusal {
  return new Refusal(
    `${fileName}: the first line looks like data, not column names (see column ${index + 1}). Start the file with a line that names each column in words, such as patient_id, and import again.`,
  );
}
