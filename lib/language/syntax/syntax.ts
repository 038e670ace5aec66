/** Offsets within an expression's text; `end` is one past the last character. */
export interface Span {
  start: number;
  end: number;
}

export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=';
export type Arithmetic = '+' | '-' | '*' | '/';

export interface Name {
  text: string;
  /** Written in backticks, so never one of the language's own words. */
  quoted: boolean;
  span: Span;
}

/** `baseline: 90d`. These follow the unnamed ones, and `named` is absent where there are none. */
export interface NamedArgument {
  name: Name;
  value: Syntax;
}

type Form =
  | { kind: 'number'; spelling: string }
  | { kind: 'duration'; spelling: string }
  | { kind: 'text'; value: string }
  | { kind: 'boolean'; value: boolean }
  | { kind: 'null' }
  | { kind: 'list'; items: Syntax[] }
  | { kind: 'name'; name: Name }
  | { kind: 'call'; name: Name; args: Syntax[]; named?: NamedArgument[] }
  | { kind: 'field'; target: Syntax; name: Name }
  | { kind: 'method'; target: Syntax; name: Name; args: Syntax[]; named?: NamedArgument[] }
  | { kind: 'not'; operand: Syntax }
  | { kind: 'negate'; operand: Syntax }
  | { kind: 'logic'; operator: 'and' | 'or'; operands: Syntax[] }
  | { kind: 'compare'; operator: Comparison; left: Syntax; right: Syntax }
  | { kind: 'in'; left: Syntax; right: Syntax }
  | { kind: 'arithmetic'; operator: Arithmetic; left: Syntax; right: Syntax }
  | { kind: 'at'; left: Syntax; right: Syntax };

/** An expression as it was written, before its names mean anything. */
export type Syntax = Form & { span: Span };
export type SyntaxOf<Kind extends Syntax['kind']> = Extract<Syntax, { kind: Kind }>;

export function spanning(first: Span, last: Span): Span {
  return { start: first.start, end: last.end };
}
