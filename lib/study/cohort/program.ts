import type { Mapping } from '@/lib/dataset/mapping';
import { entryTablesOf } from '@/lib/language/evaluate/entries';
import { indexTerm } from '@/lib/language/check/library';
import { Mistake } from '@/lib/language/mistake';
import { needsOf, type TableNeed, type Use } from '@/lib/language/needs';
import { isDictionary } from '@/lib/language/check/scope';
import { tableOf, type Term } from '@/lib/language/term';
import { labelsOf, type ValueLabels } from '@/lib/language/value-labels';
import { Refusal } from '@/lib/refusal';
import { describeProblem } from '../check/check';
import { nameProblem } from '../check/analysis-check';
import { isLabelledZeroOrOne, valueKindOf, whyNotAnalysable } from '../value-kinds';
import { keepOf, type Keep } from './keep';
import type { FrameColumn, FrameRequest } from '../frame';
import { isReplayable, type ReplayRequest } from './replay';
import { resolveCohort, type ResolvedCohort } from '../resolve';
import type { StudySpec } from '../spec';

/** One term, and what must be read to work it out. */
export interface Stage {
  term: Term;
  needs: TableNeed[];
}

export interface Output extends Use {
  name: string;
  group: 'columns' | 'outcomes' | 'indexTimes';
  kind: FrameColumn['kind'];
  /** What its levels are called. An outcome keeps its codes. */
  labels?: ValueLabels;
  zeroAndOne?: [no: string, yes: string];
}

export interface ReplayStage {
  key: string;
  /** In milliseconds after the index. */
  shifts: number[];
  findings: (Use & { name: string })[];
}

/** A study's cohort and the values asked of it, checked and ready to run. */
export interface CohortProgram {
  entry: Stage;
  /** The entry's table, with every column that any stage reads from an entry. Derived entries have none. */
  entryNeed?: TableNeed;
  /** Anyone who has an entry has a row that one of these may read. */
  peopleNeeds: TableNeed[];
  index?: Stage;
  criteria: (Stage & { excludes: boolean })[];
  keep?: Keep;
  outputs: Output[];
  replays: ReplayStage[];
  outputNeeds: TableNeed[];
}

function outputOf(study: ResolvedCohort, name: string, group: Output['group']): Output {
  const term = study.lookUp(name, group === 'outcomes');
  if (term instanceof Mistake) throw new Refusal(nameProblem(name, term));
  const kind = valueKindOf(term);
  if (kind === 'other') throw new Refusal(whyNotAnalysable(name, term)!);
  const output = { name, group, kind, term, limited: group === 'columns' };
  const labels = group === 'columns' ? labelsOf(term) : undefined;
  if (!labels?.areCategories) return output;
  const category: Output = { ...output, kind: 'category', labels };
  if (!isLabelledZeroOrOne(term)) return category;
  return { ...category, zeroAndOne: [labels.byCode.get('0')!, labels.byCode.get('1')!] };
}

function replaysOf(study: ResolvedCohort, { replays = new Map() }: FrameRequest): ReplayStage[] {
  return [...replays].map(([key, { names, minutes }]: [string, ReplayRequest]) => ({
    key,
    shifts: minutes.map((minute) => minute * 60_000),
    findings: [...new Set(names)].flatMap((name) => {
      const term = study.lookUp(name, false);
      return isReplayable(term) ? { name, term, limited: true } : [];
    }),
  }));
}

/** Refuses if the cohort or a requested name has a problem. Problems elsewhere do not matter. */
export function programFor(
  spec: StudySpec,
  mapping: Mapping,
  request: FrameRequest,
): CohortProgram {
  const study = resolveCohort(spec, mapping);
  const problems = study.problems.filter(({ path }) => path[0] === 'cohort');
  if (problems.length > 0 || !study.entry) {
    throw new Refusal(problems.map(describeProblem).join('\n'));
  }
  const outputs = [
    ...[...new Set(request.names)].map((name) => outputOf(study, name, 'columns')),
    ...[...new Set(request.outcomes)].map((name) => outputOf(study, name, 'outcomes')),
  ];
  for (const [name, term] of request.tests?.(study) ?? []) {
    outputs.push({ name, group: 'outcomes', kind: 'boolean', term, limited: false });
  }
  if (request.indexTimes && study.index) {
    const term = indexTerm(study.index.span);
    outputs.push({ name: 'index', group: 'indexTimes', kind: 'number', term, limited: false });
  }

  const replays = replaysOf(study, request);
  const uses = [...outputs, ...replays.flatMap(({ findings }) => findings)];

  const entry = stageOf(study.entry);
  const entryNeed = entry.needs.find(({ table }) => table === tableOf(entry.term));
  const tests = study.criteria.filter((test) => test !== undefined);
  const cohortUses = [study.index ?? [], tests].flat().map((term) => ({ term, limited: false }));
  for (const column of needsOf([...cohortUses, ...uses]).entryColumns) {
    entryNeed?.columns.add(column);
  }
  return {
    entry,
    entryNeed,
    peopleNeeds: peopleNeedsOf(entry, mapping),
    index: study.index && stageOf(study.index),
    criteria: spec.cohort.criteria.map((criterion, position) => ({
      ...stageOf(tests[position]!),
      excludes: 'exclude' in criterion,
    })),
    keep: keepOf(spec),
    outputs,
    replays,
    outputNeeds: needsOf(uses).tables,
  };
}

function peopleNeedsOf({ term, needs }: Stage, mapping: Mapping): TableNeed[] {
  const tables = entryTablesOf(term);
  if (tables) return needs.filter(({ table }) => tables.includes(table));
  const everyone = mapping.tables.filter((table) =>
    mapping.personTable === undefined
      ? !isDictionary(table, mapping)
      : table.name === mapping.personTable,
  );
  return [...everyone.map((table) => ({ table, columns: new Set<string>() })), ...needs];
}

function stageOf(term: Term): Stage {
  return { term, needs: needsOf([{ term, limited: false }]).tables };
}
