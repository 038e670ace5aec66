// From a tree to a sentence. `write.ts` is its inverse.
import { print } from '../language/syntax/print';
import type { Syntax } from '../language/syntax/syntax';
import type {
  Entry,
  Narrowing,
  Pick,
  Relation,
  Rows,
  Sentence,
  Test,
  Value,
  When,
} from './sentence';
import { isSayable } from './summaries';
import { callOf, ENTRY, named, same, settingsOf } from './trees';

type Split = [subject: Syntax, relation: Relation];

function splitBetween(syntax: Syntax): Split | undefined {
  if (syntax.kind !== 'logic' || syntax.operator !== 'and') return undefined;
  const [low, high, ...more] = syntax.operands;
  if (more.length > 0 || low?.kind !== 'compare' || high?.kind !== 'compare') return undefined;
  if (low.operator !== '>=' || high.operator !== '<=' || !same(low.left, high.left)) return;
  return [low.left, { is: 'between', low: low.right, high: high.right }];
}

function splitPositive(syntax: Syntax): Split {
  if (syntax.kind === 'compare') {
    return [syntax.left, { is: syntax.operator, operand: syntax.right }];
  }
  if (syntax.kind === 'in' && syntax.right.kind === 'list') {
    return [syntax.left, { is: 'in', items: syntax.right.items }];
  }
  const [missing] = callOf(syntax, 'missing', 1) ?? [];
  if (missing) return [missing, { is: 'missing' }];
  const [matched, ...items] = callOf(syntax, 'matches') ?? [];
  if (matched && items.length > 0) return [matched, { is: 'matches', items }];
  return splitBetween(syntax) ?? [syntax, { is: 'yes' }];
}

/** What a test is about, and what it asks. Undefined for a denial that no relation can say. */
function split(syntax: Syntax): Split | undefined {
  if (syntax.kind !== 'not') return splitPositive(syntax);
  const [subject, relation] = splitPositive(syntax.operand);
  if (relation.is === 'missing') return [subject, { is: 'recorded' }];
  if (relation.is === 'in') return [subject, { ...relation, is: 'notIn' }];
  const isPlain = relation.is === 'yes' && subject.kind !== 'not' && subject.kind !== 'logic';
  return isPlain ? [subject, { is: 'no' }] : undefined;
}

function readTie(syntax: Syntax): When | undefined {
  if (print(syntax) === 'time < entry.time') return { kind: 'earlier' };
  if (syntax.kind !== 'compare' || syntax.operator !== '==') return undefined;
  const { left, right } = syntax;
  if (left.kind !== 'name' || right.kind !== 'field' || !same(right.target, ENTRY)) return;
  const column = right.name.text;
  return same(left, named(column)) ? { kind: 'same', column } : undefined;
}

function readNarrowing(syntax: Syntax): Narrowing {
  const when = readTie(syntax);
  if (when) return { kind: 'when', when };
  const [column, relation] = split(syntax) ?? [];
  if (column?.kind === 'name' && relation) return { kind: 'column', column, relation };
  return { kind: 'whole', syntax };
}

function readWhere(test: Syntax): Narrowing[] {
  const isList = test.kind === 'logic' && test.operator === 'and' && !splitBetween(test);
  return (isList ? test.operands : [test]).map((part, place) => ({
    ...readNarrowing(part),
    ...(place > 0 && { joined: true }),
  }));
}

function readWindow(kind: string, args: Syntax[]): When | undefined {
  const [first, second] = args;
  if ((kind === 'before' || kind === 'after') && args.length < 2) {
    return first ? { kind, length: first } : { kind };
  }
  if ((kind === 'between' || kind === 'overlapping') && args.length === 2) {
    return { kind, from: first!, to: second! };
  }
  return kind === 'ongoing' && !first ? { kind } : undefined;
}

const HAS_A_VALUE = /^not missing\(value\)(?: and unit == "[^"]*")?$/;

/** The search for codes adds this test to a measurement, where it is part of what the rows are. */
function makesMeasurement(rows: Syntax, test: Syntax): boolean {
  const isCoded = rows.kind === 'method' && ['codes', 'descendants'].includes(rows.name.text);
  return isCoded && HAS_A_VALUE.test(print(test));
}

export function readRows(syntax: Syntax): Rows {
  if (syntax.kind === 'method' && !syntax.named?.length) {
    const { name, args, target } = syntax;
    const when = readWindow(name.text, args);
    const test = name.text === 'where' && args.length === 1 ? args[0] : undefined;
    if (when || test) {
      const { source, narrowings } = readRows(target);
      const isSource = test && makesMeasurement(target, test);
      const added: Narrowing[] = when ? [{ kind: 'when', when }] : readWhere(test!);
      if (!isSource) return { source, narrowings: [...narrowings, ...added] };
    }
  }
  return { source: syntax, narrowings: [] };
}

function readSummary(syntax: Syntax): Value | undefined {
  const called = syntax.kind === 'field' ? syntax.target : syntax;
  if (called.kind !== 'method') return undefined;
  const summary = {
    method: called.name.text,
    args: called.args,
    settings: settingsOf(called),
    ...(syntax.kind === 'field' && { column: syntax.name.text }),
  };
  if (!isSayable(summary)) return undefined;
  return { kind: 'summary', rows: readRows(called.target), summary };
}

function readDifference(syntax: Syntax): Value | undefined {
  const unit = (['days', 'hours'] as const).find((name) => callOf(syntax, name, 1));
  const inner = unit ? callOf(syntax, unit)![0]! : syntax;
  if (inner.kind !== 'arithmetic' || inner.operator !== '-') return undefined;
  return { kind: 'difference', from: inner.right, to: inner.left, ...(unit && { unit }) };
}

export function readValue(syntax: Syntax): Value {
  if (syntax.kind === 'at' && syntax.left.kind !== 'at') {
    const value = readValue(syntax.left);
    if (value.kind !== 'whole') return { ...value, at: syntax.right };
  }
  if (syntax.kind === 'name') return { kind: 'named', name: syntax, settings: [] };
  if (syntax.kind === 'call' && syntax.args.length === 0 && syntax.named?.length) {
    const name = { kind: 'name', name: syntax.name, span: syntax.name.span } as const;
    return { kind: 'named', name, settings: settingsOf(syntax) };
  }
  if (syntax.kind === 'field' && syntax.target.kind === 'name') return { kind: 'column', syntax };
  return readSummary(syntax) ?? readDifference(syntax) ?? { kind: 'whole', syntax };
}

export function readTest(syntax: Syntax): Test {
  if (syntax.kind === 'logic' && !splitBetween(syntax)) {
    const mode = syntax.operator === 'and' ? 'all' : 'any';
    return { kind: 'group', mode, parts: syntax.operands.map(readTest) };
  }
  const [subject, relation] = split(syntax) ?? [];
  if (subject && relation) return { kind: 'check', value: readValue(subject), relation };

  const denied = readTest((syntax as Syntax & { kind: 'not' }).operand);
  if (denied.kind === 'group' && denied.mode === 'any') return { ...denied, mode: 'none' };
  if (denied.kind === 'group' && denied.mode === 'all') return { ...denied, mode: 'notAll' };
  return { kind: 'group', mode: 'none', parts: [denied] };
}

export function readSentence(syntax: Syntax): Sentence {
  const [test, otherwise] = callOf(syntax, 'coalesce', 2) ?? [];
  if (!test || otherwise?.kind !== 'boolean') return { test: readTest(syntax) };
  return { test: readTest(test), unknown: otherwise.value };
}

function lastMethod(syntax: Syntax, name: string, count: number) {
  if (syntax.kind !== 'method' || syntax.named?.length) return undefined;
  return syntax.name.text === name && syntax.args.length === count ? syntax : undefined;
}

function splitPick(syntax: Syntax): [rows: Syntax, pick: Pick] {
  for (const kind of ['first', 'last'] as const) {
    const picked = lastMethod(syntax, kind, 0);
    if (picked) return [picked.target, { kind }];
  }
  const nth = lastMethod(syntax, 'nth', 1);
  if (nth) return [nth.target, { kind: 'nth', place: nth.args[0]! }];
  const each = lastMethod(syntax, 'first_per', 1);
  if (each) return [each.target, { kind: 'firstPer', column: each.args[0]! }];
  return [syntax, { kind: 'every' }];
}

export function readEntry(syntax: Syntax): Entry {
  const [rows, pick] = splitPick(syntax);
  const eras = lastMethod(rows, 'eras', 1);
  if (!eras) return { rows: readRows(rows), pick };
  return { rows: readRows(eras.target), eraGap: eras.args[0]!, pick };
}
