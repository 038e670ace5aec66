import { expectKind } from './expect';
import { roleOf, type Call, type Method } from './method';
import { Mistake } from '../mistake';
import { makeTerm, type Step, type Term } from '../term';
import type { Type } from '../types';

function overlap(call: Call, from: Term, to: Term): [Step, Type] {
  const { rows, cursor, syntax } = call;
  const end = cursor.table.roles.end === undefined ? undefined : roleOf(call, 'end');
  if (!end) {
    throw new Mistake(
      `.${syntax.name.text}() needs rows that last a while, and ${cursor.table.noun.many} have no end. ` +
        'Use .between() or .before() instead.',
      syntax.name.span,
    );
  }
  return [{ kind: 'overlap', rows, cursor, end, from, to }, rows.type];
}

export const overlapping: Method = {
  usage: '.overlapping(from, to)',
  least: 2,
  most: 2,
  needsTime: true,
  build(call) {
    const [from, to] = call.args.map((arg) => expectKind(call.check(arg), 'time')) as [Term, Term];
    return overlap(call, from, to);
  },
};

export const ongoing: Method = {
  usage: '.ongoing()',
  least: 0,
  most: 0,
  needsTime: true,
  build(call) {
    const index = makeTerm({ kind: 'index' }, { kind: 'time' }, call.syntax.name.span);
    return overlap(call, index, index);
  },
};
