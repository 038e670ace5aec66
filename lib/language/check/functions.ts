import type { Mapping } from '@/lib/dataset/mapping';
import { readTime } from '../calendar';
import { matchTerm } from './codes';
import { checkCheckpoints } from './derived';
import { expectCount, expectKind, expectNamed, expectScalar, unify } from './expect';
import { Mistake } from '../mistake';
import { suggestion } from '../names';
import type { CheckPart } from './scope';
import type { Name, SyntaxOf } from '../syntax/syntax';
import { makeTerm, type FunctionName, type Term } from '../term';
import type { ScalarKind, Type } from '../types';

interface Signature {
  usage: string;
  least: number;
  most: number;
  check(args: [Term, ...Term[]]): { terms: Term[]; type: Type };
}

function fixed(usage: string, takes: ScalarKind[], gives: ScalarKind, optional = 0): Signature {
  return {
    usage,
    least: takes.length - optional,
    most: takes.length,
    check: (args) => ({
      terms: args.map((arg, place) => expectKind(arg, takes[place]!)),
      type: { kind: gives },
    }),
  };
}

function extreme(usage: string): Signature {
  return {
    usage,
    least: 1,
    most: Infinity,
    check: (args) => unify(args.map((arg) => expectKind(arg, 'number', 'time', 'duration'))),
  };
}

function alternatives(args: Term[]): { terms: Term[]; type: Type } {
  for (const arg of args) {
    const { type } = arg;
    if (type.kind === 'list' || (type.kind === 'row' && type.isEntry)) expectScalar(arg);
  }
  return unify(args);
}

const FUNCTIONS: Record<FunctionName, Signature> = {
  if: {
    usage: 'if(test, a, b)',
    least: 3,
    most: 3,
    check([test, ...branches]) {
      expectKind(test, 'boolean');
      const { terms, type } = alternatives(branches);
      return { terms: [test, ...terms], type };
    },
  },
  coalesce: { usage: 'coalesce(a, b)', least: 1, most: Infinity, check: alternatives },
  missing: {
    usage: 'missing(x)',
    least: 1,
    most: 1,
    check([value]) {
      if (value.type.kind === 'rows') {
        throw new Mistake('To ask whether there are none, write: not ….exists()', value.span);
      }
      if (value.type.kind !== 'row') expectScalar(value);
      return { terms: [value], type: { kind: 'boolean' } };
    },
  },
  min: extreme('min(a, b)'),
  max: extreme('max(a, b)'),
  abs: {
    usage: 'abs(x)',
    least: 1,
    most: 1,
    check: ([value]) => unify([expectKind(value, 'number', 'duration')]),
  },
  round: fixed('round(x) or round(x, places)', ['number', 'number'], 'number', 1),
  log: fixed('log(x)', ['number'], 'number'),
  pow: fixed('pow(x, power)', ['number', 'number'], 'number'),
  hours: fixed('hours(duration)', ['duration'], 'number'),
  days: fixed('days(duration)', ['duration'], 'number'),
  category: {
    usage: 'category(x)',
    least: 1,
    most: 1,
    check: ([value]) => ({
      terms: [expectKind(value, 'number', 'code', 'text', 'boolean')],
      type: { kind: 'code' },
    }),
  },
  completed_years: fixed('completed_years(from, to)', ['time', 'time'], 'number'),
  start_of_day: fixed('start_of_day(time)', ['time'], 'time'),
};

/** These check their own arguments. */
const SPECIAL = ['date', 'matches', 'checkpoints'] as const;

export const FUNCTION_NAMES = [...Object.keys(FUNCTIONS), ...SPECIAL];

export function isFunction(name: string): boolean {
  return FUNCTION_NAMES.includes(name.toLowerCase());
}

export function unknownFunction({ text, span }: Name, skills: string[]): Mistake {
  const all = `There are: ${FUNCTION_NAMES.join(', ')}.`;
  const advice = suggestion(text, [...FUNCTION_NAMES, ...skills], all);
  const what = skills.length > 0 ? 'function or skill' : 'function';
  return new Mistake(`There is no ${what} called "${text}". ${advice}`, span);
}

export function checkCall(syntax: SyntaxOf<'call'>, check: CheckPart, mapping: Mapping): Term {
  const name = syntax.name.text.toLowerCase() as FunctionName | (typeof SPECIAL)[number];
  expectNamed(syntax.name, syntax.named);
  if (name === 'date') return checkDate(syntax);
  if (name === 'matches') return checkMatches(syntax, check);
  if (name === 'checkpoints') return checkCheckpoints(syntax, check, mapping);
  const signature = FUNCTIONS[name];
  expectCount(syntax.name, syntax.args.length, signature.least, signature.most, signature.usage);
  const { terms, type } = signature.check(
    syntax.args.map((arg) => check(arg)) as [Term, ...Term[]],
  );
  return makeTerm({ kind: 'call', name, args: terms }, type, syntax.span);
}

function checkDate({ args, span }: SyntaxOf<'call'>): Term {
  const [arg] = args;
  const spelling = args.length === 1 && arg?.kind === 'text' ? arg.value : '';
  const value = readTime(spelling);
  if (value === undefined) {
    throw new Mistake(
      'This is not a date. Write date("2020-01-31") or date("2020-01-31 08:30").',
      span,
    );
  }
  return makeTerm({ kind: 'literal', value, spelling }, { kind: 'time' }, span);
}

function checkMatches(syntax: SyntaxOf<'call'>, check: CheckPart): Term {
  expectCount(syntax.name, syntax.args.length, 2, Infinity, 'matches(column, "E11*")');
  const [code, ...args] = syntax.args.map((arg) => check(arg)) as [Term, ...Term[]];
  return matchTerm(code, args, syntax.span);
}
