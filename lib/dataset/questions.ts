import { z } from 'zod';
import { Refusal } from '../refusal';
import type { ColumnType, Layout } from './mapping';

const choice = z.union([z.string(), z.number()]);

/** Its words give places, counts and patterns. Only `spellings` holds values. */
export const questionSchema = z.object({
  /** Where its answer goes in the answers. */
  path: z.array(z.string()),
  /** Such as "ward.xlsx, sheet Data, column H". */
  place: z.string(),
  /** The column's name, if it is about one. */
  column: z.string().optional(),
  title: z.string(),
  detail: z.string(),
  /**
   * `always`: nothing is imported without an answer. `inApp`: the command line goes on with
   * `assumed`, and warns. `optional`: `assumed` is safe anywhere.
   */
  need: z.enum(['always', 'inApp', 'optional']),
  options: z.array(z.object({ value: choice, label: z.string() })),
  suggested: choice.optional(),
  assumed: choice.optional(),
  answered: z.boolean(),
  /** The command line's short way to answer. */
  flag: z.string().optional(),
  /** The names that a split column's parts would get. */
  parts: z.array(z.string()).optional(),
  spellings: z
    .object({
      shown: z.array(z.object({ text: z.string(), readAs: z.string().nullable() })),
      someHidden: z.boolean(),
    })
    .optional(),
});

/** What a check of an import found, as an admin may see it. */
export const reviewSchema = z.object({
  /** Null until the questions about the file itself are answered. */
  layout: z.custom<Layout>().nullable(),
  tables: z.array(
    z.object({
      name: z.string(),
      /** Null where they are counted only as they load. */
      rows: z.number().nullable(),
      columns: z.array(
        z.object({
          name: z.string(),
          type: z.custom<ColumnType>(),
          closed: z.enum(['identifier', 'freeText']).optional(),
          unit: z.string().optional(),
          description: z.string().optional(),
        }),
      ),
    }),
  ),
  /** Null where the layout says which column holds the patient's id. */
  person: z.object({ columns: z.array(z.string()), suggested: z.string().optional() }).nullable(),
  questions: z.array(questionSchema),
  warnings: z.array(z.string()),
});

export type Question = z.output<typeof questionSchema>;
export type Review = z.output<typeof reviewSchema>;

export interface Spelling {
  text: string;
  /** The spelling that it is stored as, or null if it is read as missing. */
  readAs: string | null;
  /** Distinct patients, counted only as far as the smallest count that may be shown. */
  patients: number;
}

/** A question before the gate, with every spelling. */
export type RawQuestion = Omit<Question, 'spellings'> & { spellings?: Spelling[] };
export type Findings = Omit<Review, 'questions'> & { questions: RawQuestion[] };

/** A question as one part of a table words it, before the table's own place is added. */
export type Asked = Omit<RawQuestion, 'place'> & { place?: string };

export function optionsOf(labels: Record<string, string>): Question['options'] {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}

type Worded = Omit<Question, 'spellings'>;

/** For the command line: the problem, its place, and how to settle it. */
export function describeQuestion({ path, place, title, detail, options, flag }: Worded): string {
  const choices = options.map(({ value }) => JSON.stringify(value)).join(' | ');
  const json = path.reduceRight((inner, key) => `{${JSON.stringify(key)}: ${inner}}`, choices);
  const advice = flag ? `Settle it with ${flag}.` : `Settle it with --answers FILE: ${json}`;
  return `${place}: ${detail} ${title}\n  ${advice}`;
}

const MOST_LISTED = 10;

export function refuseQuestions(open: Worded[]): Refusal {
  const lines = open.slice(0, MOST_LISTED).map(describeQuestion);
  if (open.length > lines.length) lines.push(`And ${open.length - lines.length} more.`);
  return new Refusal(lines.join('\n'));
}

/** No table can be planned until these are answered. Left uncaught, it is an ordinary refusal. */
export class Unsettled extends Refusal {
  constructor(readonly questions: RawQuestion[]) {
    super(refuseQuestions(questions.filter(blocks)).message);
  }
}

export function blocks({ need, answered }: Worded): boolean {
  return need === 'always' && !answered;
}

export function awaitsAnswer({ need, answered }: Worded): boolean {
  return need !== 'optional' && !answered;
}
