import { distance } from 'fastest-levenshtein';
import { midSentence } from '../present/format';
import { Refusal } from '../refusal';
import { stemOf } from './file-names';
import type { DecimalMark } from './inference/cell-text';
import type { ColumnProfile } from './inference/column-profile';
import { hasDecimalCommas, inferColumn } from './inference/infer-column';
import { hintOf } from './inference/name-hints';
import { describeNotices } from './inference/notices';
import { columnLetter } from './inference/places';
import {
  planColumn,
  type Declared,
  type FileContext,
  type PlannedColumn,
} from './inference/plan-column';
import type { SurveyedColumn } from './inference/table-survey';
import type { DateOrder } from './inference/times';
import type { Column } from './mapping';
import type { Asked } from './questions';
import { columnOf, storedNameOf, type Field, type TablePlan } from './table-plan';

const WORDS_OF_THE_LANGUAGE = /^(and|or|not|in|at|true|false|null|entry|index)$/;
const LONGEST_LABEL = 60;

/** "Chart review (2).csv.gz" gives "chart_review_2", which an expression can name as it is. */
export function tableNameOf(fileName: string): string {
  const name = stemOf(fileName)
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
export function findPersonColumn(fileName: string, names: string[], wanted: string): number {
  const folded = wanted.trim().toLowerCase();
  const position = names.findIndex((name) => name.toLowerCase() === folded);
  if (position >= 0) return position;
  const bare = (name: string) => name.toLowerCase().replace(/[\s_.-]/g, '');
  const [only, second] = names.filter((name) => bare(name) === bare(wanted));
  if (only && !second) return names.indexOf(only);

  // Only a name that reads as an id's is suggested, as the first line could yet be a patient.
  const [closest] = names
    .filter((name) => hintOf(name) === 'personId')
    .sort((a, b) => distance(a.toLowerCase(), folded) - distance(b.toLowerCase(), folded));
  const advice = closest ? `Did you mean “${closest}”?` : 'Give it as the file spells it.';
  throw new Refusal(
    `${fileName} has no column with the name given for the patient’s id. ${advice}`,
  );
}

interface FileColumn {
  name: string;
  heading: string;
  surveyed: SurveyedColumn;
  declared: Declared;
}

interface FlatFile {
  fileName: string;
  columns: FileColumn[];
  personPosition?: number;
  file: Omit<FileContext, 'marks' | 'fileOrder'>;
}

type Stored = PlannedColumn & { field: Field; declared: Declared };

/** `usable` names the file's columns, but for those that are wholly blank. */
export function planFlatFile({ fileName, columns, personPosition, file: given }: FlatFile) {
  const profiles = columns.map(({ surveyed }) => surveyed.raw.finish());
  const idPosition = personPosition ?? columns.findIndex(({ name }) => hintOf(name) === 'personId');
  const file = { ...given, ...notationOf(profiles), patients: profiles[idPosition]?.distinct };
  const stored: Stored[] = [];
  const questions: Asked[] = [];
  const usable: string[] = [];

  for (const [position, column] of columns.entries()) {
    const { name, heading, surveyed, declared } = column;
    const profile = surveyed.raw.finish();
    const isPerson = position === personPosition;
    // Spreadsheets leave separators at the ends of lines, and blank columns between groups.
    if (heading === '' && profile.filled === 0 && !isPerson) continue;
    usable.push(name);

    // Excel keeps 15 digits of a number.
    if (
      isPerson &&
      file.isSheet &&
      profile.longNumbers > 0 &&
      profile.zeroEndedNumbers === profile.longNumbers
    ) {
      throw new Refusal(
        `${fileName}, column ${name}: Excel has rounded the longest ids to 15 digits, so patients cannot be told apart. Export the file afresh with that column as text, and import again.`,
      );
    }
    const planned = isPerson ? planPerson(column) : planColumn(name, surveyed, declared, file);
    const place = `column ${file.isSheet ? columnLetter(position) : position + 1} (${name})`;
    for (const question of planned.questions) {
      questions.push({
        ...question,
        path: ['columns', name, ...question.path],
        column: name,
        place,
      });
    }
    for (const [part, one] of planned.columns.entries()) {
      if (name !== heading) one.notices.push('renamed');
      if (personPosition === undefined && hintOf(name) === 'personId') {
        if (profile.distinct < profile.sampled) one.notices.push('repeatedIds');
        if (profile.filled < surveyed.raw.cells) one.notices.push('blankIds');
      }
      const storedAs = storedNameOf(one.name, position);
      const field: Field = {
        name: one.name,
        storedAs: part > 0 && storedAs !== one.name ? `${storedAs}_2` : storedAs,
        position,
        format: one.format,
        ...(isPerson && { key: 'person' }),
      };
      // What is said of a pair, but for its unit, is true of neither half.
      stored.push({
        ...one,
        field,
        declared: planned.columns.length > 1 ? { unit: declared.unit } : declared,
      });
    }
  }
  checkNamesDiffer(fileName, stored);

  const name = tableNameOf(fileName);
  const warnings = describeNotices(stored);
  const lastUsed = stored.at(-1)?.field.position ?? 0;
  if (usable.length <= lastUsed) warnings.unshift('Blank columns were left out.');
  const plan: TablePlan = {
    table: {
      name,
      storedAs: name,
      noun: { one: 'record', many: 'records' },
      columns: stored.map((column) => describe(column, stored)),
      roles: personPosition === undefined ? {} : { person: columns[personPosition]!.name },
    },
    fields: stored.map(({ field }) => field),
    warnings,
  };
  return { plan, questions, usable };
}

function planPerson({ name, surveyed }: FileColumn): ReturnType<typeof planColumn> {
  const notices: PlannedColumn['notices'] = surveyed.raw.finish().differsOnlyInCase
    ? ['idCase']
    : [];
  return {
    columns: [{ name, format: { type: 'code' }, closed: 'identifier', notices }],
    questions: [],
  };
}

/** The decimal marks and the date order of the columns that leave no doubt. */
function notationOf(profiles: ColumnProfile[]): Pick<FileContext, 'marks' | 'fileOrder'> {
  const marks: DecimalMark[] = [];
  const hasDecimalPoints = ({ pointNumbers, commaNumbers, filled, placeholders }: ColumnProfile) =>
    pointNumbers === filled - placeholders && commaNumbers < pointNumbers;
  if (profiles.some(hasDecimalPoints)) marks.push('point');
  if (profiles.some(hasDecimalCommas)) marks.push('comma');

  const orders = new Set<DateOrder | undefined>(
    profiles
      .filter(({ twoWayTimes }) => twoWayTimes > 0)
      .flatMap((profile) => inferColumn('', profile).format.dateOrder ?? []),
  );
  return { marks, fileOrder: orders.size === 1 ? [...orders][0] : undefined };
}

function checkNamesDiffer(fileName: string, stored: Stored[]): void {
  const names = stored.map(({ name }) => name.toLowerCase());
  const twice = stored.find((_, place) => names.indexOf(names[place]!) !== place);
  if (twice) {
    throw new Refusal(
      `${fileName}: a split would give two columns called “${twice.name}”. Give its parts other names.`,
    );
  }
}

/** "Race - one of 7 choices" gives "Race". A long description makes no label. */
function labelIn({ description = '' }: Declared): string | undefined {
  const [label = ''] = description.split(/ [-–] /);
  return label !== '' && label.length <= LONGEST_LABEL ? label : undefined;
}

function describe({ field, closed, declared, missingCodes }: Stored, all: Stored[]): Column {
  const { description, unit, valueLabels } = declared;
  const codes = declared.missingCodes ?? missingCodes;
  const label = labelIn(declared);
  const isUnique = all.filter((other) => labelIn(other.declared) === label).length === 1;
  return {
    ...columnOf(field, { closed }),
    ...(description && { description }),
    ...(label && isUnique && { label: midSentence(label) }),
    ...(unit && field.format.type === 'number' && { unit }),
    // The labels of an id would be the patients' names.
    ...(valueLabels && !closed && { valueLabels }),
    ...(codes?.length && !closed ? { missingCodes: codes } : {}),
  };
}
