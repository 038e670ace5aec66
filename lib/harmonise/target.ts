import type { Column, Mapping } from '../dataset/mapping';
import { storedNameOf, type Field, type TablePlan } from '../dataset/table-plan';
import { PERSON_COLUMN, SOURCE_COLUMN, type CheckedVariable } from './check';
import { ruleFor, type Recipe } from './recipe';
import { columnsRead } from './traits';

const TABLE = 'records';

/** For each source, the column that a variable takes its values from unchanged, if it does. */
export function keptColumns(recipe: Recipe, { variable, formulas }: CheckedVariable) {
  return recipe.sources.map(({ label }, source) => {
    const formula = formulas[source];
    const isKept =
      formula && (ruleFor(variable, label)?.kind === 'keep' || formula.term.kind === 'field');
    return isKept ? columnsRead(formula.term)[0] : undefined;
  });
}

/** Labels carry over only where every source keeps its codes and none disagrees on their meaning. */
export function valueLabelsOf(recipe: Recipe, checked: CheckedVariable): Column['valueLabels'] {
  const kept = keptColumns(recipe, checked);
  if (checked.formulas.some((formula, source) => formula && !kept[source])) return undefined;
  const labels = new Map<string, string>();
  for (const [source, column] of kept.entries()) {
    const rule = ruleFor(checked.variable, recipe.sources[source]!.label);
    for (const [code, label] of Object.entries(column?.valueLabels ?? {})) {
      const declared = rule?.kind === 'keep' ? rule.missing : [];
      if (declared.includes(code) || column?.missingCodes?.includes(code)) continue;
      if ((labels.get(code) ?? label).toLowerCase() !== label.toLowerCase()) return undefined;
      labels.set(code, label);
    }
  }
  return labels.size > 0 ? Object.fromEntries(labels) : undefined;
}

type Described = Omit<Column, 'source'>;

function describe(recipe: Recipe, checked: CheckedVariable): Described {
  const { variable, closed, afterOutcome } = checked;
  const valueLabels = closed ? undefined : valueLabelsOf(recipe, checked);
  return {
    name: variable.name.trim(),
    type: variable.type,
    ...(variable.description && { description: variable.description }),
    ...(variable.unit && variable.type === 'number' && { unit: variable.unit }),
    ...(valueLabels && { valueLabels }),
    ...(closed && { closed }),
    ...(afterOutcome && { afterOutcome }),
  };
}

/** The derived table: the patient, the source, and then each variable in order. */
export function targetPlan(recipe: Recipe, variables: CheckedVariable[]): TablePlan {
  const described: Described[] = [
    { name: PERSON_COLUMN, type: 'code', closed: 'identifier' },
    { name: SOURCE_COLUMN, type: 'text', description: 'The wave or site that the row came from' },
    ...variables.map((checked) => describe(recipe, checked)),
  ];
  const fields = described.map(({ name, type }, position): Field => ({
    name,
    storedAs: storedNameOf(name, position),
    position,
    format: { type },
    ...(position === 0 && { key: 'person' }),
  }));
  const columns = described.map((column, position): Column => ({
    ...column,
    source: { kind: 'stored', name: fields[position]!.storedAs },
  }));
  const noun = { one: 'record', many: 'records' };
  const table = { name: TABLE, storedAs: TABLE, noun, columns, roles: { person: PERSON_COLUMN } };
  return { table, fields, warnings: [] };
}

/** Times that could not be set against a calendar in one source cannot be in the result. */
export function targetMapping({ table }: TablePlan, sources: Mapping[]): Mapping {
  const calendars = sources.map(({ calendar }) => calendar);
  const calendar = calendars.includes('relative') ? 'relative' : calendars.find(Boolean);
  const mapping: Mapping = { formatVersion: 1, layout: 'flat', tables: [table], concepts: [] };
  return calendar ? { ...mapping, calendar } : mapping;
}
