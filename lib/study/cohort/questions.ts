import { needsOf, type TableNeed, type Use } from '@/lib/language/needs';
import { partsOf, type Term } from '@/lib/language/term';
import { isScalar } from '@/lib/language/types';
import type { CohortProgram } from './program';

/** A term to be worked out for each entry, and the rows that it reads. */
export interface Question extends Use {
  needs: TableNeed[];
  /** Equal for questions that read the same rows. They share a compiler, and so their definitions. */
  reads: string;
}

/** A test, and the values that it compares and combines. */
export interface Test {
  /** It reads no rows itself, unless there are no `parts`. */
  whole: Question;
  parts: Question[];
}

export interface Questions {
  index?: Question;
  criteria: Test[];
  outputs: Question[];
  replays: Question[][];
}

/** These work on their operands' values alone, for the same entry at the same index. */
const OPERATORS = new Set<Term['kind']>(['not', 'negate', 'logic', 'compare', 'arithmetic']);

function questionOf({ term, limited }: Use, needs = needsOf([{ term, limited }]).tables): Question {
  const reads = JSON.stringify(needs.map(({ table, filter }) => [table.name, filter]));
  return { term, limited, needs, reads };
}

function isOperator(term: Term): boolean {
  return OPERATORS.has(term.kind) && partsOf(term).every(({ type }) => isScalar(type));
}

function operandsOf(term: Term): Question[] {
  if (isOperator(term)) return partsOf(term).flatMap(operandsOf);
  return term.kind === 'literal' ? [] : [questionOf({ term, limited: false })];
}

/** So that editing the 2 in `sofa >= 2` does not work out `sofa` again. */
function testOf(term: Term): Test {
  const use = { term, limited: false };
  if (!isOperator(term)) return { whole: questionOf(use), parts: [] };
  return { whole: questionOf(use, []), parts: operandsOf(term) };
}

const prepared = new WeakMap<CohortProgram, Questions>();

export function questionsOf(program: CohortProgram): Questions {
  const { index, criteria, outputs, replays } = program;
  const questions = prepared.get(program) ?? {
    index: index && questionOf({ term: index.term, limited: false }),
    criteria: criteria.map(({ term }) => testOf(term)),
    outputs: outputs.map((output) => questionOf(output)),
    replays: replays.map(({ findings }) => findings.map((finding) => questionOf(finding))),
  };
  prepared.set(program, questions);
  return questions;
}
