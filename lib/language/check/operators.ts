import { codeListOf, inCodeList } from './codes';
import { withoutRuler } from './ruler';
import { asCodesOf } from './labels';
import { expectKind, expectScalar, itemsOf, unify } from './expect';
import { Mistake } from '../mistake';
import type { CheckPart } from './scope';
import type { Arithmetic, SyntaxOf } from '../syntax/syntax';
import { makeTerm, type Term } from '../term';
import { typeName, type ScalarKind } from '../types';

export const BOOLEAN = { kind: 'boolean' } as const;

type Rule = [left: ScalarKind, right: ScalarKind, result: ScalarKind];

const ARITHMETIC: Record<Arithmetic, { verb: string; rules: Rule[] }> = {
  '+': {
    verb: 'added',
    rules: [
      ['number', 'number', 'number'],
      ['duration', 'duration', 'duration'],
      ['time', 'duration', 'time'],
      ['duration', 'time', 'time'],
    ],
  },
  '-': {
    verb: 'subtracted',
    rules: [
      ['number', 'number', 'number'],
      ['duration', 'duration', 'duration'],
      ['time', 'time', 'duration'],
      ['time', 'duration', 'time'],
    ],
  },
  '*': {
    verb: 'multiplied',
    rules: [
      ['number', 'number', 'number'],
      ['duration', 'number', 'duration'],
      ['number', 'duration', 'duration'],
    ],
  },
  '/': {
    verb: 'divided',
    rules: [
      ['number', 'number', 'number'],
      ['duration', 'number', 'duration'],
      ['duration', 'duration', 'number'],
    ],
  },
};

function fits(term: Term, kind: ScalarKind): boolean {
  return term.type.kind === kind || term.type.kind === 'null';
}

export function checkArithmetic(syntax: SyntaxOf<'arithmetic'>, check: CheckPart): Term {
  const { operator, span } = syntax;
  const left = check(syntax.left);
  const right = check(syntax.right);
  const isTemporal = fits(left, 'time') || fits(left, 'duration');
  const isShift = right.type.kind === 'duration' && (operator === '+' || operator === '-');
  if (left.kind === 'at' && isShift && !isTemporal) {
    throw new Mistake('Put the time after "at" in brackets: x at (index - 24h).', span);
  }
  for (const side of [left, right]) expectKind(side, 'number', 'duration', 'time');
  const { verb, rules } = ARITHMETIC[operator];
  const rule = rules.find(([first, second]) => fits(left, first) && fits(right, second));
  if (!rule) {
    throw new Mistake(
      `These cannot be ${verb}: ${typeName(left.type)} and ${typeName(right.type)}. ` +
        'Write a duration as 90min, 24h or 30d, or make one a number with days() or hours().',
      span,
    );
  }
  return makeTerm({ kind: 'arithmetic', operator, left, right }, { kind: rule[2] }, span);
}

export function checkNegation(
  { operand: inner, span }: SyntaxOf<'negate'>,
  check: CheckPart,
): Term {
  const operand = expectKind(check(inner), 'number', 'duration');
  if (operand.kind === 'literal' && typeof operand.value === 'number' && operand.value > 0) {
    const spelling = `-${operand.spelling}`;
    return makeTerm({ kind: 'literal', value: -operand.value, spelling }, operand.type, span);
  }
  return makeTerm({ kind: 'negate', operand }, operand.type, span);
}

export function checkComparison(syntax: SyntaxOf<'compare'>, check: CheckPart): Term {
  const { operator, span } = syntax;
  const first = expectScalar(check(syntax.left));
  const second = expectScalar(check(syntax.right));
  const [lefts, rights] = [asCodesOf(second, first), asCodesOf(first, second)];
  if (lefts.length > 1) return checkSharedLabel(syntax, second, lefts);
  if (rights.length > 1) return checkSharedLabel(syntax, first, rights);
  const sides = [...lefts, ...rights];
  const [left, right] = unify(sides).terms as [Term, Term];
  if (operator !== '==' && operator !== '!=') {
    // As text, "9" comes after "10", which is never what a range of codes or ages means.
    for (const side of sides) expectKind(side, 'number', 'time', 'duration');
  }
  return makeTerm({ kind: 'compare', operator, left, right }, BOOLEAN, span);
}

/** A comparison with a label that several codes have. */
function checkSharedLabel({ operator, span }: SyntaxOf<'compare'>, operand: Term, items: Term[]) {
  const isAny = makeTerm({ kind: 'in', operand, items }, BOOLEAN, span);
  if (operator === '==') return isAny;
  if (operator === '!=') return makeTerm({ kind: 'not', operand: isAny }, BOOLEAN, span);
  throw new Mistake('Several codes have this label. Write the code instead.', items[0]!.span);
}

export function checkMembership(syntax: SyntaxOf<'in'>, check: CheckPart): Term {
  const left = expectScalar(check(syntax.left));
  const right = check(syntax.right);
  const codeList = codeListOf(right);
  if (codeList) return inCodeList(left, right, codeList, syntax.span);
  const listed = itemsOf(right);
  if (!listed) {
    throw new Mistake('"in" needs a list in square brackets, as in [1, 2].', syntax.right.span);
  }
  const values = listed.flatMap((item) => asCodesOf(left, item));
  const [operand, ...items] = unify([left, ...values]).terms as [Term, ...Term[]];
  return makeTerm({ kind: 'in', operand, items }, BOOLEAN, syntax.span);
}

export function checkAt(syntax: SyntaxOf<'at'>, check: CheckPart): Term {
  const value = check(syntax.left);
  if (value.type.kind === 'list') expectScalar(value);
  const time = expectKind(check(syntax.right), 'time');
  return withoutRuler(makeTerm({ kind: 'at', value, time }, value.type, syntax.span));
}
