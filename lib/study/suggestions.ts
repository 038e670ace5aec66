import type { Mapping } from '../dataset/mapping';
import { checkStudy } from './check';
import { studySpecSchema, type Criterion, type StudySpec } from './spec';
import {
  criteriaFor,
  ENTRIES,
  outcomesFor,
  STAYS,
  variablesFor,
  type DefinitionSuggestion,
  type EntrySuggestion,
  type VariableSuggestion,
} from './suggestions-mimic-iv';

export type { DefinitionSuggestion, EntrySuggestion, VariableSuggestion };

/** Ready-made pieces of a study, to click instead of type. */
export interface Suggestions {
  entries: EntrySuggestion[];
  criteria: Criterion[];
  variables: VariableSuggestion[];
  outcomes: DefinitionSuggestion[];
}

/**
 * The pieces that pass the checker on this dataset. Those that need a stay are offered once the
 * entry is one. A flat file has none, only its columns.
 */
export function suggestionsFor(mapping: Mapping, entryExpression?: string): Suggestions {
  const problemsIn = (part: Partial<StudySpec>) =>
    checkStudy({ ...studySpecSchema.parse({}), ...part }, mapping).problems;

  const entries = (mapping.layout === 'mimic-iv' ? ENTRIES : []).filter(
    (entry) => problemsIn({ cohort: cohortOf(entry) }).length === 0,
  );
  // The entry may be half typed, so pieces are checked under a sound entry on the same table.
  const similar = entries.find(({ entry }) => tableOf(entry) === tableOf(entryExpression));
  const entry = similar ?? entries[0];
  if (!entry) return { entries: [], criteria: [], variables: [], outcomes: [] };

  const stay = similar && STAYS.find(({ table }) => table === tableOf(similar.entry));
  const cohort = cohortOf(entry);
  const sound = <Piece extends DefinitionSuggestion>(
    section: 'variables' | 'outcomes',
    pieces: Piece[],
  ) => {
    const definitions = Object.fromEntries(
      pieces.map(({ name, expression }) => [name, expression]),
    );
    const problems = problemsIn({ cohort, [section]: definitions });
    return pieces.filter(({ name }) => !problems.some(({ path }) => path[1] === name));
  };

  const criteria = criteriaFor(stay);
  const faulty = problemsIn({ cohort: { ...cohort, criteria } }).map(({ path }) => path[2]);
  return {
    entries,
    criteria: criteria.filter((_criterion, position) => !faulty.includes(position)),
    variables: sound('variables', variablesFor(mapping.concepts, stay)),
    outcomes: sound('outcomes', outcomesFor(stay)),
  };
}

function cohortOf({ entry, index }: EntrySuggestion): StudySpec['cohort'] {
  return { entry, index, criteria: [] };
}

function tableOf(expression = ''): string | undefined {
  return /^[\s(]*(\w+)/.exec(expression)?.[1]?.toLowerCase();
}
