import { listed } from '../language/wording';
import { shorten } from '../present/shorten';
import { expressionOf, type Criterion } from '../study/spec';
import { CONVERSIONS } from './conversions';
import { TYPE_NAMES, type Rule, type RuleOf, type Variable } from './recipe';

export const RULE_NAMES: Record<Rule['kind'], string> = {
  keep: 'Keep a column',
  recode: 'Recode categories',
  cut: 'Cut a number into classes',
  convert: 'Convert a unit',
  combine: 'Combine columns',
  expression: 'Write an expression',
};

export const COMBINATION_NAMES: Record<RuleOf<'combine'>['how'], string> = {
  any: 'Yes if any is yes',
  all: 'Yes if all are yes',
  first: 'The first that is known',
  sum: 'Their sum',
  min: 'The least',
  max: 'The greatest',
};

export function kindWords({ type, unit }: Variable): string {
  return unit && type === 'number' ? `${TYPE_NAMES[type]}, ${unit}` : TYPE_NAMES[type];
}

export function criterionWords(criterion: Criterion, reading?: string | null): string {
  const test = criterion.label ?? reading ?? expressionOf(criterion);
  return `${'include' in criterion ? 'Only where' : 'Not where'} ${test}`;
}

/** `exam.weight` as "weight". */
export function columnName(reference: string): string {
  return reference.replace(/^(`[^`]+`|\w+)\./, '').replace(/^`(.*)`$/s, '$1') || '…';
}

function combinationWords({ columns, how, yes }: RuleOf<'combine'>): string {
  const names = columns.map(columnName);
  if (how === 'any') return `${listed(names, 'or')} is ${yes}`;
  if (how === 'all') return `${listed(names, 'and')} are all ${yes}`;
  if (how === 'first') return names.join(', or else ');
  return `${{ sum: 'sum', min: 'least', max: 'greatest' }[how]} of ${listed(names, 'and')}`;
}

function conversionWords({ column, factor, offset }: RuleOf<'convert'>): string {
  const known = CONVERSIONS.filter((each) => each.factor === factor && each.offset === offset);
  const name = columnName(column);
  // Several units are ten of another, so a factor names its units only if it fits one pair.
  if (known.length === 1) return `${name}, from ${known[0]!.from} to ${known[0]!.to}`;
  return `${name} × ${factor}${Number(offset) === 0 ? '' : ` + ${offset}`}`;
}

function mainWords(rule: Exclude<Rule, { kind: 'expression' }>): string {
  if (rule.kind === 'combine') return combinationWords(rule);
  if (rule.kind === 'convert') return conversionWords(rule);
  const name = columnName(rule.column);
  if (rule.kind === 'keep') return name;
  if (rule.kind === 'cut') return `${name}, cut at ${listed(rule.breaks, 'and')}`;
  const changes = rule.levels.map(({ from, to }) => `${from} → ${to || 'missing'}`);
  return `${name}: ${shorten(changes.join(', '), 200)}`;
}

/** A form's rule in a line. A written expression is read back by the language instead. */
export function ruleWords(rule: Exclude<Rule, { kind: 'expression' }>): string {
  const { missing } = rule;
  if (missing.length === 0) return mainWords(rule);
  return `${mainWords(rule)}; ${listed(missing, 'and')} ${missing.length > 1 ? 'are' : 'is'} missing`;
}
