import { normaliseSystem, patternsMatching, type CodePattern } from '../codes';
import { addDecimals, asDecimal, compareDecimals } from '../decimal';
import type { Machine, Run } from './machine';
import type { Arithmetic, Comparison } from '../syntax/syntax';
import type { Scalar, TermOf } from '../term';

/** Division by zero, overflow and the like are unknown. Adding 0 turns -0 into 0. */
export function finite(value: number): number | null {
  return Number.isFinite(value) ? value + 0 : null;
}

export function compileLogic(term: TermOf<'logic'>, machine: Machine): Run<boolean> {
  const operands = term.operands.map((operand) => machine.compile<boolean>(operand));
  const decisive = term.operator === 'or';
  return () => {
    let result: boolean | null = !decisive;
    for (let place = 0; place < operands.length; place++) {
      const truth = operands[place]!();
      if (truth === decisive) return decisive;
      if (truth === null) result = null;
    }
    return result;
  };
}

function areEqual(a: Scalar, b: Scalar): boolean {
  return a === b || (typeof a === 'number' && typeof b === 'number' && compareDecimals(a, b) === 0);
}

const COMPARE: Record<Comparison, (a: number, b: number) => boolean> = {
  '==': areEqual,
  '!=': (a, b) => !areEqual(a, b),
  '<': (a, b) => compareDecimals(a, b) < 0,
  '<=': (a, b) => compareDecimals(a, b) <= 0,
  '>': (a, b) => compareDecimals(a, b) > 0,
  '>=': (a, b) => compareDecimals(a, b) >= 0,
};

export function compileComparison(term: TermOf<'compare'>, machine: Machine): Run<boolean> {
  const left = machine.compile<number>(term.left);
  const right = machine.compile<number>(term.right);
  const compare = COMPARE[term.operator];
  return () => {
    const a = left();
    const b = a === null ? null : right();
    return a === null || b === null ? null : compare(a, b);
  };
}

export function compileMembership(term: TermOf<'in'>, machine: Machine): Run<boolean> {
  const operand = machine.compile<Scalar>(term.operand);
  // Lists of codes can be long, so they are looked up rather than run through.
  const codes = new Set<Scalar>();
  const others: Run<Scalar>[] = [];
  for (const item of term.items) {
    const isCode = item.kind === 'literal' && (typeof item.value === 'string' || term.listLabel);
    if (isCode) codes.add(item.value);
    else others.push(machine.compile<Scalar>(item));
  }
  return () => {
    const value = operand();
    if (value === null) return null;
    if (codes.has(typeof value === 'number' ? asDecimal(value) : value)) return true;
    let result: false | null = false;
    for (const other of others) {
      const item = other();
      if (item === null) result = null;
      else if (areEqual(value, item)) return true;
    }
    return result;
  };
}

export function compileMatch(term: TermOf<'matches'>, machine: Machine): Run<boolean> {
  const codeOf = machine.compile<Scalar>(term.code);
  const systemOf = term.system ? machine.compile<Scalar>(term.system) : () => null;
  const matching = new Map<Scalar, CodePattern[]>();
  return () => {
    const code = codeOf();
    if (code === null) return null;
    let patterns = matching.get(code);
    if (!patterns) matching.set(code, (patterns = patternsMatching(term.patterns, String(code))));
    if (patterns.length === 0) return false;
    if (patterns.some(({ system }) => system === undefined)) return true;
    const system = systemOf();
    if (system === null) return null;
    const name = normaliseSystem(String(system));
    return patterns.some((pattern) => pattern.system === name);
  };
}

const CALCULATE: Record<Arithmetic, (a: number, b: number) => number> = {
  '+': addDecimals,
  '-': (a, b) => addDecimals(a, -b),
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
};

/** The furthest that a JavaScript date reaches. */
const LAST_TIME = 8.64e15;

export function compileArithmetic(term: TermOf<'arithmetic'>, machine: Machine): Run<number> {
  const left = machine.compile<number>(term.left);
  const right = machine.compile<number>(term.right);
  const calculate = CALCULATE[term.operator];
  const isNumber = term.type.kind === 'number';
  return () => {
    const a = left();
    const b = a === null ? null : right();
    if (a === null || b === null) return null;
    const result = calculate(a, b);
    if (isNumber) return finite(result);
    // Times and durations stay whole milliseconds, so that they compare exactly.
    return Math.abs(result) <= LAST_TIME ? finite(Math.round(result)) : null;
  };
}
