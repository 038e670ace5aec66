import { completedYears, DAY, HOUR, startOfDay } from '../calendar';
import { asDecimal, roundDecimal } from '../decimal';
import { finite } from './operators';
import type { Machine, Run, Value } from './machine';
import type { FunctionName, TermOf } from '../term';

type Compile = (args: [Run, ...Run[]]) => Run;

/** A function of one or two numbers, unknown if either is. A second that is left out is 0. */
function numeric(calculate: (a: number, b: number) => number): Compile {
  return ([first, second = () => 0]) =>
    () => {
      const a = first();
      const b = second();
      return typeof a === 'number' && typeof b === 'number' ? finite(calculate(a, b)) : null;
    };
}

function extreme(choose: (a: number, b: number) => number): Compile {
  return (args) => () => {
    let result: number | null = null;
    for (const arg of args) {
      const value = arg();
      if (typeof value === 'number') result = result === null ? value : choose(result, value);
    }
    return result;
  };
}

function choice([test, yes, no]: [Run, ...Run[]]): Run {
  return () => {
    const truth = test();
    if (truth === null) return null;
    return truth ? yes!() : no!();
  };
}

function firstKnown(args: Run[]): Run {
  return () => {
    for (const arg of args) {
      const value = arg();
      if (value !== null) return value;
    }
    return null;
  };
}

function levelOf(value: Value): string | null {
  if (value === null) return null;
  return String(typeof value === 'number' ? asDecimal(value) : value);
}

function ofValue(change: (value: Value) => Value): Compile {
  return ([value]) =>
    () =>
      change(value());
}

const FUNCTIONS: Record<FunctionName, Compile> = {
  if: choice,
  coalesce: firstKnown,
  missing: ofValue((value) => value === null),
  min: extreme(Math.min),
  max: extreme(Math.max),
  abs: numeric(Math.abs),
  round: numeric(roundDecimal),
  log: numeric(Math.log),
  pow: numeric(Math.pow),
  hours: numeric((duration) => duration / HOUR),
  days: numeric((duration) => duration / DAY),
  category: ofValue(levelOf),
  completed_years: numeric(completedYears),
  start_of_day: numeric(startOfDay),
};

export function compileCall({ name, args }: TermOf<'call'>, machine: Machine): Run {
  return FUNCTIONS[name](args.map((arg) => machine.compile(arg)) as [Run, ...Run[]]);
}
