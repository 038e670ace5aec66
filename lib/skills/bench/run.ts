// Runs a skill on invented patients, with the evaluator that studies use and no database.
import { DAY } from '../../language/calendar';
import { Mistake } from '../../language/mistake';
import type { TableNeed } from '../../language/needs';
import { arrangeRows, numberColumn, textColumn } from '../../language/evaluate/table-data';
import type { Type } from '../../language/types';
import type { ConceptHeading } from '../../mapping/standard';
import { runBatch } from '../../study/cohort/batch';
import { programFor } from '../../study/cohort/program';
import type { FrameColumn } from '../../study/frame';
import { joinBatches } from '../../study/cohort/join-batches';
import { resolveStudy } from '../../study/resolve';
import type { StudySpec } from '../../study/spec';
import type { Library } from '../local';
import type { TestPatient } from '../types';
import { BENCH_COHORT, benchMapping } from './layout';
import { recordsOf, type Records, type Row } from './records';
import { offsetOf, spellOffset } from './times';

const ASKED = 'what is asked';
const NOWHERE = { start: 0, end: 0 };

/** A skill, and all that it may rest on. */
export interface Bench {
  name: string;
  library: Library;
  concepts: ConceptHeading[];
}

/** A variable sees what was known at the index. An outcome, like a criterion, sees everything. */
export type Section = 'variables' | 'outcomes';

/** Rows give their count. A time, a duration or one row gives `days`, from the index. */
export type Answer = boolean | number | string | null | { days: number };

function specAsking(expression: string, section: Section, { skills, localSkills }: Library) {
  const blank = { variables: {}, outcomes: {}, labels: {}, analyses: {} };
  const spec: StudySpec = {
    ...{ formatVersion: 1, title: '', seed: 1, ...blank, skills, localSkills },
    cohort: { ...BENCH_COHORT, criteria: [] },
    [section]: { [ASKED]: expression },
  };
  return spec;
}

/** What the expression gives, or why it cannot be asked. */
export function typeOn(bench: Bench, expression: string, section: Section): Type | Mistake {
  const spec = specAsking(expression, section, bench.library);
  const { problems, definitions } = resolveStudy(spec, benchMapping(bench.concepts));
  const [problem] = problems;
  if (problem) return new Mistake(problem.message, NOWHERE);
  const { type, closed } = definitions[0]!.term;
  if (type.kind === 'list')
    return new Mistake('This is a list. A skill gives one answer.', NOWHERE);
  const isIdentifier = closed && !('table' in type);
  return isIdentifier
    ? new Mistake('This is made from an identifier, which is never shown.', NOWHERE)
    : type;
}

function tableOf({ table, columns: needed }: TableNeed, people: Records[]) {
  const rows = people.flatMap((records, person) =>
    (records.get(table.name) ?? []).map((row): Row => ({ ...row, id: String(person) })),
  );
  const columns = table.columns
    .filter(({ name }) => needed.has(name))
    .map(({ name, type }) => {
      const cells = rows.map((row) => row[name] ?? null);
      const isText = type === 'text' || type === 'code';
      const data = isText
        ? textColumn(cells as (string | null)[])
        : numberColumn(cells as (number | null)[]);
      return [name, data] as const;
    });
  const loose = {
    person: Int32Array.from(rows, ({ id }) => Number(id)),
    sourceOrder: rows.map((_, place) => place),
    columns: new Map(columns),
  };
  return arrangeRows(loose, people.length, table.roles.time);
}

function cellAt(column: FrameColumn, place: number): boolean | number | string | null {
  if (column.kind === 'category') return column.levels[column.codes[place]!] ?? null;
  const value = column.values[place]!;
  if (Number.isNaN(value)) return null;
  return column.kind === 'boolean' ? value === 1 : value;
}

function plainly(call: string, { kind }: Type): { expression: string; inDays: boolean } {
  if (kind === 'time') return { expression: `days(${call} - index)`, inDays: true };
  if (kind === 'row') return { expression: `days(${call}.time - index)`, inDays: true };
  if (kind === 'duration') return { expression: `days(${call})`, inDays: true };
  return { expression: kind === 'rows' ? `${call}.count()` : call, inDays: false };
}

/** For patients who share their arguments and their dataset's concepts. */
async function answersOfAlike(
  whole: Bench,
  { given, without }: TestPatient,
  people: Records[],
  section: Section,
): Promise<(Answer | Mistake)[]> {
  const bench = { ...whole, concepts: whole.concepts.filter((c) => !without.includes(c.name)) };
  const settings = Object.entries(given).map(([name, value]) => `${name}: ${value}`);
  const call = settings.length > 0 ? `${bench.name}(${settings.join(', ')})` : bench.name;
  const type = typeOn(bench, call, section);
  if (type instanceof Mistake) return people.map(() => type);

  const { expression, inDays } = plainly(call, type);
  const spec = specAsking(expression, section, bench.library);
  const program = programFor(spec, benchMapping(bench.concepts), { names: [ASKED], outcomes: [] });
  const batch = await runBatch(program, people.length, async (need) => tableOf(need, people));
  const ids = people.map((_, person) => String(person));
  const column = joinBatches(program, ids, [{ ...batch, first: 0 }]).columns.get(ASKED)!;
  return people.map((_, place) => {
    const cell = cellAt(column, place);
    return inDays && typeof cell === 'number' ? { days: cell } : cell;
  });
}

/** Each patient's answer in turn, or what is wrong with that patient. */
export async function answersFor(bench: Bench, patients: TestPatient[], section: Section) {
  const answers: (Answer | Mistake)[] = patients.map(() => null);
  const groups = new Map<string, { places: number[]; people: Records[] }>();
  for (const [place, patient] of patients.entries()) {
    const records = recordsOf(patient, bench.concepts);
    if (records instanceof Mistake) {
      answers[place] = records;
      continue;
    }
    const setting = JSON.stringify([patient.given, patient.without]);
    const group = groups.get(setting) ?? { places: [], people: [] };
    group.places.push(place);
    group.people.push(records);
    groups.set(setting, group);
  }
  for (const { places, people } of groups.values()) {
    const alike = await answersOfAlike(bench, patients[places[0]!]!, people, section);
    for (const [position, place] of places.entries()) answers[place] = alike[position]!;
  }
  return answers;
}

/** The answer as a test patient would spell it. A number has as many places as `expected`. */
export function spellAnswer(answer: Answer, expected: string): string {
  if (typeof answer === 'object' && answer !== null) {
    const offset = Math.round(answer.days * DAY);
    return offset === offsetOf(expected) ? expected : spellOffset(offset);
  }
  if (typeof answer !== 'number') return String(answer);
  const places = /^-?\d+\.(\d{1,9})$/.exec(expected)?.[1]!.length;
  return places ? answer.toFixed(places) : String(Number(answer.toFixed(9)));
}
