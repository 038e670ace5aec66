import type { Mapping } from '@/lib/dataset/mapping';
import { codeListOf, matchTerm, wholeNumbersOf } from './codes';
import { eras, union, withValue } from './derived';
import { ongoing, overlapping } from './intervals';
import { withoutRuler } from './ruler';
import { SERIES_METHODS } from './series';
import { checkTimeToEvent } from './time-to-event';
import { isDerived } from '../derived';
import { asCode, expectCount, expectKind, expectNamed, expectScalar, itemsOf } from './expect';
import { hasHierarchy, NO_HIERARCHY } from '../lineage';
import { expectLength, fixedAmount, roleOf, valueOf, type Method } from './method';
import { Mistake } from '../mistake';
import { suggestion } from '../names';
import type { CheckPart } from './scope';
import type { SyntaxOf } from '../syntax/syntax';
import { makeTerm, sourceOf, unnamed, type AggregateName, type Term } from '../term';
import { typeName, type Type } from '../types';

function window(side: 'before' | 'after'): Method {
  return {
    usage: `.${side}(30d), or .${side}() for no limit`,
    least: 0,
    most: 1,
    needsTime: true,
    build({ rows, args: [arg], check }) {
      const length = arg && expectLength(check(arg), 'A window');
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

const nth: Method = {
  usage: '.nth(2)',
  least: 1,
  most: 1,
  needsTime: true,
  build({ rows, args, check }) {
    const given = expectKind(check(args[0]!), 'number');
    const place = fixedAmount(given);
    if (!Number.isInteger(place) || place < 1) {
      throw new Mistake('Write a whole number, counting from 1, as in .nth(2).', given.span);
    }
    return [
      { kind: 'pick', rows, which: 'nth', place },
      { kind: 'row', ...sourceOf(rows), isEntry: false },
    ];
  },
};

const countDistinct: Method = {
  usage: '.count_distinct() or .count_distinct(column)',
  least: 0,
  most: 1,
  build(call) {
    const { rows, cursor, args, check, syntax } = call;
    const key = args[0] ? expectScalar(check(args[0], cursor)) : roleOf(call, 'code');
    if (!key) {
      throw new Mistake(
        `"${cursor.table.name}" has no code column. Name the one you want: .count_distinct(column).`,
        syntax.name.span,
      );
    }
    return [{ kind: 'distinct', rows, cursor, key }, { kind: 'number' }];
  },
};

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
      const { rows, cursor, args } = call;
      const value = valueOf(call, args[0]);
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

function conceptIdsOf(arg: Term): string[] {
  const list = codeListOf(arg);
  return list ? wholeNumbersOf(list, arg.span) : (itemsOf(arg) ?? [arg]).map(conceptIdOf);
}

const descendants: Method = {
  usage: '.descendants(192671)',
  least: 1,
  most: Infinity,
  build(call) {
    const { rows, cursor, args, check, syntax, mapping } = call;
    if (!hasHierarchy(mapping)) throw new Mistake(NO_HIERARCHY, syntax.name.span);
    if (isDerived(cursor.table)) {
      throw new Mistake(
        'Use .descendants() on each table, before the rows are joined.',
        syntax.name.span,
      );
    }
    const code = roleOf(call, 'code');
    if (code?.kind !== 'field' || code.type.kind !== 'code') {
      throw new Mistake(`"${cursor.table.name}" has no column of concept ids.`, syntax.name.span);
    }
    const given = args.map((arg) => check(arg));
    const listLabel = given.length === 1 ? codeListOf(given[0]!)?.label : undefined;
    const ancestors = given.flatMap(conceptIdsOf);
    const step = { kind: 'descends', code, ancestors, listLabel } as const;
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
        const given = args.map((arg) => check(arg));
        const test = matchTerm(code, given, syntax.span, roleOf(call, 'system'));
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
    overlapping,
    ongoing,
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
    with_value: withValue,
    union,
    eras,
    first: pick('first'),
    last: pick('last'),
    nth,
    exists: tally('exists', { kind: 'boolean' }),
    count: tally('count', { kind: 'number' }),
    count_distinct: countDistinct,
    min: aggregate('min'),
    max: aggregate('max'),
    mean: aggregate('mean'),
    sum: aggregate('sum'),
    ...SERIES_METHODS,
  } satisfies Record<string, Method>),
);

export const METHOD_NAMES = [...METHODS.keys(), 'time_to_event'];

export function isMethod(name: string): boolean {
  return METHOD_NAMES.includes(name.toLowerCase());
}

export function checkMethod(
  syntax: SyntaxOf<'method'>,
  rows: Term,
  check: CheckPart,
  mapping: Mapping,
): Term {
  const { name, args, span } = syntax;
  if (name.text.toLowerCase() === 'time_to_event')
    return checkTimeToEvent(syntax, rows, check, mapping);
  const method = METHODS.get(name.text.toLowerCase());
  if (!method) {
    const advice = suggestion(name.text, METHOD_NAMES, `There are: ${METHOD_NAMES.join(', ')}.`);
    throw new Mistake(`There is no method called "${name.text}". ${advice}`, name.span);
  }
  if (rows.type.kind !== 'rows') {
    throw new Mistake(
      `.${name.text}() works on a set of rows, but what comes before it is ${typeName(rows.type)}.`,
      name.span,
    );
  }
  const { table } = rows.type;
  const named = expectNamed(name, syntax.named, method.named);
  expectCount(name, args.length, method.least, method.most, method.usage);
  if (method.needsTime && table.roles.time === undefined) {
    throw new Mistake(
      `.${name.text}() goes by time, and the rows of "${table.name}" have none. Use .where() instead.`,
      name.span,
    );
  }
  const cursor = sourceOf(rows);
  const [step, type] = method.build({ rows, cursor, args, named, syntax, check, mapping });
  return withoutRuler(makeTerm(step, type, span));
}
