// An outcome's own test, turned to look back. It is cut from the author's text, so that it can be
// offered to them as a criterion that they will recognise.
import { attempt, Mistake } from '../language/mistake';
import { parse } from '../language/syntax/parse';
import type { Syntax, SyntaxOf } from '../language/syntax/syntax';

type Method = SyntaxOf<'method'>;

/** What may follow a window in a test that is still about the same kind of row. */
const FILTERS = ['where', 'codes', 'descendants'];

function isCall(syntax: Syntax, ...names: string[]): syntax is Method {
  return syntax.kind === 'method' && names.includes(syntax.name.text.toLowerCase());
}

class Source {
  constructor(private readonly text: string) {}

  of({ span }: Syntax): string {
    return this.text.slice(span.start, span.end);
  }

  /** A set's text with its `.after` replaced, or undefined if it has none. */
  turned(rows: Syntax, window: (length: string) => string): string | undefined {
    if (rows.kind !== 'method') return undefined;
    const args = rows.args.map((arg) => this.of(arg)).join(', ');
    if (rows.name.text.toLowerCase() === 'after') return `${this.of(rows.target)}${window(args)}`;
    const inner =
      FILTERS.includes(rows.name.text.toLowerCase()) && this.turned(rows.target, window);
    return inner ? `${inner}.${rows.name.text}(${args})` : undefined;
  }
}

/** One way in which the outcome can happen. */
export interface EarlierTest {
  /** The rows that it looks for, as an expression. */
  rows: string;
  test: string;
}

function ever(rows: string | undefined): EarlierTest[] {
  return rows ? [{ rows, test: `${rows}.exists()` }] : [];
}

function testsIn(syntax: Syntax, source: Source): EarlierTest[] {
  if (syntax.kind === 'logic' && syntax.operator === 'or') {
    return syntax.operands.flatMap((operand) => testsIn(operand, source));
  }
  if (syntax.kind === 'field' && isCall(syntax.target, 'time_to_event')) {
    return ever(`${source.of(syntax.target.target)}.before()`);
  }
  // A measurement past a limit is already present if the last one, as recently, was past it too.
  if (syntax.kind === 'compare' && syntax.right.kind === 'number') {
    const { left, operator, right } = syntax;
    const extreme = operator.startsWith('>') ? 'max' : operator.startsWith('<') && 'min';
    if (!extreme || !isCall(left, extreme) || left.args.length > 0) return [];
    const rows = source.turned(left.target, (length) => `.before(${length})`);
    return rows ? [{ rows, test: `${rows}.last().value ${operator} ${right.spelling}` }] : [];
  }
  return isCall(syntax, 'exists') ? ever(source.turned(syntax.target, () => '.before()')) : [];
}

/** Empty for an outcome that is not plainly an event after the index. */
export function earlierTests(outcome: string): EarlierTest[] {
  const syntax = attempt(() => parse(outcome));
  return syntax instanceof Mistake ? [] : testsIn(syntax, new Source(outcome));
}
