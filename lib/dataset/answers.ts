import { z } from 'zod';
import { IMPORT_LIMITS } from './import-limits';

const columnName = z.string().trim().min(1).max(IMPORT_LIMITS.nameLength);
const spelling = z.string().max(300);

/** How values are written. Given for a file, each settles only the columns that are in doubt. */
const notation = {
  dates: z.enum(['dayFirst', 'monthFirst', 'yearFirst', 'text']),
  /** Two-digit years fall in the hundred years that end with this one. */
  latestYear: z.union([z.int().min(1100).max(9999), z.literal('text')]),
  decimal: z.enum(['point', 'comma', 'text']),
};

const columnAnswersSchema = z
  .strictObject({
    ...notation,
    /** Some cells have a decimal point, and others a decimal comma, or what may separate thousands. */
    mixedMarks: z.enum(['decimal', 'thousands', 'text']),
    /** Cells such as `<0.1`. */
    limits: z.enum(['limit', 'half', 'missing', 'text']),
    /** Cells such as `12 mg`. */
    annotated: z.enum(['number', 'missing', 'text']),
    /** Any other cells among numbers. */
    words: z.enum(['missing', 'text']),
    /** Cells such as `120/80`. */
    pairs: z.enum(['split', 'text']),
    splitInto: z.tuple([columnName, columnName]),
    /** Cells among dates that are not dates. */
    badDates: z.enum(['missing', 'text']),
    serialDates: z.enum(['excel', 'excel1904', 'keep']),
    /** A spreadsheet may have taken the day for the month in the dates that it understood. */
    swappedDates: z.enum(['swap', 'keep']),
    /** Codes such as -99 and 999, far from the other values. */
    nines: z.enum(['missing', 'keep']),
    /** Dashes and words such as "missing" among categories. */
    placeholders: z.enum(['missing', 'keep']),
    spellings: z.enum(['keep', 'case', 'near']),
    /** From a spelling to the one that it is read as. */
    merge: z.record(spelling, spelling),
  })
  .partial();

const tableAnswersSchema = z
  .strictObject({
    ...notation,
    encoding: z.string().min(1).max(40),
    separator: z.string().min(1).max(3),
    sheet: z.string().min(1).max(200),
    /** The row that names the columns, or 0 if none does. */
    headerRow: z.int().min(0),
    secondRow: z.enum(['units', 'names', 'keep']),
    lastRows: z.enum(['skip', 'keep']),
    shortRows: z.enum(['pad', 'skip']),
    longRows: z.enum(['skip']),
    skipRows: z.array(z.int().min(1)).max(10_000),
    blankIds: z.enum(['fillDown', 'skip']),
    duplicates: z.enum(['drop', 'keep']),
    columns: z.record(columnName, columnAnswersSchema),
  })
  .partial();

/** All that an admin can settle about an import, in the app or in an `--answers` file. */
export const answersSchema = tableAnswersSchema.extend({
  /** The column of patient ids. Null says that each row is a different patient. */
  person: columnName.nullable().optional(),
  /** For a folder of tables, by file name. */
  files: z.record(z.string().max(300), tableAnswersSchema).optional(),
});

export type ColumnAnswers = z.output<typeof columnAnswersSchema>;
export type TableAnswers = z.output<typeof tableAnswersSchema>;
export type Answers = z.output<typeof answersSchema>;

export function own<Value>(record: Record<string, Value> | undefined, key: string) {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** One table of several shares the notation that was given for them all, and nothing else. */
export function answersForFile(answers: Answers, fileName: string): TableAnswers {
  const { dates, latestYear, decimal, encoding, separator } = answers;
  return { dates, latestYear, decimal, encoding, separator, ...own(answers.files, fileName) };
}

type Branch = Record<string, unknown>;

export function answerAt(answers: Answers, path: string[]): unknown {
  return path.reduce<unknown>((branch, key) => own(branch as Branch | undefined, key), answers);
}

/** Each decides what those after it refer to, and all of them decide what the columns are. */
const LAYOUT_KEYS = ['encoding', 'separator', 'sheet', 'headerRow', 'secondRow'];

/** A copy with one answer changed. Answers about a table that is now read differently are dropped. */
export function withAnswer(answers: Answers, path: string[], value: unknown): Answers {
  const isOfTable = path.length === (path[0] === 'files' ? 3 : 1);
  const depth = isOfTable ? LAYOUT_KEYS.indexOf(path.at(-1)!) : -1;

  const change = (branch: Branch, [key, ...rest]: string[]): Branch => {
    if (rest.length > 0) {
      return { ...branch, [key!]: change((own(branch, key!) ?? {}) as Branch, rest) };
    }
    const stays = (other: string) =>
      other !== key && (depth < 0 || LAYOUT_KEYS.slice(0, depth).includes(other));
    const kept = Object.entries(branch).filter(([other]) => stays(other));
    return Object.fromEntries(value === undefined ? kept : [...kept, [key, value]]);
  };
  return change(answers, path);
}
