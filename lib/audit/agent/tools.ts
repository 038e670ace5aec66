import { z } from 'zod';
import type { Mapping } from '../../dataset/mapping';
import { checkExpression } from '../../language/check/check';
import { createCompiler } from '../../language/evaluate/evaluate';
import { libraryScope } from '../../language/check/library';
import { attempt, Mistake } from '../../language/mistake';
import type { SourceRow } from '../case-view';
import { NOTES, type Source, type SourceKind } from '../sources';
import type { Brief } from './investigation';

const MOST_ROWS = 40;
const NOTE_PAGE = 4000;
const EXCERPT = 120;

/** What the tools have given the agent so far. */
export interface Shown {
  rows: Map<string, SourceRow>;
  /** The parts of each note that it was given. */
  texts: Map<string, string[]>;
  notesFinished: Set<string>;
  examined: Set<string>;
  lines: Set<number>;
}

export interface Reply {
  content: unknown;
  rows?: SourceRow[];
}

interface AgentTool<Input extends z.ZodType = z.ZodType> {
  description: string;
  input: Input;
  run(input: z.output<Input>, brief: Brief, shown: Shown): Promise<Reply>;
}

const tool = <Input extends z.ZodType>(definition: AgentTool<Input>): AgentTool => definition;

const words = z.string().max(200).optional();
const range = { fromHours: z.number().optional(), toHours: z.number().optional() };
type Range = z.output<z.ZodObject<typeof range>>;

const holds = (text: string, search = '') => text.toLowerCase().includes(search.toLowerCase());
const rounded = (hours?: number | null) => hours && Math.round(hours * 100) / 100;

function summaryOf({ ref, hours, endHours, what, detail }: SourceRow) {
  return { ref, hours: rounded(hours), endHours: rounded(endHours), what, detail };
}

function listing(rows: SourceRow[], describe: (row: SourceRow) => object = summaryOf): Reply {
  const some = rows.slice(0, MOST_ROWS);
  const more = rows.length - some.length;
  const content = {
    rows: some.map(describe),
    ...(more > 0 && { more, advice: 'Narrow the request to see the rest.' }),
  };
  return { content, rows: some };
}

function isIn(
  { fromHours = -Infinity, toHours = Infinity }: Range,
  { hours, endHours }: SourceRow,
) {
  return hours! <= toHours && Math.max(hours!, endHours ?? hours!) >= fromHours;
}

async function examine(source: Source, brief: Brief, shown: Shown): Promise<SourceRow[]> {
  shown.examined.add(source.name);
  return brief.browse(source);
}

function byName(description: string, ...kinds: SourceKind[]): AgentTool {
  return tool({
    description,
    input: z.strictObject({ name: z.string().max(200), ...range }),
    async run({ name, ...hours }, brief, shown) {
      const offered = brief.sources.filter(({ kind }) => kinds.includes(kind));
      const source = offered.find((each) => each.name === name.toLowerCase());
      if (!source)
        return {
          content: { error: 'There is no such name.', names: offered.map((each) => each.name) },
        };
      return listing((await examine(source, brief, shown)).filter((row) => isIn(hours, row)));
    },
  });
}

function group(kind: SourceKind, description: string): AgentTool {
  return tool({
    description,
    input: z.strictObject({ search: words, ...range }),
    async run({ search, ...hours }, brief, shown) {
      const source = brief.sources.find((each) => each.kind === kind);
      if (!source) return { content: { error: `This dataset holds no ${kind}.` } };
      const rows = await examine(source, brief, shown);
      return listing(rows.filter((row) => isIn(hours, row) && holds(row.detail, search)));
    },
  });
}

export function notesIn(brief: Brief): Promise<SourceRow[]> {
  return brief.browse(brief.sources.find(({ name }) => name === NOTES)!);
}

function give(shown: Shown, ref: string, text: string): string {
  shown.texts.set(ref, [...(shown.texts.get(ref) ?? []), text]);
  return text;
}

const NO_DATA: Mapping = { formatVersion: 1, layout: 'tables', tables: [], concepts: [] };

export const AGENT_TOOLS: Record<string, AgentTool> = {
  availability: tool({
    description:
      'How many rows of each kind the record holds. It does not count as examining them.',
    input: z.strictObject({}),
    async run(_, brief) {
      const counts: Record<string, number> = {};
      for (const source of brief.sources) {
        const { length } = await brief.browse(source);
        if (length > 0) counts[source.name] = length;
      }
      return { content: counts };
    },
  }),
  notes: tool({
    description:
      'Lists the notes, or with search those that hold some words, each with an excerpt.',
    input: z.strictObject({ search: words }),
    async run({ search }, brief, shown) {
      const notes = await notesIn(brief);
      if (notes.length === 0) shown.examined.add(NOTES);
      return listing(
        notes.filter(({ text = '' }) => holds(text, search)),
        ({ text = '', ...note }) => {
          if (!search) return { ...summaryOf(note), characters: text.length };
          const at = text.toLowerCase().indexOf(search.toLowerCase());
          const excerpt = text.slice(Math.max(0, at - EXCERPT), at + search.length + EXCERPT);
          return { ...summaryOf(note), excerpt: give(shown, note.ref, excerpt) };
        },
      );
    },
  }),
  read_note: tool({
    description: 'Reads a note by its ref, a page at a time.',
    input: z.strictObject({ ref: z.string().max(100), page: z.int().min(1).default(1) }),
    async run({ ref, page }, brief, shown) {
      const note = (await notesIn(brief)).find((each) => each.ref === ref);
      const { text = '' } = note ?? {};
      const pages = Array.from(
        { length: Math.max(1, Math.ceil(text.length / NOTE_PAGE)) },
        (_, at) => text.slice(at * NOTE_PAGE, (at + 1) * NOTE_PAGE),
      );
      if (!note || page > pages.length)
        return { content: { error: 'There is no such note or page. Call notes.' } };
      shown.examined.add(NOTES);
      const given = give(shown, ref, pages[page - 1]!);
      if (pages.every((each) => shown.texts.get(ref)!.includes(each))) shown.notesFinished.add(ref);
      return {
        content: { ...summaryOf(note), page, pages: pages.length, text: given },
        rows: [note],
      };
    },
  }),
  laboratory: byName('Laboratory results by name, such as creatinine.', 'laboratory'),
  vitals: byName('Bedside measurements by name, such as heart_rate.', 'vitals'),
  events: byName('Diagnoses, stays and named drugs, by a name from availability.', 'other'),
  drugs: group('drugs', 'Drugs that were prescribed or given. Search by part of a name.'),
  procedures: group('procedures', 'Procedures, by their codes.'),
  cultures: group('cultures', 'Cultures, and what grew.'),
  calculate: tool({
    description: 'Works out arithmetic or a comparison, such as (2.1 - 1.4) / 1.4 >= 0.5.',
    input: z.strictObject({ expression: z.string().max(500) }),
    async run({ expression }) {
      const term = attempt(() => checkExpression(expression, libraryScope(NO_DATA)));
      if (term instanceof Mistake) return { content: { error: term.message } };
      if (!['number', 'boolean'].includes(term.type.kind)) {
        return { content: { error: 'Give arithmetic on plain numbers.' } };
      }
      const evaluate = createCompiler({ tables: new Map(), hasHorizon: false })(term, false);
      return { content: { value: evaluate({ person: 0, row: 0, index: null }) } };
    },
  }),
  search_policy: tool({
    description:
      'The policy’s numbered lines: those that govern the question, or those that hold some words.',
    input: z.strictObject({ search: words }),
    async run({ search }, { policy, lines }, shown) {
      const governs = (line: number) => lines.length === 0 || lines.includes(line);
      const found = policy
        .map((text, place) => ({ line: place + 1, text }))
        .filter(({ line, text }) => (search ? holds(text, search) : governs(line)))
        .slice(0, MOST_ROWS);
      for (const { line } of found) shown.lines.add(line);
      return { content: found };
    },
  }),
};
