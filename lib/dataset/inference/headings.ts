import { shorten } from '../../present/shorten';
import { Refusal } from '../../refusal';
import { IMPORT_LIMITS } from '../import-limits';
import { ROW_NUMBER_COLUMN } from '../mapping';
import { looksLikeValue } from './find-table';

// The first line may be a patient, so no refusal here quotes a heading.

const RESERVED_NAMES = new Set([ROW_NUMBER_COLUMN, '__proto__']);
/** Leaves room for what is added to tell two names apart. */
const LONGEST_NAME = IMPORT_LIMITS.nameLength - 12;

function nameOf(heading: string, position: number): string {
  const tidy = heading
    .normalize('NFC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/^[` ]+|(?<![` ])[` ]+$/g, '')
    .replaceAll('`', "'");
  const isUsable = tidy !== '' && !RESERVED_NAMES.has(tidy);
  return isUsable ? shorten(tidy, LONGEST_NAME) : `column_${position + 1}`;
}

/** Gives every column a name of its own, even one past the last heading. */
export function columnNamer(headings: string[]): (position: number) => string {
  const written = new Set(headings.map((heading, place) => nameOf(heading, place).toLowerCase()));
  const taken = new Set<string>();
  const names: string[] = [];
  const add = () => {
    const wanted = nameOf(headings[names.length] ?? '', names.length);
    let name = wanted;
    const isFree = (folded: string) =>
      !taken.has(folded) && (name === wanted || !written.has(folded));
    for (let number = 2; !isFree(name.toLowerCase()); number++) name = `${wanted}_${number}`;
    taken.add(name.toLowerCase());
    names.push(name);
  };
  return (position) => {
    while (names.length <= position) add();
    return names[position]!;
  };
}

/** For a table of a known layout, in which each column must have its own name in words. */
export function namesFromHeadings(fileName: string, headings: string[]): string[] {
  const valueAt = headings.findIndex(looksLikeValue);
  if (valueAt >= 0) {
    throw new Refusal(
      `${fileName}: the first line looks like data, not column names (see column ${valueAt + 1}). Start the file with a line that names each column in words, such as patient_id, and import again.`,
    );
  }
  const names = headings.map(nameOf);
  const folded = names.map((name) => name.toLowerCase());
  const repeat = folded.findIndex((name, position) => folded.indexOf(name) !== position);
  if (repeat >= 0) {
    throw new Refusal(
      `${fileName}: columns ${folded.indexOf(folded[repeat]!) + 1} and ${repeat + 1} have the same name, letter case aside. Check that the first line gives each column its own name, and import again.`,
    );
  }
  return names;
}
