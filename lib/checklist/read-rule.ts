// From an expression to a rule of the grammar. It reads no row, so its refusals tell nothing of them.
import { attempt, Mistake } from '../language/mistake';
import { parse } from '../language/syntax/parse';
import type { Comparison, Syntax, SyntaxOf } from '../language/syntax/syntax';
import type { ValueKind } from '../study/reading';
import { conditionText, type Condition, type Measure, type Operator, type Rule } from './rule';
import { MOST_CONDITIONS } from './settings';

/** The predictors that rules may name. */
export type Kinds = ReadonlyMap<string, ValueKind>;

class NotARule extends Error {}

const FORMS =
  'Compare one predictor, or the ratio or difference of two, with a number; or name a category’s values, or a yes/no predictor. Two of these may be joined by “and” or “or”.';

const MIRRORED = { '>=': '<=', '>': '<', '<': '>', '<=': '>=', '==': '==', '!=': '!=' } as const;
const KIND_WORDS = { number: 'a number', boolean: 'yes or no', category: 'a category' };

function refuse(reason = FORMS): never {
  throw new NotARule(reason);
}

function numberIn(syntax: Syntax): number | undefined {
  if (syntax.kind === 'number') return Number(syntax.spelling);
  if (syntax.kind !== 'negate' || syntax.operand.kind !== 'number') return undefined;
  return 0 - Number(syntax.operand.spelling);
}

function argumentsOf(syntax: Syntax, name: string): Syntax[] {
  return syntax.kind === 'call' && syntax.name.text.toLowerCase() === name ? syntax.args : [];
}

/** The tests of `if(test, 1, 0) + …`, with or without `coalesce(test, false)`. */
function countedTests(syntax: Syntax): Syntax[] | undefined {
  if (syntax.kind === 'arithmetic' && syntax.operator === '+') {
    const [left, right] = [countedTests(syntax.left), countedTests(syntax.right)];
    return left && right && [...left, ...right];
  }
  const [test, yes, no] = argumentsOf(syntax, 'if');
  if (!test || !yes || !no || numberIn(yes) !== 1 || numberIn(no) !== 0) return undefined;
  const [inner, otherwise] = argumentsOf(test, 'coalesce');
  return [inner && otherwise?.kind === 'boolean' && !otherwise.value ? inner : test];
}

class Reader {
  constructor(private readonly kinds: Kinds) {}

  rule(syntax: Syntax): Rule {
    if (syntax.kind === 'logic') {
      const { operator, operands } = syntax;
      if (operands.length > 2) refuse('A rule may join only two conditions with “and” or “or”.');
      return this.joined(operator === 'or' ? 1 : 2, operands);
    }
    const tests = syntax.kind === 'compare' && countedTests(syntax.left);
    if (!tests) return this.joined(1, [syntax]);
    const atLeast = syntax.operator === '>=' ? (numberIn(syntax.right) ?? 0) : 0;
    const isCount = Number.isInteger(atLeast) && atLeast >= 1 && atLeast <= tests.length;
    if (!isCount || tests.length > MOST_CONDITIONS) {
      refuse(
        `Count at most ${MOST_CONDITIONS} conditions, and end with “>=” and how many must hold.`,
      );
    }
    return this.joined(atLeast, tests);
  }

  private joined(atLeast: number, tests: Syntax[]): Rule {
    const conditions = tests.map((test) => this.condition(test));
    if (new Set(conditions.map(conditionText)).size < conditions.length) {
      refuse('It has the same condition twice. Remove one.');
    }
    return { atLeast, conditions };
  }

  private name(syntax: Syntax, wanted: keyof typeof KIND_WORDS): string {
    if (syntax.kind !== 'name') refuse();
    const spelt = syntax.name.text;
    const found = [...this.kinds].find(([name]) => name.toLowerCase() === spelt.toLowerCase());
    if (!found) refuse(`“${spelt}” is not among the checklist’s predictors. Add it there first.`);
    const [name, kind] = found;
    if (kind !== wanted) {
      const actual = kind === 'other' ? 'not' : `${KIND_WORDS[kind]}, not`;
      refuse(`“${name}” is ${actual} ${KIND_WORDS[wanted]}. Test it in another way.`);
    }
    return name;
  }

  private condition(syntax: Syntax): Condition {
    switch (syntax.kind) {
      case 'name':
        return { kind: 'presence', name: this.name(syntax, 'boolean'), isNegated: false };
      case 'not': {
        const inner = this.condition(syntax.operand);
        if (inner.kind === 'threshold') refuse('Turn the comparison round, and leave out “not”.');
        return { ...inner, isNegated: !inner.isNegated };
      }
      case 'in':
        return this.category(syntax.left, syntax.right.kind === 'list' ? syntax.right.items : []);
      case 'compare':
        return numberIn(syntax.left) === undefined
          ? this.comparison(syntax.left, syntax.operator, syntax.right)
          : this.comparison(syntax.right, MIRRORED[syntax.operator], syntax.left);
      case 'logic':
        return refuse('A rule may join only two conditions with “and” or “or”.');
      default:
        return refuse();
    }
  }

  private category(subject: Syntax, items: Syntax[], isNegated = false): Condition {
    const name = this.name(subject, 'category');
    const levels = items.flatMap((item) => (item.kind === 'text' ? item.value : []));
    if (items.length === 0 || levels.length < items.length) {
      refuse(`Put each value of “${name}” in double quotes.`);
    }
    return { kind: 'category', name, levels: [...new Set(levels)].sort(), isNegated };
  }

  private comparison(subject: Syntax, operator: Comparison, value: Syntax): Condition {
    const isEquality = operator === '==' || operator === '!=';
    if (isEquality && value.kind === 'text') {
      return this.category(subject, [value], operator === '!=');
    }
    if (isEquality && value.kind === 'boolean') {
      const isNegated = value.value !== (operator === '==');
      return { kind: 'presence', name: this.name(subject, 'boolean'), isNegated };
    }
    const cutOff = numberIn(value) ?? refuse();
    const measure = this.measure(subject);
    if (operator === '!=' || (operator === '==' && measure.form !== 'value')) {
      refuse('Compare it by “>=”, “>”, “<” or “<=”.');
    }
    return { kind: 'threshold', measure, operator: operator satisfies Operator, cutOff };
  }

  private measure(syntax: Syntax): Measure {
    if (syntax.kind !== 'arithmetic') return { form: 'value', name: this.name(syntax, 'number') };
    if (syntax.operator === '-') return { form: 'difference', ...this.pair(syntax) };
    if (syntax.operator !== '/') refuse();
    const { left, right } = syntax;
    if (left.kind !== 'arithmetic') return { form: 'ratio', ...this.pair(syntax) };
    const pair = this.pair(left);
    if (left.operator !== '-' || pair.other !== this.name(right, 'number')) refuse();
    return { form: 'change', ...pair };
  }

  private pair({ left, right }: SyntaxOf<'arithmetic'>) {
    return { name: this.name(left, 'number'), other: this.name(right, 'number') };
  }
}

export function readRule(expression: string, kinds: Kinds): Rule | { problem: string } {
  const syntax = attempt(() => parse(expression));
  if (syntax instanceof Mistake) return { problem: syntax.message };
  try {
    return new Reader(kinds).rule(syntax);
  } catch (error) {
    if (error instanceof NotARule) return { problem: error.message };
    throw error;
  }
}
