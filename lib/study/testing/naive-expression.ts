// A second evaluator, which shares only the parser with the real one. It has no checker, no
// filters, no memory and no horizon: it is given a record from which the future has been deleted.
import { parse } from '@/lib/language/syntax/parse';
import { anyOf, decimal, fitsCode, NAIVE_METHODS } from './naive-rows';

const UNITS = { min: 60_000, h: 3_600_000, d: 86_400_000 };

const OPERATORS = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b === 0 ? null : a / b),
};

const not = (truth) => (truth === null ? null : !truth);

function completedYears(from, to) {
  const [born, now] = [from, to].map((time) => new Date(time).toISOString());
  const years = Number(now.slice(0, 4)) - Number(born.slice(0, 4));
  return now.slice(5, 10) < born.slice(5, 10) ? years - 1 : years;
}

function checkpoints([from, to, every], { horizon }) {
  if (horizon === null) return null;
  const rows = [];
  for (let time = from; time <= Math.min(to, horizon); time += every) rows.push({ time });
  return rows;
}

const ofKnown = (work) => (args, world) => (args.includes(null) ? null : work(args, world));

const FUNCTIONS = {
  coalesce: (args) => args.find((arg) => arg !== null) ?? null,
  missing: ([value]) => value === null,
  if: ([test, yes, no]) => [yes, no, null][[true, false, null].indexOf(test)],
  matches: ([code, ...patterns]) => fitsCode(code, null, patterns.flat()),
  category: ofKnown(([value]) => String(decimal(value))),
  days: ofKnown(([length]) => length / UNITS.d),
  date: ([text]) => Date.parse(`${text}Z`),
  completed_years: ofKnown((args) => completedYears(...args)),
  checkpoints: ofKnown(checkpoints),
};

/** A whole number matches a code that is spelt the same. */
function operate(operator, sides, world) {
  const values = sides.map((side) => evaluate(side, world));
  if (values.includes(null)) return null;
  const isText = values.some((value) => typeof value === 'string');
  const [a, b] = values.map((value, side) =>
    isText && typeof value === 'number' ? sides[side].spelling : decimal(value),
  );
  return decimal(OPERATORS[operator](a, b));
}

function callMethod({ target, name, args, named = [] }, world) {
  const rows = evaluate(target, world);
  if (rows === null) return null;
  return NAIVE_METHODS[name.text](rows, {
    index: world.index,
    horizon: world.horizon,
    given: args.length > 0,
    args: () => args.map((arg) => evaluate(arg, world)),
    each: (row) => evaluate(args[0], { ...world, rows: [row, ...world.rows] }),
    named: Object.fromEntries(named.map((arg) => [arg.name.text, evaluate(arg.value, world)])),
  });
}

const FORMS = {
  number: ({ spelling }) => Number(spelling),
  duration: ({ spelling }) => parseFloat(spelling) * UNITS[spelling.replace(/[\d.]/g, '')],
  text: ({ value }) => value,
  boolean: ({ value }) => value,
  null: () => null,
  list: ({ items }, world) => items.map((item) => evaluate(item, world)),
  name({ name: { text } }, world) {
    const row = world.rows.find((candidate) => text in candidate);
    if (row) return row[text];
    return text === 'index' ? world.index : world.lookUp(text, world.index);
  },
  field({ target, name }, world) {
    const found = evaluate(target, world);
    const row = Array.isArray(found) ? found[0] : found;
    return row ? row[name.text] : null;
  },
  call: ({ name, args }, world) =>
    FUNCTIONS[name.text](
      args.map((arg) => evaluate(arg, world)),
      world,
    ),
  method: callMethod,
  not: ({ operand }, world) => not(evaluate(operand, world)),
  logic({ operator, operands }, world) {
    const truths = operands.map((operand) => evaluate(operand, world));
    return operator === 'or' ? anyOf(truths) : not(anyOf(truths.map(not)));
  },
  compare: ({ operator, left, right }, world) => operate(operator, [left, right], world),
  arithmetic: ({ operator, left, right }, world) => operate(operator, [left, right], world),
  in: ({ left, right }, world) =>
    anyOf(right.items.map((item) => operate('==', [left, item], world))),
  at({ left, right }, world) {
    const index = evaluate(right, world);
    return index === null ? null : evaluate(left, { ...world, index });
  },
};

function evaluate(syntax, world) {
  return FORMS[syntax.kind](syntax, world);
}

const parsed = new Map();

/** `horizon` is only for the rows that an expression makes up, since the record ends there. */
export function naiveValue(text: string, world: { index; horizon; lookUp }) {
  if (!parsed.has(text)) parsed.set(text, parse(text));
  return evaluate(parsed.get(text), { ...world, rows: [] });
}
