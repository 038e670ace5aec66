// How names and text are spelt in an expression, and the tests that narrow a source when harmonising.
import { Identifier, QuotedName, tokenise } from '../../language/syntax/tokens';
import { attempt, Mistake } from '../../language/mistake';
import type { ValueKind } from '../reading';

/** Something that can be compared: a column, or a ready-made variable. */
export interface Subject {
  label: string;
  expression: string;
  kind: Exclude<ValueKind, 'other'>;
}

interface Operator {
  words: string;
  kinds: Subject['kind'][];
  takes: 'nothing' | 'one' | 'several';
  write(subject: string, values: string[]): string;
}

function ordering(words: string, symbol: string): Operator {
  return {
    words,
    kinds: ['number'],
    takes: 'one',
    write: (x, [value]) => `${x} ${symbol} ${value}`,
  };
}

function membership(x: string, values: string[]): string {
  return values.length === 1 ? `${x} == ${values[0]}` : `${x} in [${values.join(', ')}]`;
}

function nonMembership(x: string, values: string[]): string {
  return values.length === 1 ? `${x} != ${values[0]}` : `not ${membership(x, values)}`;
}

const VALUED: Subject['kind'][] = ['number', 'category'];

export const OPERATORS = {
  atLeast: ordering('is at least', '>='),
  above: ordering('is above', '>'),
  atMost: ordering('is at most', '<='),
  below: ordering('is below', '<'),
  is: { words: 'is', kinds: VALUED, takes: 'several', write: membership },
  isNot: { words: 'is not', kinds: VALUED, takes: 'several', write: nonMembership },
  yes: { words: 'is yes', kinds: ['boolean'], takes: 'nothing', write: (x) => x },
  no: { words: 'is no', kinds: ['boolean'], takes: 'nothing', write: (x) => `not ${x}` },
  recorded: {
    words: 'is recorded',
    kinds: VALUED,
    takes: 'nothing',
    write: (x) => `not missing(${x})`,
  },
  missing: {
    words: 'is not recorded',
    kinds: VALUED,
    takes: 'nothing',
    write: (x) => `missing(${x})`,
  },
} satisfies Record<string, Operator>;
export type OperatorId = keyof typeof OPERATORS;

export function operatorsFor(kind: Subject['kind']): OperatorId[] {
  const ids = Object.keys(OPERATORS) as OperatorId[];
  return ids.filter((id) => (OPERATORS[id] as Operator).kinds.includes(kind));
}

const RESERVED = /^(or|and|not|in|at|true|false|null|entry|index)$/i;

/** A name as an expression must spell it. */
export function quoteName(name: string): string {
  const isPlain = /^[A-Za-z_]\w*$/.test(name) && !RESERVED.test(name);
  return isPlain ? name : `\`${name.replaceAll('`', '``')}\``;
}

export function quoteText(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

/**
 * Several values are parted by semicolons. A comma may be a decimal point or group thousands, so
 * among numbers it parts values only when a space follows it.
 */
export function splitValues(typed: string, kind: Subject['kind']): string[] {
  const parts = typed.split(kind === 'number' ? /;|,\s/ : ';');
  return parts.map((part) => part.trim()).filter(Boolean);
}

const NUMERAL = /^-?(\d+(\.\d+)?|\.\d+)$/;

const ALTERNATIVES = new Intl.ListFormat('en-GB', { type: 'disjunction' });

export type Comparison = { expression: string; label: string } | { problem: string };

export function writeComparison(
  subject: Subject,
  operatorId: OperatorId,
  typed: string,
): Comparison {
  const { words, takes, write }: Operator = OPERATORS[operatorId];
  const values = takes === 'nothing' ? [] : splitValues(typed, subject.kind);
  if (takes !== 'nothing' && values.length === 0) return { problem: 'Enter a value.' };
  if (takes === 'one' && values.length > 1) return { problem: 'Enter one number.' };
  const isNumber = subject.kind === 'number';
  if (isNumber && !values.every((value) => NUMERAL.test(value))) {
    return { problem: 'Enter numbers in digits, with a point for decimals and no unit: 1.5.' };
  }
  const listed = ALTERNATIVES.format(values);
  const spelt = isNumber ? values : values.map(quoteText);
  return {
    expression: write(subject.expression, spelt),
    label: operatorId === 'yes' ? subject.label : `${subject.label} ${words} ${listed}`.trim(),
  };
}

/** The names that an expression spells, in lower case. None if it cannot be read. */
export function namesIn(expression: string): string[] {
  const tokens = attempt(() => tokenise(expression));
  if (tokens instanceof Mistake) return [];
  return tokens.flatMap(({ tokenType, image }) => {
    if (tokenType === QuotedName) return image.slice(1, -1).replaceAll('``', '`').toLowerCase();
    return tokenType === Identifier ? image.toLowerCase() : [];
  });
}
