import { ROLES, type Column, type Mapping } from '@/lib/dataset/mapping';
import { derivedTable, isDerived } from '../derived';
import { expectCount, expectKind } from './expect';
import { fixedDistance } from './horizon';
import { lateSourceOf } from './late-columns';
import { expectLength, fixedAmount, roleOf, type Method } from './method';
import { Mistake } from '../mistake';
import { columnNamed } from '../names';
import { cursorTerm, findField, type CheckPart } from './scope';
import type { Span, SyntaxOf } from '../syntax/syntax';
import { findPart, makeTerm, MAX_CHECKPOINTS, sourceOf, tableOf } from '../term';
import type { Cursor, Step, Term } from '../term';
import { commonType, isSameSource, typeName, type Type } from '../types';

/** What a derived column inherits from the values that flow into it. */
export function traitsOf(
  values: Term[],
  mapping: Mapping,
): Pick<Column, 'closed' | 'afterOutcome'> {
  const isLate = (part: Term) =>
    part.kind === 'field' &&
    lateSourceOf(mapping, tableOf(part.row), part.column.name) !== undefined;
  const closed = values.filter((value) => value.closed);
  const isFreeText = (value: Term) => value.kind === 'field' && value.column.closed === 'freeText';
  return {
    ...(closed.length > 0 && { closed: closed.some(isFreeText) ? 'freeText' : 'identifier' }),
    ...(values.some((value) => findPart(value, isLate)) && { afterOutcome: true }),
  };
}

export const withValue: Method = {
  usage: '.with_value(number)',
  least: 1,
  most: 1,
  build({ rows, cursor, args, check }) {
    const value = expectKind(check(args[0]!, cursor), 'number');
    // It is worked out wherever `value` is read, where neither would mean the same.
    if (value.usesIndex || value.cursors.some((other) => other !== cursor)) {
      throw new Mistake(
        'A row’s value cannot depend on the index or on another row in hand. Add "at time" to measure from the row itself.',
        value.span,
      );
    }
    const computed = { cursor, value };
    return [
      { kind: 'withValue', rows, ...computed },
      { kind: 'rows', ...sourceOf(rows), computed },
    ];
  },
};

export const eras: Method = {
  usage: '.eras(30d)',
  least: 0,
  most: 1,
  needsTime: true,
  build(call) {
    const { rows, cursor, args, check, mapping } = call;
    const gap = args[0] && expectLength(check(args[0]), 'A gap');
    const time = roleOf(call, 'time')!;
    const end = cursor.table.roles.end === undefined ? time : roleOf(call, 'end')!;
    const edges = traitsOf([time, end], mapping);
    const table = derivedTable('eras', { one: 'era', many: 'eras' }, { time: 'time', end: 'end' }, [
      { name: 'time', type: 'time', ...traitsOf([time], mapping) },
      { name: 'end', type: 'time', ...edges },
      {
        name: 'count',
        label: 'number of records',
        type: 'number',
        afterOutcome: edges.afterOutcome,
      },
    ]);
    const known = roleOf(call, 'known')!;
    return [
      { kind: 'eras', rows, cursor, time, end, known, gap },
      { kind: 'rows', table },
    ];
  },
};

function isRole(name: string): name is (typeof ROLES)[number] {
  return ROLES.some((role) => role === name);
}

/** What each operand's row holds under a role or a key's name, if all hold the same kind of thing. */
function sharedColumn(name: string, cursors: Cursor[], span: Span) {
  const values: Term[] = [];
  let type: Type | undefined = { kind: 'null' };
  for (const cursor of cursors) {
    const { table, scales, computed } = cursor;
    // A converted value is no longer in the unit that was recorded beside it.
    if (name === 'unit' && (scales || computed)) return undefined;
    const isImplied = name === 'value' || name === 'known';
    if (isRole(name) && !isImplied && table.roles[name] === undefined) return undefined;
    const value = findField(cursorTerm(cursor, span), name, span);
    type = value && type && commonType(type, value.type);
    if (!value || !type) return undefined;
    values.push(value);
  }
  return { name, type: type.kind as Column['type'], values };
}

function unionOfTables(sets: Term[], mapping: Mapping, span: Span): [Step, Type] {
  const cursors = sets.map(sourceOf);
  const { table: first } = cursors[0]!;
  const keys = mapping.tables.flatMap(({ key }) =>
    key !== undefined && key !== first.roles.person && columnNamed(first, key) ? [key] : [],
  );
  const shared = [...new Set([...ROLES, ...keys])].flatMap(
    (name) => sharedColumn(name, cursors, span) ?? [],
  );
  const isOneTable = cursors.every(({ table }) => table === first);
  const table = derivedTable(
    'union',
    isOneTable ? first.noun : { one: 'record', many: 'records' },
    Object.fromEntries(shared.filter(({ name }) => isRole(name)).map(({ name }) => [name, name])),
    shared.map(({ name, type, values }) => ({ name, type, ...traitsOf(values, mapping) })),
  );
  const branches = cursors.map((cursor, place) => ({
    cursor,
    values: shared.map(({ values }) => values[place]!),
  }));
  return [
    { kind: 'union', sets, branches },
    { kind: 'rows', table },
  ];
}

export const union: Method = {
  usage: '.union(other_rows)',
  least: 1,
  most: Infinity,
  build({ rows, cursor, args, check, mapping, syntax }) {
    const sets = [rows, ...args.map((arg) => check(arg))];
    const other = sets.find(({ type }) => type.kind !== 'rows');
    if (other) {
      throw new Mistake(
        `This is ${typeName(other.type)}, but a union joins sets of rows. Give a table or a concept, narrowed if need be.`,
        other.span,
      );
    }
    const isOneSource = sets.every((set) => isSameSource(sourceOf(set), cursor));
    if (isOneSource && !isDerived(cursor.table)) return [{ kind: 'union', sets }, rows.type];
    return unionOfTables(sets, mapping, syntax.name.span);
  },
};

export function checkCheckpoints(
  syntax: SyntaxOf<'call'>,
  check: CheckPart,
  mapping: Mapping,
): Term {
  expectCount(syntax.name, syntax.args.length, 3, 3, 'checkpoints(from, to, 1h)');
  const args = syntax.args.map((arg, place) =>
    expectKind(check(arg), place < 2 ? 'time' : 'duration'),
  );
  const [from, to, every] = args as [Term, Term, Term];
  // Counting the checkpoints would measure it.
  const closed = args.find((arg) => arg.closed);
  if (closed) {
    throw new Mistake(
      'This comes from an identifier, whose values are never shown, so checkpoints cannot be set by it. Use another time.',
      closed.span,
    );
  }
  if (fixedAmount(every) <= 0) {
    throw new Mistake(
      'The step between checkpoints must be longer than nothing, as in 1h.',
      every.span,
    );
  }
  if (fixedDistance(from, to) / fixedAmount(every) >= MAX_CHECKPOINTS) {
    throw new Mistake(
      `This makes more than ${MAX_CHECKPOINTS} checkpoints. Use a longer step or a shorter period.`,
      syntax.span,
    );
  }
  const table = derivedTable(
    'checkpoints',
    { one: 'checkpoint', many: 'checkpoints' },
    { time: 'time' },
    [{ name: 'time', type: 'time', ...traitsOf(args, mapping) }],
  );
  return makeTerm({ kind: 'checkpoints', from, to, every }, { kind: 'rows', table }, syntax.span);
}
