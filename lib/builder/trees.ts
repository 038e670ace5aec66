// Small pieces of syntax, and the questions that the builder asks of them.
import { attempt, Mistake } from '../language/mistake';
import { parse } from '../language/syntax/parse';
import { print } from '../language/syntax/print';
import type { Name, Syntax, SyntaxOf } from '../language/syntax/syntax';
import { namesIn, quoteName } from '../study/forms/comparison';

/** A tree that the builder makes was never text, so its parts have no place. */
export const span = { start: 0, end: 0 };

/** A named argument. */
export interface Setting {
  name: string;
  value: Syntax;
}

function spelt(text: string): Name {
  return { text, quoted: quoteName(text) !== text, span };
}

function namedArguments(settings: Setting[]) {
  const named = settings.map(({ name, value }) => ({ name: spelt(name), value }));
  return named.length > 0 && { named };
}

export function settingsOf({ named = [] }: SyntaxOf<'call' | 'method'>): Setting[] {
  return named.map(({ name, value }) => ({ name: name.text, value }));
}

/** With no value, the setting goes back to its default. */
export function withSetting(settings: Setting[], name: string, value?: Syntax): Setting[] {
  const place = settings.findIndex((setting) => setting.name.toLowerCase() === name);
  if (!value) return settings.filter((_, each) => each !== place);
  return place < 0 ? [...settings, { name, value }] : settings.with(place, { name, value });
}

export function settingNamed(settings: Setting[], name: string): Syntax | undefined {
  return settings.find((setting) => setting.name.toLowerCase() === name)?.value;
}

export function named(text: string): SyntaxOf<'name'> {
  return { kind: 'name', name: spelt(text), span };
}

export function field(target: Syntax, name: string): Syntax {
  return { kind: 'field', target, name: spelt(name), span };
}

export function call(name: string, args: Syntax[], settings: Setting[] = []): Syntax {
  return { kind: 'call', name: spelt(name), args, ...namedArguments(settings), span };
}

export function method(
  target: Syntax,
  name: string,
  args: Syntax[] = [],
  settings: Setting[] = [],
): Syntax {
  return { kind: 'method', target, name: spelt(name), args, ...namedArguments(settings), span };
}

export function not(operand: Syntax): Syntax {
  return { kind: 'not', operand, span };
}

export function joined(operator: 'and' | 'or', operands: Syntax[]): Syntax {
  return operands.length === 1 ? operands[0]! : { kind: 'logic', operator, operands, span };
}

export function text(value: string): Syntax {
  return { kind: 'text', value, span };
}

export function truth(value: boolean): Syntax {
  return { kind: 'boolean', value, span };
}

export function duration(spelling: string): Syntax {
  return { kind: 'duration', spelling, span };
}

/** Undefined unless it is plain digits, with a point for decimals. */
export function numberFrom(typed: string): Syntax | undefined {
  const [, minus, spelling] = /^(-?)(\d{1,30}(?:\.\d+)?|\.\d+)$/.exec(typed.trim()) ?? [];
  if (!spelling) return undefined;
  const number: Syntax = { kind: 'number', spelling, span };
  return minus ? { kind: 'negate', operand: number, span } : number;
}

export function isNumber(syntax: Syntax): boolean {
  return (syntax.kind === 'negate' ? syntax.operand : syntax).kind === 'number';
}

const word = (text: string): Syntax => ({
  kind: 'name',
  name: { text, quoted: false, span },
  span,
});
export const INDEX = word('index');
export const ENTRY = word('entry');
export const ENTRY_START = field(ENTRY, 'time');
export const ENTRY_END = field(ENTRY, 'end');

/**
 * Stands where a value has yet to be filled in. It is a name that means nothing, so a half-made
 * sentence is saved like any other, and the checker stops it from running.
 */
export const BLANK = named('…');

export function isBlank(syntax: Syntax): boolean {
  return syntax.kind === 'name' && syntax.name.text === BLANK.name.text;
}

export function hasBlank(expression: string): boolean {
  return expression.includes(print(BLANK)) && namesIn(expression).includes(BLANK.name.text);
}

export function same(a: Syntax, b: Syntax): boolean {
  return print(a) === print(b);
}

export function parsed(expression: string): Syntax | undefined {
  const syntax = attempt(() => parse(expression));
  return syntax instanceof Mistake ? undefined : syntax;
}

/** A call of this function with this many arguments, none of them named. */
export function callOf(syntax: Syntax, name: string, count?: number): Syntax[] | undefined {
  if (syntax.kind !== 'call' || syntax.name.text !== name || syntax.named?.length) return undefined;
  return count === undefined || syntax.args.length === count ? syntax.args : undefined;
}
