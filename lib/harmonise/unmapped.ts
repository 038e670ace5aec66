// What an admin should know before a recipe is applied. It is all read from names and from
// released figures.
import type { Mapping } from '../dataset/mapping';
import { POOLED_LABEL, valueOfLine } from '../disclosure/pooling';
import { listed } from '../language/wording';
import { formatCount } from '../present/format';
import type { VariableSummary } from '../study/results';
import type { CheckedVariable, RecipeCheck } from './check';
import { isSameUnit } from './conversions';
import type { Comparison, SourcePreview } from './preview';
import { ruleFor, type Recipe, type Rule } from './recipe';
import { columnsOf, hasIds, type SourceColumn } from './source';
import { keptColumns } from './target';
import { columnsRead } from './traits';

const LEVELS_NAMED = 8;

function named(levels: string[]): string {
  const shown = levels.slice(0, LEVELS_NAMED).map((level) => `“${level}”`);
  const left = levels.length - shown.length;
  return listed(left > 0 ? [...shown, `${left} more`] : shown, 'and');
}

/** For each source, the offered columns that no variable reads. */
export function unusedColumns(recipe: Recipe, mappings: Mapping[], check: RecipeCheck) {
  return recipe.sources.map((source, place): SourceColumn[] => {
    const formulas = check.variables.flatMap(({ formulas }) => formulas[place] ?? []);
    const read = new Set(formulas.flatMap(({ term }) => columnsRead(term)));
    return columnsOf(source, mappings[place]!).filter(({ column }) => !read.has(column));
  });
}

/** Differences that the sources' dictionaries show, and that keeping the columns would bury. */
export function dictionaryCautions(recipe: Recipe, checked: CheckedVariable): string[] {
  const kept = keptColumns(recipe, checked).flatMap((column, source) =>
    column ? [{ ...column, label: recipe.sources[source]!.label }] : [],
  );
  const cautions: string[] = [];
  const unit = checked.variable.unit || kept.find((column) => column.unit)?.unit;
  for (const { label, unit: own } of kept) {
    if (!unit || !own || isSameUnit(own, unit)) continue;
    cautions.push(`It is in ${own} in ${label}, not ${unit}. Convert it.`);
  }
  const meanings = new Map<string, { meaning: string; label: string }>();
  for (const { label, valueLabels = {} } of kept) {
    for (const [code, meaning] of Object.entries(valueLabels)) {
      const first = meanings.get(code) ?? { meaning, label };
      meanings.set(code, first);
      if (first.meaning.toLowerCase() === meaning.toLowerCase()) continue;
      const clash = `${code} means “${first.meaning}” in ${first.label} but “${meaning}” in ${label}.`;
      return [...cautions, `${clash} Recode it.`];
    }
  }
  return cautions;
}

export function sourceCautions(recipe: Recipe, mappings: Mapping[]): string[] {
  const idless = recipe.sources.filter((source, place) => !hasIds(source, mappings[place]!));
  if (idless.length === 0) return [];
  const labels = listed(
    idless.map(({ label }) => label),
    'and',
  );
  return [
    `${labels} ${idless.length > 1 ? 'have' : 'has'} no column of patient ids. Each row counts as a patient of its own, and no opt-out can be traced to it.`,
  ];
}

function levelsOf(summary: VariableSummary | undefined): string[] {
  if (!summary || !('levels' in summary)) return [];
  const present = Object.entries(summary.levels).filter(([, count]) => count !== 0);
  return present.flatMap(([line]) => valueOfLine(line) ?? []);
}

function hasRareLevels(summary: VariableSummary | undefined): boolean {
  if (!summary || !('levels' in summary)) return !summary || 'withheld' in summary;
  const isPooled = (line: string) =>
    line.startsWith(POOLED_LABEL) || line.includes(' or a rare value');
  return Object.keys(summary.levels).some(isPooled);
}

/** Released levels that a recoding says nothing of, and so turns into missing values. */
function levelsLeftOut(rule: Rule, { before }: Comparison): string[] {
  if (rule.kind !== 'recode' || rule.others === 'keep' || !before[0]) return [];
  const { column, summary } = before[0];
  const plain = (value: string) => (column.type === 'number' ? String(Number(value)) : value);
  const covered = new Set([...rule.missing, ...rule.levels.map(({ from }) => from)].map(plain));
  return levelsOf(summary).filter((level) => !covered.has(level));
}

export interface Finding {
  variable: string;
  /** A caution is probably a slip. The rest are what the recipe says, with their cost. */
  tone: 'caution' | 'note';
  text: string;
}

function findingsOf(
  recipe: Recipe,
  checked: CheckedVariable,
  place: number,
  previews: SourcePreview[],
) {
  const { variable } = checked;
  const findings: Finding[] = [];
  const add = (tone: Finding['tone'], text: string) =>
    findings.push({ variable: variable.name, tone, text });
  for (const text of dictionaryCautions(recipe, checked)) add('caution', text);

  const lacking = recipe.sources.filter(({ label }) => !ruleFor(variable, label));
  if (lacking.length > 0) {
    add(
      'note',
      `Missing for everyone in ${listed(
        lacking.map(({ label }) => label),
        'and',
      )}.`,
    );
  }
  const afters = previews.map(({ variables }) => variables[place]?.after);
  previews.forEach(({ variables, precision }, source) => {
    const comparison = variables[place];
    if (!comparison) return;
    const { label } = recipe.sources[source]!;
    const rule = ruleFor(variable, label)!;
    const leftOut = levelsLeftOut(rule, comparison);
    if (leftOut.length > 0)
      add('caution', `In ${label}, nothing is said of ${named(leftOut)}, which will be missing.`);
    if (
      rule.kind === 'recode' &&
      rule.others === 'missing' &&
      hasRareLevels(comparison.before[0]?.summary)
    ) {
      add(
        'note',
        `In ${label}, any value that is too rare to show and is not listed will be missing.`,
      );
    }
    if (comparison.lost) {
      const count = formatCount(comparison.lost, precision);
      add(
        'note',
        `In ${label}, ${count} ${comparison.lost === 1 ? 'row loses its' : 'rows lose their'} value.`,
      );
    }

    const own = levelsOf(comparison.after);
    const others = afters.filter((after, other) => after && other !== source && 'levels' in after);
    const expected = variable.levels ?? (others.length > 0 ? others.flatMap(levelsOf) : own);
    const strays = own.filter((level) => !expected.includes(level));
    if (strays.length === 0) return;
    const where = variable.levels
      ? (recipe.matches?.dataset ?? 'its listed levels')
      : 'another source';
    add('caution', `${label} has ${named(strays)}, not seen in ${where}.`);
  });
  return findings;
}

export function findUnmapped(
  recipe: Recipe,
  check: RecipeCheck,
  previews: SourcePreview[],
): Finding[] {
  return check.variables.flatMap((checked, place) => findingsOf(recipe, checked, place, previews));
}
