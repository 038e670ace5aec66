// The grammar of a checklist's rules, after AgentScore (Ruhrberg Estévez, Chiu and van der Schaar 2026).
import { quoteName, quoteText } from '../study/forms/comparison';

/** A `change` is from `other` to `name`, as a share of `other`. */
export type Measure =
  | { form: 'value'; name: string }
  | { form: 'ratio' | 'difference' | 'change'; name: string; other: string };

export type Operator = '>=' | '>' | '<' | '<=' | '==';

export interface Threshold {
  kind: 'threshold';
  measure: Measure;
  operator: Operator;
  cutOff: number;
}

export type Condition =
  | Threshold
  | { kind: 'category'; name: string; levels: string[]; isNegated: boolean }
  | { kind: 'presence'; name: string; isNegated: boolean };

/** It scores a point when `atLeast` of its conditions hold. So "or" is 1 of 2, and "and" 2 of 2. */
export interface Rule {
  atLeast: number;
  conditions: Condition[];
}

export function ruleOf(condition: Condition): Rule {
  return { atLeast: 1, conditions: [condition] };
}

export function pointsUp({ operator }: Threshold): boolean {
  return operator.startsWith('>');
}

export function namesOfCondition(condition: Condition): string[] {
  if (condition.kind !== 'threshold') return [condition.name];
  const { measure } = condition;
  return measure.form === 'value' ? [measure.name] : [measure.name, measure.other];
}

export function namesOfRule({ conditions }: Rule): string[] {
  return [...new Set(conditions.flatMap(namesOfCondition))];
}

export function measureText(measure: Measure): string {
  const name = quoteName(measure.name);
  if (measure.form === 'value') return name;
  const other = quoteName(measure.other);
  if (measure.form === 'change') return `(${name} - ${other}) / ${other}`;
  return `${name} ${measure.form === 'ratio' ? '/' : '-'} ${other}`;
}

const IN_FULL = new Intl.NumberFormat('en-US', {
  useGrouping: false,
  maximumSignificantDigits: 15,
});

/** In full, since the language has no exponents. */
export function numeral(value: number): string {
  return IN_FULL.format(value + 0);
}

export function conditionText(condition: Condition): string {
  if (condition.kind === 'threshold') {
    return `${measureText(condition.measure)} ${condition.operator} ${numeral(condition.cutOff)}`;
  }
  const name = quoteName(condition.name);
  if (condition.kind === 'presence') return condition.isNegated ? `not ${name}` : name;
  const levels = condition.levels.map(quoteText);
  if (levels.length === 1) return `${name} ${condition.isNegated ? '!=' : '=='} ${levels[0]}`;
  return `${name} ${condition.isNegated ? 'not in' : 'in'} [${levels.join(', ')}]`;
}

/** 1 if the test holds. An unknown test gives 0, where `if` alone would give an unknown. */
export function pointFor(test: string): string {
  return `if(coalesce(${test}, false), 1, 0)`;
}

/** The rule in the study language. */
export function ruleText({ atLeast, conditions }: Rule): string {
  const tests = conditions.map(conditionText);
  if (tests.length <= 2) return tests.join(atLeast === 1 ? ' or ' : ' and ');
  return `${tests.map(pointFor).join(' + ')} >= ${atLeast}`;
}

/** A card's score in the study language. */
export function scoreText(expressions: string[]): string {
  return expressions.map(pointFor).join(' + ');
}

/** The same for rules that differ only in the order of their conditions. */
export function keyOf({ atLeast, conditions }: Rule): string {
  return JSON.stringify([atLeast, conditions.map(conditionText).sort()]);
}

/** What a condition says, whatever its cut-off: "a high lactate". */
export function gistOf(condition: Condition): string {
  if (condition.kind !== 'threshold' || condition.operator === '==') {
    return conditionText(condition);
  }
  return `${measureText(condition.measure)} ${pointsUp(condition) ? 'high' : 'low'}`;
}

/** The same for rules that differ only in their cut-offs. */
export function shapeOf({ atLeast, conditions }: Rule): string {
  return JSON.stringify([atLeast, conditions.map(gistOf).sort()]);
}

/** A veto ignores cut-offs. One of a single condition also bars every rule that contains it. */
export function isBarredBy(rule: Rule, veto: Rule): boolean {
  if (veto.conditions.length > 1) return shapeOf(rule) === shapeOf(veto);
  const barred = veto.conditions[0]!;
  return rule.conditions.some((condition) =>
    condition.kind === 'category' && barred.kind === 'category'
      ? condition.name === barred.name &&
        condition.isNegated === barred.isNegated &&
        barred.levels.every((level) => condition.levels.includes(level))
      : gistOf(condition) === gistOf(barred),
  );
}

export function renamedRule(rule: Rule, rename: (name: string) => string): Rule {
  const conditions = rule.conditions.map((condition): Condition => {
    if (condition.kind !== 'threshold') return { ...condition, name: rename(condition.name) };
    const measure = { ...condition.measure, name: rename(condition.measure.name) };
    if (measure.form !== 'value') measure.other = rename(measure.other);
    return { ...condition, measure };
  });
  return { ...rule, conditions };
}

export function withCutOff(rule: Rule, place: number, cutOff: number): Rule {
  const conditions = rule.conditions.map((condition, at) =>
    at === place && condition.kind === 'threshold' ? { ...condition, cutOff } : condition,
  );
  return { ...rule, conditions };
}
