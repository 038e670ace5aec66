// What the Cohort step offers to click, whichever layout the dataset has.
import { isFlat, type Mapping } from '../../dataset/mapping';
import { attempt, Mistake } from '../../language/mistake';
import { parse } from '../../language/syntax/parse';
import { entryColumnOffers, patientColumnOffers, type VariableOffer } from './column-offers';
import { namesIn, type Subject } from './comparison';
import { variablesOf } from './edit';
import { predictorSets, type PredictorSet } from '../ready-made/sets';
import { skillVariables } from '../ready-made/skills';
import type { StudySpec } from '../spec';
import { footingFor, soundPieces, suggestionsFor } from './suggestions';
import type { Footing, Suggestions, VariableSuggestion } from './suggestions';

export type { VariableOffer };

export interface Offers extends Omit<Suggestions, 'variables'> {
  variables: VariableOffer[];
  sets: PredictorSet[];
}

const LATE = 'Known only after the outcome: described, but never a predictor';

function readyMade(footing: Footing, pieces: VariableSuggestion[]): VariableOffer[] {
  return soundPieces(footing, 'variables', pieces).map(([piece, reading]) => {
    const { label, expression } = piece;
    const kind = reading.kind as Subject['kind'];
    const subject = { label, expression, kind };
    return { ...piece, afterOutcome: reading.afterOutcome, subject };
  });
}

function lateOnesLast(offers: VariableOffer[]): VariableOffer[] {
  const late = offers.filter(({ afterOutcome }) => afterOutcome);
  return [
    ...offers.filter(({ afterOutcome }) => !afterOutcome),
    ...late.map((offer) => ({ ...offer, group: LATE })),
  ];
}

const worked = new WeakMap<Mapping, Map<string, Offers>>();

/** Checking every piece and skill is slow, and most edits of an entry leave its footing alone. */
export function offersFor(mapping: Mapping, entry?: string, index?: string): Offers {
  const footing = footingFor(mapping, entry, index);
  const key = JSON.stringify([footing.cohort, footing.table?.name, footing.isIndexAtEnd]);
  const known = worked.get(mapping) ?? new Map<string, Offers>();
  const offers = known.get(key) ?? workOutOffers(footing, suggestionsFor(mapping, entry, index));
  worked.set(mapping, known.set(key, offers));
  return offers;
}

function workOutOffers(footing: Footing, suggestions: Suggestions): Offers {
  const { mapping, table } = footing;
  const [file] = mapping.tables;
  if (isFlat(mapping.layout)) {
    const columns = file ? entryColumnOffers(mapping, file, 'Columns') : [];
    return { ...suggestions, variables: lateOnesLast(columns), sets: [] };
  }

  const skills = skillVariables(mapping).filter(
    ({ name }) => !suggestions.variables.some((piece) => piece.name === name),
  );
  const variables = readyMade(footing, [...suggestions.variables, ...skills]);
  const names = variables.map(({ name }) => name.toLowerCase());
  const columns = [
    ...(table ? entryColumnOffers(mapping, table, `Columns of ${table.name}`) : []),
    ...patientColumnOffers(mapping, table, [...datasetNames(mapping), ...names]),
  ];
  // `patients.gender` is on offer already, as `sex`.
  const named = mapping.concepts.filter(({ name }) => names.includes(name.toLowerCase()));
  const isNew = ({ name, expression, subject }: VariableOffer) =>
    !names.includes(name.toLowerCase()) &&
    !named.some((each) => each.expression === expression) &&
    !variables.some(({ label }) => label === subject.label);
  return {
    ...suggestions,
    variables: lateOnesLast([...variables, ...columns.filter(isNew)]),
    sets: predictorSets(mapping, variables),
  };
}

/** Whether an expression is just a column of some table: `body.bmi`. */
export function isTableColumn(expression: string): boolean {
  const syntax = attempt(() => parse(expression));
  return !(syntax instanceof Mistake) && syntax.kind === 'field' && syntax.target.kind === 'name';
}

/** Whether an outcome is worked out from this name, which as a predictor would give it away. */
export function feedsAnOutcome(spec: StudySpec, name: string, expression?: string): boolean {
  return Object.values(spec.outcomes).some((text) => {
    const used = namesIn(text);
    if (used.includes(name.toLowerCase())) return true;
    if (expression === undefined || !text.includes(expression)) return false;
    return isTableColumn(expression) && namesIn(expression).every((each) => used.includes(each));
  });
}

/** The offers that the study does not use yet, as they are or as categories. */
export function unusedOffers(spec: StudySpec, offers: VariableOffer[]): VariableOffer[] {
  const names = new Set(variablesOf(spec));
  const expressions = new Set(Object.values(spec.variables));
  return offers.filter(
    ({ name, expression, subject }) =>
      !names.has(name) &&
      !expressions.has(`category(${subject.expression})`) &&
      !feedsAnOutcome(spec, name, expression),
  );
}

/** The names that a new definition must not hide. */
export function datasetNames({ tables, concepts }: Mapping): string[] {
  const columns = tables.flatMap((table) => table.columns);
  const words = ['or', 'and', 'not', 'in', 'at', 'true', 'false', 'null', 'entry', 'index'];
  return [...words, ...[...tables, ...concepts, ...columns].map(({ name }) => name)];
}
