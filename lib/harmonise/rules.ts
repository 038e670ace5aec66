import type { ColumnType } from '../dataset/mapping';
import { suggestion } from '../language/names';
import { quoteText } from '../study/forms/comparison';
import type { Rule, RuleOf } from './recipe';
import type { SourceColumn } from './source';

/** Something left out or mistyped in a rule's form. */
class Unfinished extends Error {}

const NUMBER = /^-?(\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?$/i;
const YES_OR_NO = new Map([
  ['true', 'true'],
  ['yes', 'true'],
  ['false', 'false'],
  ['no', 'false'],
]);

function numberOf(typed: string): string {
  const text = typed.trim();
  if (NUMBER.test(text)) return text;
  throw new Unfinished(
    text === '' ? 'Fill in each number.' : `“${text}” is not a number. Write it as 7 or 0.5.`,
  );
}

function literal(typed: string, type: ColumnType): string {
  if (type === 'number') return numberOf(typed);
  if (type === 'time') return `date(${quoteText(typed.trim())})`;
  if (type !== 'boolean') return quoteText(typed);
  const truth = YES_OR_NO.get(typed.trim().toLowerCase());
  if (!truth) throw new Unfinished(`“${typed}” is neither yes nor no. Write one of those.`);
  return truth;
}

/** A column as a rule reads it, with its missing codes already unknown. */
interface Operand {
  text: string;
  name: string;
  type: ColumnType;
}

function isAmong({ text, type }: Operand, values: string[]): string {
  const literals = values.map((value) => literal(value, type));
  return literals.length === 1
    ? `${text} == ${literals[0]}`
    : `${text} in [${literals.join(', ')}]`;
}

function unless(operand: Operand, values: string[], otherwise: string): string {
  return values.length === 0 ? otherwise : `if(${isAmong(operand, values)}, null, ${otherwise})`;
}

export function findColumn(columns: SourceColumn[], reference: string): SourceColumn | undefined {
  const folded = reference.toLowerCase();
  return (
    columns.find((column) => column.reference === reference) ??
    columns.find((column) => column.reference.toLowerCase() === folded)
  );
}

function operandOf(reference: string, columns: SourceColumn[]): Operand {
  if (reference === '') throw new Unfinished('Choose a column.');
  const found = findColumn(columns, reference);
  if (found) return { text: found.reference, name: found.column.name, type: found.column.type };
  const references = columns.map((column) => column.reference);
  const inOtherTable = references.find((other) => other.endsWith(`.${reference}`));
  const advice = inOtherTable
    ? `Did you mean "${inOtherTable}"?`
    : suggestion(reference, references, 'Choose another.');
  throw new Unfinished(`This source has no column "${reference}". ${advice}`);
}

function requireNumber({ name, type }: Operand, verb: string): void {
  if (type === 'number') return;
  throw new Unfinished(
    `${name} does not hold numbers, so it cannot be ${verb}. Recode it instead.`,
  );
}

/** Side by side, since nested tests would soon pass the limit on brackets. */
function firstOf(choices: string[]): string {
  return choices.length === 1 ? choices[0]! : `coalesce(${choices.join(', ')})`;
}

function recode(rule: RuleOf<'recode'>, operand: Operand, type: ColumnType): string {
  const byTarget = new Map<string, string[]>();
  const seen = new Set<string>();
  for (const { from, to } of rule.levels) {
    const key = operand.type === 'number' ? String(Number(numberOf(from))) : from;
    if (seen.has(key)) throw new Unfinished(`“${from}” is recoded twice. Remove one.`);
    seen.add(key);
    byTarget.set(to.trim(), [...(byTarget.get(to.trim()) ?? []), from]);
  }
  const choices = [...byTarget]
    .filter(([to]) => to !== '')
    .map(([to, levels]) => `if(${isAmong(operand, levels)}, ${literal(to, type)}, null)`);
  if (rule.others === 'missing') {
    if (choices.length === 0) throw new Unfinished('Say what at least one value becomes.');
    return firstOf(choices);
  }
  const isLabel = type === 'text' || type === 'code';
  const kept = isLabel ? `category(${operand.text})` : operand.text;
  return unless(operand, byTarget.get('') ?? [], firstOf([...choices, kept]));
}

function cut(rule: RuleOf<'cut'>, operand: Operand, type: ColumnType): string {
  requireNumber(operand, 'cut into classes');
  const breaks = rule.breaks.map(numberOf);
  if (breaks.length === 0) throw new Unfinished('Give at least one cut-point.');
  if (breaks.some((point, place) => place > 0 && Number(point) <= Number(breaks[place - 1]))) {
    throw new Unfinished('Put the cut-points in rising order.');
  }
  if (rule.classes.length !== breaks.length + 1 || rule.classes.some((name) => !name.trim())) {
    throw new Unfinished(`Name each of the ${breaks.length + 1} classes.`);
  }
  const [below, above] = rule.boundary === 'lower' ? ['<=', '>'] : ['<', '>='];
  const tests = [...breaks.map((point) => `${below} ${point}`), `${above} ${breaks.at(-1)}`];
  return firstOf(
    rule.classes.map(
      (name, place) => `if(${operand.text} ${tests[place]}, ${literal(name.trim(), type)}, null)`,
    ),
  );
}

function convert(rule: RuleOf<'convert'>, operand: Operand): string {
  requireNumber(operand, 'converted');
  const factor = numberOf(rule.factor);
  if (Number(factor) === 0) throw new Unfinished('Give a factor other than 0.');
  const offset = rule.offset.trim() === '' ? '0' : numberOf(rule.offset);
  const product = `${operand.text} * ${factor}`;
  if (Number(offset) === 0) return product;
  return offset.startsWith('-') ? `${product} - ${offset.slice(1)}` : `${product} + ${offset}`;
}

function combine(rule: RuleOf<'combine'>, operands: Operand[], type: ColumnType): string {
  if (operands.length < 2) throw new Unfinished('Choose at least two columns.');
  const known = operands.map((operand) => ({
    ...operand,
    text: unless(operand, operand.type === 'boolean' ? [] : rule.missing, operand.text),
  }));
  const texts = known.map(({ text }) => text);
  if (rule.how === 'sum') return texts.join(' + ');
  if (rule.how === 'first') return firstOf(texts);
  if (rule.how === 'min' || rule.how === 'max') return `${rule.how}(${texts.join(', ')})`;
  const test = known
    .map((operand) => (operand.type === 'boolean' ? operand.text : isAmong(operand, [rule.yes])))
    .join(rule.how === 'any' ? ' or ' : ' and ');
  return type === 'number' ? `if(${test}, 1, 0)` : test;
}

function write(rule: Rule, type: ColumnType, columns: SourceColumn[]): string {
  if (rule.kind === 'expression') return rule.expression;
  if (rule.kind === 'combine') {
    const operands = rule.columns.map((reference) => operandOf(reference, columns));
    return combine(rule, operands, type);
  }
  const operand = operandOf(rule.column, columns);
  let value = operand.text;
  if (rule.kind === 'recode') value = recode(rule, operand, type);
  if (rule.kind === 'cut') value = cut(rule, operand, type);
  if (rule.kind === 'convert') value = convert(rule, operand);
  return unless(operand, rule.missing, value);
}

/** The expression that a rule stands for, in a variable of this type. */
export function expressionOf(
  rule: Rule,
  type: ColumnType,
  columns: SourceColumn[],
): { expression: string } | { problem: string } {
  try {
    return { expression: write(rule, type, columns) };
  } catch (error) {
    if (error instanceof Unfinished) return { problem: error.message };
    throw error;
  }
}
