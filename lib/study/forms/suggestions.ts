import { isFlat, type Mapping, type Table } from '../../dataset/mapping';
import { libraryScope } from '../../language/check/library';
import { checkStudy } from '../check/check';
import { quoteName } from './comparison';
import type { NameReading } from '../reading';
import { entriesFor, tableBehind, type EntrySuggestion } from '../ready-made/entries';
import { layoutPieces } from '../ready-made/layouts';
import { criteriaFor, outcomesFor, variablesFor } from '../ready-made/pieces';
import type { DefinitionSuggestion, Setting, VariableSuggestion } from '../ready-made/pieces';
import { studySpecSchema, type Criterion, type StudySpec } from '../spec';

export type { DefinitionSuggestion, EntrySuggestion, VariableSuggestion };

/** Ready-made pieces of a study, to click instead of type. */
export interface Suggestions {
  entries: EntrySuggestion[];
  criteria: Criterion[];
  variables: VariableSuggestion[];
  outcomes: DefinitionSuggestion[];
}

/** A sound cohort on the same rows as the study's own, which may be half typed. */
export interface Footing {
  mapping: Mapping;
  cohort: StudySpec['cohort'];
  /** Undefined until the entry names some rows. */
  table?: Table;
  setting: Setting;
  isIndexAtEnd?: boolean;
}

function leadingName(expression: string): string | undefined {
  const [, plain, quoted] = /^[\s(]*(?:([\p{L}\d_]+)|`((?:[^`]|``)+)`)/u.exec(expression) ?? [];
  return plain ?? quoted?.replaceAll('``', '`');
}

export function footingFor(mapping: Mapping, entry = '', index?: string): Footing {
  const name = leadingName(entry);
  const table = name === undefined ? undefined : tableBehind(libraryScope(mapping), name);
  if (name === undefined || !table) {
    const [first] = entriesFor(mapping);
    return { mapping, cohort: { entry: first?.entry, criteria: [] }, setting: undefined };
  }
  // `icustays` is the same setting as `icu_stay`, which stands for all of it.
  const concept = mapping.concepts.find((each) =>
    [each.name, each.expression].some((text) => text.toLowerCase() === name.toLowerCase()),
  );
  const cohort = { entry: quoteName(name), criteria: [] };
  return {
    mapping,
    cohort: table.roles.time ? cohort : { ...cohort, index },
    table,
    setting: concept?.name,
    isIndexAtEnd: ['end', table.roles.end].some((end) => index === `entry.${end}`),
  };
}

/** The pieces that pass the checker and can be analysed, each with how it reads. */
export function soundPieces<Piece extends DefinitionSuggestion>(
  { mapping, cohort }: Footing,
  section: 'variables' | 'outcomes',
  pieces: Piece[],
): [Piece, NameReading][] {
  // Under names of their own, pieces could hide the columns that others read.
  const definitions = Object.fromEntries(
    pieces.map((each, place) => [`#${place}`, each.expression]),
  );
  const spec = { ...studySpecSchema.parse({}), cohort, [section]: definitions };
  const { names } = checkStudy(spec, mapping).reading;
  return pieces.flatMap((each, place): [Piece, NameReading][] => {
    const reading = names[`#${place}`];
    return reading && reading.kind !== 'other' ? [[each, reading]] : [];
  });
}

/** A flat file has none, only its columns. Those that need a stay come once the entry is one. */
export function suggestionsFor(mapping: Mapping, entry?: string, index?: string): Suggestions {
  if (isFlat(mapping.layout)) return { entries: [], criteria: [], variables: [], outcomes: [] };
  const footing = footingFor(mapping, entry, index);
  const { setting, isIndexAtEnd = false } = footing;
  const knowsFollowUp = mapping.concepts.some(({ name }) => name === 'observed_period');
  const own = layoutPieces(mapping.layout, setting);
  // Of two with one name the later stays, in the earlier's place.
  const sound = <Piece extends DefinitionSuggestion>(
    section: 'variables' | 'outcomes',
    pieces: Piece[],
  ) => [
    ...new Map(soundPieces(footing, section, pieces).map(([each]) => [each.name, each])).values(),
  ];
  const tests = sound('outcomes', [...criteriaFor(setting), ...own.criteria]);
  return {
    entries: entriesFor(mapping),
    criteria: tests.map(({ label, expression }) => ({ label, include: expression })),
    variables: sound('variables', variablesFor(mapping.concepts, setting)),
    outcomes: sound('outcomes', [
      ...outcomesFor(setting, { knowsFollowUp, isIndexAtEnd }),
      ...own.outcomes,
    ]),
  };
}
