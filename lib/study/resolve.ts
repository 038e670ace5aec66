import { isFlat, type Mapping } from '@/lib/dataset/mapping';
import { checkExpression, checkName } from '@/lib/language/check/check';
import { mostCheckpointsIn } from '@/lib/language/check/checkpoint-entries';
import type { Source } from '@/lib/language/check/definitions';
import { derivedKindOf } from '@/lib/language/derived';
import { expectKind } from '@/lib/language/check/expect';
import { libraryScope } from '@/lib/language/check/library';
import { attempt, Mistake } from '@/lib/language/mistake';
import type { Scope } from '@/lib/language/check/scope';
import { isPlainTime, makeTerm, tableOf, type Definition, type Term } from '@/lib/language/term';
import { typeName } from '@/lib/language/types';
import { problemsOfCopies, problemsOfPins } from '@/lib/skills/check-pins';
import { readCodeLists, withCodeLists } from './check/code-lists';
import type { Problem } from './reading';
import {
  beforeVariables,
  entryScope,
  NO_ENTRY,
  requireIndex,
  requireKnownAtIndex,
  sourcesOf,
  studyScope,
  type IndexState,
} from './scopes';
import { expressionOf, type StudySpec } from './spec';

/** A study with its names given their meaning. A part with a problem is undefined or absent. */
export interface ResolvedStudy {
  mapping: Mapping;
  /** Those of the code lists, the cohort, the variables and the outcomes. */
  problems: Problem[];
  /** What names mean in a criterion. */
  scope: Scope;
  /** What names mean in the entry. */
  library: Scope;
  entry?: Term;
  index?: Term;
  criteria: (Term | undefined)[];
  definitions: Definition[];
  /** A name as an analysis spells it. Only an analysis's outcome may see past the index. */
  lookUp(name: string, asOutcome: boolean): Term | Mistake;
}

const NOWHERE = { start: 0, end: 0 };

function checkEntry(text: string | undefined, scope: Scope): Term {
  const { layout, tables } = scope.mapping;
  if (!text?.trim()) {
    const table = isFlat(layout) ? tables[0] : tables.find(({ roles }) => roles.end);
    if (table && isFlat(layout)) {
      return makeTerm({ kind: 'table', table }, { kind: 'rows', table }, NOWHERE);
    }
    const example = table ? `, such as "${table.name}" for each ${table.noun.one}` : '';
    throw new Mistake(`Choose what one entry of the cohort is${example}.`, NOWHERE);
  }
  const entry = checkExpression(text, scope);
  if (!('table' in entry.type) || derivedKindOf(entry.type.table) === 'timeToEvent') {
    throw new Mistake(
      `This is ${typeName(entry.type)}, but the entry must be rows of a table. ` +
        'Start with a table, and put tests in the criteria.',
      entry.span,
    );
  }
  if (entry.usesIndex) {
    throw new Mistake(
      'This is measured from the index, which is not set until the entry is chosen. ' +
        'Make it a criterion, or say when with "at".',
      entry.span,
    );
  }
  mostCheckpointsIn(entry);
  return entry;
}

function checkIndex(text: string, scope: Scope): Term {
  const index = expectKind(checkExpression(text, scope), 'time');
  if (index.usesIndex) {
    throw new Mistake(
      'The index cannot be measured from itself. Use a time of the entry.',
      index.span,
    );
  }
  if (index.closed && !isPlainTime(index)) {
    throw new Mistake(
      'This is worked out from an identifier, whose values are never shown. Use a time as it was recorded.',
      index.span,
    );
  }
  return index;
}

function pathOf({ origin, name }: Source): Problem['path'] {
  return [origin === 'variable' ? 'variables' : 'outcomes', name];
}

function repeatedNames(sources: Source[]): Problem[] {
  const seen = new Set<string>();
  return sources.flatMap((source) => {
    const isRepeat = seen.has(source.name.toLowerCase());
    seen.add(source.name.toLowerCase());
    const message = `Another variable or outcome is also called "${source.name}". Rename one of them.`;
    return isRepeat ? [{ path: pathOf(source), message }] : [];
  });
}

/** A study of which only the cohort is checked. Variables and outcomes wait until they are named. */
export type ResolvedCohort = Omit<ResolvedStudy, 'definitions'>;

export function resolveCohort(spec: StudySpec, mapping: Mapping): ResolvedCohort {
  return resolve(spec, mapping, false);
}

export function resolveStudy(spec: StudySpec, mapping: Mapping): ResolvedStudy {
  return resolve(spec, mapping, true);
}

function resolve(spec: StudySpec, mapping: Mapping, isWhole: boolean): ResolvedStudy {
  const { lists, problems } = readCodeLists(spec);
  function reported<Result>(path: Problem['path'], work: () => Result): Result | undefined {
    const result = attempt(work);
    if (!(result instanceof Mistake)) return result;
    const { message, span, root } = result;
    if (root !== NO_ENTRY)
      problems.push(span === NOWHERE ? { path, message } : { path, message, span });
    return undefined;
  }

  const library = libraryScope(mapping, spec);
  problems.push(...problemsOfPins(spec.skills), ...problemsOfCopies(spec));
  const sources = sourcesOf(spec);
  const entry = reported(['cohort', 'entry'], () =>
    checkEntry(
      spec.cohort.entry,
      beforeVariables(withCodeLists(library, lists), sources, 'the entry'),
    ),
  );

  const isTimed = entry === undefined || tableOf(entry).roles.time !== undefined;
  const indexText = spec.cohort.index?.trim() ? spec.cohort.index : undefined;
  const hasIndex = isTimed || indexText !== undefined;
  const outerScope = (state: IndexState) => withCodeLists(entryScope(library, entry, state), lists);
  const indexScope = beforeVariables(outerScope('none'), sources, 'the index');
  const index = hasIndex
    ? reported(['cohort', 'index'], () => checkIndex(indexText ?? 'entry.time', indexScope))
    : undefined;
  const state: IndexState = index ?? (hasIndex ? 'faulty' : 'none');

  const { scope, definitions } = studyScope(outerScope(state), sources, state);
  const criteria = spec.cohort.criteria.map((criterion, position) =>
    reported(['cohort', 'criteria', position], () =>
      requireIndex(expectKind(checkExpression(expressionOf(criterion), scope), 'boolean'), state),
    ),
  );
  const settled = (isWhole ? sources : []).flatMap((source) => {
    const definition = reported(pathOf(source), () => {
      const result = definitions.settle(source);
      if (result instanceof Mistake) throw result;
      requireIndex(result.term, state);
      return result;
    });
    return definition ? [definition] : [];
  });
  problems.push(...repeatedNames(sources));

  function lookUp(text: string, asOutcome: boolean): Term {
    const term = requireIndex(checkName({ text, quoted: true, span: NOWHERE }, scope), state);
    return asOutcome || isOwn(term) ? term : requireKnownAtIndex(term, state);
  }

  return {
    mapping,
    problems,
    scope,
    library: withCodeLists(library, lists),
    entry,
    index,
    criteria,
    definitions: settled,
    lookUp: (name, asOutcome) => attempt(() => lookUp(name, asOutcome)),
  };
}

/** Whether a name is one of the study's variables or outcomes. */
export function isOwn(term: Term): boolean {
  if (term.kind !== 'reference') return false;
  return term.definition.origin === 'variable' || term.definition.origin === 'outcome';
}
