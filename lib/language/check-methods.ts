import type { Mapping } from '@/lib/dataset/mapping';
import { checkPatterns } from './check-functions';
import { asCode, expectCount, expectKind, expectScalar, itemsOf } from './expect';
import { hasHierarchy, NO_HIERARCHY } from './lineage';
import { Mistake } from './mistake';
import { suggestion } from './names';
import { cursorTerm, findField, type CheckPart } from './scope';
import type { Syntax, SyntaxOf } from './syntax';
import { makeTerm, sourceOf, unnamed } from './term';
import type { AggregateName, Cursor, Step, Term } from './term';
import { typeName, type Type } from './types';

interface Call {
  rows: Term;
  cursor: Cursor;
  args: Syntax[];
  syntax: SyntaxOf<'method'>;
  check: CheckPart;
  mapping: Mapping;
}

interface Method {
  usage: string;
  least: number;
  most: number;
  needsTime?: boolean;
  build(call: Call): [Step, Type];
}

function roleOf({ cursor, syntax }: Call, role: 'code' | 'system' | 'value'): Term | undefined {
  return findField(cursorTerm(cursor, syntax.name.span), role, syntax.name.span);
}

function window(side: 'before' | 'after'): Method {
  return {
    usage: `.${side}(30d), or .${side}() for no limit`,
    least: 0,
    most: 1,
    needsTime: true,
    build({ rows, args: [arg], check }) {
      const length = arg && expectKind(check(arg), 'duration');
      const fixed = length && unnamed(length);
      if (arg && fixed?.kind === 'literal' && Number(fixed.value) < 0) {
        throw new Mistake('A window cannot have a negative length. Remove the minus.', arg.span);
      }
      return [{ kind: 'window', rows, side, length }, rows.type];
    },
  };
}

function pick(which: 'first' | 'last'): Method {
  return {
    usage: `.${which}()`,
    least: 0,
    most: 0,
    needsTime: true,
    build: ({ rows }) => [
      { kind: 'pick', rows, which },
      { kind: 'row', ...sourceOf(rows), isEntry: false },
    ],
  };
}

function tally(kind: 'exists' | 'count', type: Type): Method {
  return {
    usage: `.where(test).${kind}()`,
    least: 0,
    most: 0,
    build: ({ rows }) => [{ kind, rows }, type],
  };
}

function aggregate(name: AggregateName): Method {
  return {
    usage: `.${name}() or .${name}(column)`,
    least: 0,
    most: 1,
    build(call) {
      const { rows, cursor, args, check, syntax } = call;
      const value = args[0] ? check(args[0], cursor) : roleOf(call, 'value');
      if (!value) {
        throw new Mistake(
          `"${cursor.table.name}" has no value column. Name the one you want: .${name}(column).`,
          syntax.name.span,
        );
      }
      if (name === 'min' || name === 'max') expectKind(value, 'number', 'time', 'duration');
      else expectKind(value, 'number', 'duration');
      return [{ kind: 'aggregate', name, rows, cursor, value }, value.type];
    },
  };
}

function conceptIdOf(arg: Term): string {
  const literal = unnamed(asCode(arg));
  const id = literal.kind === 'literal' && typeof literal.value === 'string' ? literal.value : '';
  if (/^\d{1,18}$/.test(id)) return id;
  throw new Mistake('Write each concept’s id as a whole number, as in 192671.', arg.span);
}

const descendants: Method = {
  usage: '.descendants(192671)',
  least: 1,
  most: Infinity,
  build(call) {
    const { rows, cursor, args, check, syntax, mapping } = call;
    if (!hasHierarchy(mapping)) throw new Mistake(NO_HIERARCHY, syntax.name.span);
    const code = roleOf(call, 'code');
    if (code?.kind !== 'field' || code.type.kind !== 'code') {
      throw new Mistake(`"${cursor.table.name}" has no column of concept ids.`, syntax.name.span);
    }
    const given = args.map((arg) => check(arg)).flatMap((arg) => itemsOf(arg) ?? [arg]);
    const step = { kind: 'descends', code, ancestors: given.map(conceptIdOf) } as const;
    const test = makeTerm(step, { kind: 'boolean' }, syntax.span);
    return [{ kind: 'where', rows, cursor, test }, rows.type];
  },
};

const METHODS = new Map<string, Method>(
  Object.entries({
    where: {
      usage: '.where(test)',
      least: 1,
      most: 1,
      build({ rows, cursor, args, check }) {
        const test = expectKind(check(args[0]!, cursor), 'boolean');
        return [{ kind: 'where', rows, cursor, test }, rows.type];
      },
    },
    codes: {
      usage: '.codes("E11*", "250.00")',
      least: 1,
      most: Infinity,
      build(call) {
        const { rows, cursor, args, check, syntax } = call;
        const code = roleOf(call, 'code');
        if (!code) {
          throw new Mistake(
            `"${cursor.table.name}" has no code column. Name one: .where(matches(column, "E11*")).`,
            syntax.name.span,
          );
        }
        expectKind(code, 'code', 'text');
        const systems = roleOf(call, 'system');
        const given = args.map((arg) => check(arg));
        const patterns = checkPatterns(given, systems !== undefined);
        const system = patterns.some((pattern) => pattern.system) ? systems : undefined;
        const step = { kind: 'matches', code, system, patterns } as const;
        const test = makeTerm(step, { kind: 'boolean' }, syntax.span);
        return [{ kind: 'where', rows, cursor, test }, rows.type];
      },
    },
    descendants,
    before: window('before'),
    after: window('after'),
    between: {
      usage: '.between(from, to)',
      least: 2,
      most: 2,
      needsTime: true,
      build({ rows, args, check }) {
        const [from, to] = args.map((arg) => expectKind(check(arg), 'time')) as [Term, Term];
        return [{ kind: 'between', rows, from, to }, rows.type];
      },
    },
    first_per: {
      usage: '.first_per(column)',
      least: 1,
      most: 1,
      needsTime: true,
      build({ rows, cursor, args, check }) {
        const key = expectScalar(check(args[0]!, cursor));
        return [{ kind: 'firstPer', rows, cursor, key }, rows.type];
      },
    },
    first: pick('first'),
    last: pick('last'),
    exists: tally('exists', { kind: 'boolean' }),
    count: tally('count', { kind: 'number' }),
    min: aggregate('min'),
    max: aggregate('max'),
    mean: aggregate('mean'),
    sum: aggregate('sum'),
  } satisfies Record<string, Method>),
);

export function isMethod(name: string): boolean {
  return METHODS.has(name.toLowerCase());
}

export function checkMethod(
  syntax: SyntaxOf<'method'>,
  rows: Term,
  check: CheckPart,
  mapping: Mapping,
): Term {
  const { name, args, span } = syntax;
  const method = METHODS.get(name.text.toLowerCase());
  if (!method) {
    const known = [...METHODS.keys()];
    const advice = suggestion(name.text, known, `There are: ${known.join(', ')}.`);
    throw new Mistake(`There is no method called "${name.text}". ${advice}`, name.span);
  }
  if (rows.type.kind !== 'rows') {
    throw new Mistake(
      `.${name.text}() works on a set of rows, but what comes before it is ${typeName(rows.type)}.`,
      name.span,
    );
  }
  const { table } = rows.type;
  expectCount(name, args.length, method.least, method.most, method.usage);
  if (method.needsTime && table.roles.time === undefined) {
    throw new Mistake(
      `.${name.text}() goes by time, and the rows of "${table.name}" have none. Use .where() instead.`,
      name.span,
    );
  }
  const [step, type] = method.build({ rows, cursor: sourceOf(rows), args, syntax, check, mapping });
  return makeTerm(step, type, span);
}
