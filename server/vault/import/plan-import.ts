import { answersForFile, type Answers } from '@/lib/dataset/answers';
import { hintOf } from '@/lib/dataset/inference/name-hints';
import type { Mapping } from '@/lib/dataset/mapping';
import { PersonUnknown } from '@/lib/dataset/presets/person-column';
import { optionsOf, Unsettled, type Findings, type RawQuestion } from '@/lib/dataset/questions';
import type { TablePlan } from '@/lib/dataset/table-plan';
import type { TableReview } from '@/lib/dataset/table-reader';
import type { WorkControl } from '@/lib/progress';
import { findSource, type FlatSource, type Source } from './find-layout';
import type { SourceFile } from './formats';
import { describeFromBeside, planLayout } from './plan-layout';
import { planTableFile } from './plan-table-file';
import { personChoices } from './plan-tables';
import { withAnswers, type TableFile } from './table-file';

export interface SourceRequest {
  /** A file, a folder or a zip. */
  path: string;
  /** The column of patient ids, in place of the answers'. Without one, each row is a patient. */
  personColumn?: string;
  answers?: Answers;
  /** Set where spellings are to be offered for merging: the fewest patients that may be shown. */
  countPatientsUpTo?: number;
}

export interface ImportPlan {
  mapping: Mapping;
  loads: { file: TableFile; plan: TablePlan & { review?: TableReview } }[];
  warnings: string[];
}

/** Settles every table's columns and types before anything is stored. With no plan, the findings ask why. */
export async function planImport(
  { path, personColumn, answers = {}, countPatientsUpTo }: SourceRequest,
  control: WorkControl,
): Promise<{ plan?: ImportPlan; findings: Findings }> {
  const person = personColumn ?? answers.person;
  const prepare = (file: SourceFile) =>
    withAnswers({ ...file, countPatientsUpTo }, answersForFile(answers, file.name));
  try {
    const source = await findSource(path, prepare);
    const plan =
      source.kind === 'flat'
        ? await planFlatImport(source, answers, person, control)
        : await planLayout(source, person ?? undefined, control);
    return { plan, findings: findingsOf(plan, source) };
  } catch (error) {
    const questions = questionsIn(error);
    if (!questions) throw error;
    return { findings: { layout: null, tables: [], person: null, questions, warnings: [] } };
  }
}

async function planFlatImport(
  source: FlatSource,
  answers: Answers,
  personColumn: string | null | undefined,
  control: WorkControl,
): Promise<ImportPlan> {
  const alone = { ...withAnswers(source.file, answers), isAlone: true };
  const { file, ...plan } = await planTableFile(alone, { personColumn }, control);
  return describeFromBeside(source, {
    mapping: { formatVersion: 1, layout: 'flat', tables: [plan.table], concepts: [] },
    loads: [{ file, plan }],
    warnings: plan.warnings,
  });
}

function questionsIn(error: unknown): RawQuestion[] | undefined {
  if (error instanceof Unsettled) return error.questions;
  if (!(error instanceof PersonUnknown) || error.candidates.length === 0) return undefined;
  return [
    {
      path: ['person'],
      place: 'The folder',
      title: 'Which column holds the patient’s id?',
      detail: error.message,
      need: 'always',
      options: optionsOf(Object.fromEntries(error.candidates.map((name) => [name, name]))),
      answered: false,
      flag: '--person COLUMN',
    },
  ];
}

function findingsOf({ mapping, loads, warnings }: ImportPlan, source: Source): Findings {
  const reviewOf = (name: string) =>
    loads.find(({ plan }) => plan.table.name === name)?.plan.review;
  const tables = mapping.tables.map(({ name, columns }) => ({
    name,
    rows: reviewOf(name)?.rows ?? null,
    columns: columns.filter((column) => column.source.kind === 'stored'),
  }));
  const questions = loads.flatMap(({ plan }) => askedOf(plan));
  return { layout: mapping.layout, tables, person: personOf(source, loads), questions, warnings };
}

/** A layout may close a column that its file left open, and then its spellings are not to be shown. */
function askedOf({ table, review }: ImportPlan['loads'][number]['plan']): RawQuestion[] {
  const closed = table.columns
    .filter((column) => column.closed)
    .map(({ name }) => name.toLowerCase());
  return (review?.questions ?? []).filter(
    ({ spellings, column = '' }) => !spellings || !closed.includes(column.toLowerCase()),
  );
}

function personOf(source: Source, loads: ImportPlan['loads']): Findings['person'] {
  if (source.kind === 'tables') return personChoices(source);
  if (source.kind !== 'flat') return null;
  const columns = loads[0]?.plan.review?.names ?? [];
  const ids = columns.filter((name) => hintOf(name) === 'personId');
  // Beside a column that names the patient, a bare `id` is the row's own.
  return { columns, suggested: ids.find((name) => name.toLowerCase() !== 'id') ?? ids[0] };
}
