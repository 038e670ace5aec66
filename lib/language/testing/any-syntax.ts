// Trees and text of every form that the grammar has, whether or not they mean anything.
import fc from 'fast-check';
import type { Syntax } from '../syntax/syntax';

const span = { start: 0, end: 0 };
const of = fc.constantFrom;
const awkward = (minLength: number) =>
  fc.string({ unit: of(...'an "\'\\`).é1\n…'), minLength, maxLength: 5 });

const spelt = (text: fc.Arbitrary<string>, quoted: boolean) =>
  text.map((each) => ({ text: each, quoted, span }));
const PLAIN = ['x', 'value', 'time', 'entry', 'index', 'notes', 'android', 'µg', 'e5', 'd', '_1'];
export const anyName = fc.oneof(
  { weight: 3, arbitrary: spelt(of(...PLAIN), false) },
  spelt(fc.oneof(awkward(1), of('not', 'index', 'entry', 'x')), true),
);
const afterDot = fc.oneof(anyName, spelt(of('in', 'at', 'NULL'), false));

export function node(kind: string, parts: object = {}): fc.Arbitrary<Syntax> {
  return fc.record(parts).map((made) => ({ kind, ...made, span }));
}

export const anyLeaf = fc.oneof(
  node('number', { spelling: of('0', '1', '2', '007', '1.50', '.5', '1e-3') }),
  node('duration', { spelling: of('90min', '1.5h', '30d') }),
  node('text', { value: awkward(0) }),
  node('boolean', { value: fc.boolean() }),
  node('null'),
  { weight: 3, arbitrary: node('name', { name: anyName }) },
);

/** Every form that has other trees as its parts. */
export function formsOver(part: fc.Arbitrary<Syntax>): fc.Arbitrary<Syntax>[] {
  const args = fc.array(part, { maxLength: 2 });
  const named = fc.array(fc.record({ name: anyName, value: part }), { minLength: 1, maxLength: 2 });
  const sides = { left: part, right: part };
  return [
    node('list', { items: args }),
    node('call', { name: anyName, args }),
    node('call', { name: anyName, args, named }),
    node('field', { target: part, name: afterDot }),
    node('method', { target: part, name: afterDot, args }),
    node('method', { target: part, name: afterDot, args, named }),
    node('not', { operand: part }),
    node('not', { operand: node('in', sides) }),
    node('negate', { operand: part }),
    node('logic', {
      operator: of('and', 'or'),
      operands: fc.array(part, { minLength: 2, maxLength: 3 }),
    }),
    node('compare', { operator: of('==', '!=', '<', '<=', '>', '>='), ...sides }),
    node('in', sides),
    node('arithmetic', { operator: of('+', '-', '*', '/'), ...sides }),
    node('at', sides),
  ];
}

export function anyTree(depth = 3): fc.Arbitrary<Syntax> {
  return depth === 0 ? anyLeaf : fc.oneof(anyLeaf, ...formsOver(anyTree(depth - 1)));
}

/** As JSON, with no places. */
export function shapeOf(made: unknown): string {
  return JSON.stringify(made, (key, value) => {
    if (key === 'span') return undefined;
    const isRecord = value?.constructor === Object || (value && !Object.getPrototypeOf(value));
    return isRecord ? Object.fromEntries(Object.entries(value).sort(byKey)) : value;
  });
}

const byKey = ([a]: [string, unknown], [b]: [string, unknown]) => (a < b ? -1 : 1);

/** Adds what each of these keys holds, at any depth, as "kind:list". */
export function noteForms(seen: Set<string>, made: unknown, keys: string[]): void {
  JSON.stringify(made, (key, value) => {
    if (keys.includes(key) && typeof value === 'string') seen.add(`${key}:${value}`);
    return value;
  });
}
