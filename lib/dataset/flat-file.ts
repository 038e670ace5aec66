import { distance } from 'fastest-levenshtein';
import { Refusal } from '../refusal';
import type { ColumnProfile } from './inference/column-profile';
import { checkHeadingsAgainstRows, namesFromHeadings } from './inference/headings';
import { hasDecimalCommas, inferColumn, type InferredColumn } from './inference/infer-column';
import { hintOf } from './inference/name-hints';
import { describeNotices } from './inference/notices';
import { columnOf, storedNameOf, type Field, type TablePlan } from './table-plan';

const WORDS_OF_THE_LANGUAGE = /^(and|or|not|in|at|true|false|null|entry|index)$/;

/** "Chart review (2).csv.gz" gives "chart_review_2", which an expression can name as it is. */
export function tableNameOf(fileName: string): string {
  const name = fileName
    .replace(/(\.(csv|tsv|txt))?(\.gz)?$/i, '')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_')
    .slice(0, 40)
    .replace(/^_|_$/g, '');
  if (name === '') return 'records';
  return /^\d/.test(name) || WORDS_OF_THE_LANGUAGE.test(name) ? `records_${name}` : name;
}

/** The place of the column that holds the patient's id. */
export function findPersonColumn(fileName: string, headings: string[], wanted: string): number {
  const names = namesFromHeadings(fileName, headings);
  const folded = wanted.trim().toLowerCase();
  const position = names.findIndex((name) => name.toLowerCase() === folded);
  if (position >= 0) return position;

  // Only a name that reads as an id's is suggested, as the first line could yet be a patient.
  const [closest] = names
    .filter((name) => hintOf(name) === 'personId')
    .sort((a, b) => distance(a.toLowerCase(), folded) - distance(b.toLowerCase(), folded));
  const advice = closest ? `Did you mean “${closest}”?` : 'Give it as the first line spells it.';
  throw new Refusal(
    `${fileName} has no column with the name given for the patient’s id. ${advice}`,
  );
}

export function planFlatFile(
  fileName: string,
  headings: string[],
  profiles: ColumnProfile[],
  personPosition?: number,
): TablePlan {
  const names = namesFromHeadings(fileName, headings);
  const surveyed = profiles
    .map((profile, position) => ({
      profile,
      position,
      name: names[position]!,
      heading: headings[position]!,
    }))
    // Spreadsheets leave separators at the ends of lines.
    .filter(({ heading, profile }) => heading !== '' || profile.filled > 0);
  checkHeadingsAgainstRows(fileName, surveyed);

  const decimalCommas = profiles.some(hasDecimalCommas);
  const columns = surveyed.map(({ name, heading, position, profile }) => {
    const isPerson = position === personPosition;
    const { format, closed, notices }: InferredColumn = isPerson
      ? { format: { type: 'code' }, closed: 'identifier', notices: [] }
      : inferColumn(name, profile, decimalCommas);
    if (name !== heading) notices.push('renamed');

    const field: Field = { name, storedAs: storedNameOf(name, position), position, format };
    if (isPerson) field.key = 'person';
    return { name, field, closed, notices };
  });

  const name = tableNameOf(fileName);
  return {
    table: {
      name,
      storedAs: name,
      noun: { one: 'record', many: 'records' },
      columns: columns.map(({ field, closed }) => columnOf(field, { closed })),
      roles: personPosition === undefined ? {} : { person: names[personPosition] },
    },
    fields: columns.map(({ field }) => field),
    warnings: describeNotices(columns),
  };
}
