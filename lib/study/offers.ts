// What the Cohort step offers to click, whichever layout the dataset has.
import { isFlat, type Mapping } from '../dataset/mapping';
import { labelsOfColumn } from '../language/value-labels';
import { checkStudy } from './check';
import { namesIn, quoteName, type Subject } from './comparison';
import { variablesOf, type Definition } from './edit';
import type { StudyReading } from './reading';
import { labelOf, studySpecSchema, type StudySpec } from './spec';
import { suggestionsFor, type Suggestions } from './suggestions';

export interface VariableOffer extends Definition {
  group: string;
  subject: Subject;
}

export interface Offers extends Omit<Suggestions, 'variables'> {
  variables: VariableOffer[];
}

function columnOffers({ tables }: Mapping): VariableOffer[] {
  return (tables[0]?.columns ?? []).flatMap((column) => {
    const { type, closed } = column;
    if (closed || type === 'time') return [];
    const isPlain = !labelsOfColumn(column)?.areCategories && type !== 'text' && type !== 'code';
    const kind = isPlain ? type : ('category' as const);
    const { name } = column;
    const subject = {
      label: labelOf({ labels: {} }, name),
      expression: quoteName(name),
      kind,
      hasNumberCodes: type === 'number',
    };
    return [{ group: 'Columns', name, subject }];
  });
}

function readyMadeOffers(mapping: Mapping, { entries, variables }: Suggestions) {
  const definitions = Object.fromEntries(variables.map((each) => [each.name, each.expression]));
  // The study's own entry may be half typed. A variable's kind is the same under any that suits it.
  const readings = entries.map(({ entry, index }) => {
    const spec = studySpecSchema.parse({ cohort: { entry, index }, variables: definitions });
    return checkStudy(spec, mapping).reading.names;
  });
  const names: StudyReading['names'] = Object.assign({}, ...readings);
  return variables.flatMap((variable): VariableOffer[] => {
    const { name, label, expression } = variable;
    const kind = names[name]?.kind;
    return kind && kind !== 'other' ? [{ ...variable, subject: { label, expression, kind } }] : [];
  });
}

export function offersFor(mapping: Mapping, entry?: string): Offers {
  const suggestions = suggestionsFor(mapping, entry);
  const variables = isFlat(mapping.layout)
    ? columnOffers(mapping)
    : readyMadeOffers(mapping, suggestions);
  return { ...suggestions, variables };
}

/** Whether an outcome is worked out from this name, which as a predictor would give it away. */
export function feedsAnOutcome(spec: StudySpec, name: string): boolean {
  return Object.values(spec.outcomes).some((text) => namesIn(text).includes(name.toLowerCase()));
}

/** The offers that the study does not use yet, as they are or as categories. */
export function unusedOffers(spec: StudySpec, offers: VariableOffer[]): VariableOffer[] {
  const names = new Set(variablesOf(spec));
  const expressions = new Set(Object.values(spec.variables));
  return offers.filter(
    ({ name, subject }) =>
      !names.has(name) &&
      !expressions.has(`category(${subject.expression})`) &&
      !feedsAnOutcome(spec, name),
  );
}

/** The names that a new definition must not hide. */
export function datasetNames({ layout, tables, concepts }: Mapping): string[] {
  const columns = isFlat(layout) ? tables.flatMap((table) => table.columns) : [];
  const words = ['or', 'and', 'not', 'in', 'at', 'true', 'false', 'null', 'entry', 'index'];
  return [...words, ...[...tables, ...concepts, ...columns].map(({ name }) => name)];
}
