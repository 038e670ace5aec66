import { EOF, tokenMatcher, type IToken } from 'chevrotain';
import { Grammar } from './grammar';
import { Mistake } from '../mistake';
import type { Syntax } from './syntax';
import * as T from './tokens';

let grammar: Grammar | undefined;

/** Throws a Mistake that points at the first thing it cannot read. */
export function parse(text: string): Syntax {
  const tokens = T.tokenise(text);
  const last = tokens.at(-1);
  if (!last) throw new Mistake('This is empty. Write an expression.', { start: 0, end: 0 });

  grammar ??= new Grammar();
  grammar.input = tokens;
  const tree = grammar.expression();
  const [error] = grammar.errors;
  if (!error) return tree;
  if (error.token.tokenType === EOF) throw unfinished(tokens, last);
  const before = tokens.slice(0, tokens.indexOf(error.token));
  throw new Mistake(unexpected(error.token, before), T.spanOf(error.token));
}

function unfinished(tokens: IToken[], last: IToken): Mistake {
  const open: IToken[] = [];
  for (const token of tokens) {
    if (token.tokenType === T.Open || token.tokenType === T.OpenList) open.push(token);
    if (token.tokenType === T.Close || token.tokenType === T.CloseList) open.pop();
  }
  const bracket = open.at(-1);
  if (bracket) {
    const closer = bracket.tokenType === T.Open ? ')' : ']';
    return new Mistake(`This bracket is never closed. Add "${closer}".`, T.spanOf(bracket));
  }
  return new Mistake(`Something is missing after "${last.image}".`, T.spanOf(last));
}

function unexpected(token: IToken, before: IToken[]): string {
  const previous = before.at(-1);
  if (!previous) return `An expression cannot start with "${token.image}".`;
  if (previous.tokenType === T.Numeral && token.tokenType === T.Identifier) {
    return (
      `"${token.image}" was not expected after a number. Write a duration as 90min, 24h or 30d, ` +
      'and put a name that starts with a digit in backticks.'
    );
  }
  if (token.tokenType === T.Colon) {
    return 'A colon follows a name inside brackets, as in within: 30d. Put codes and times in quotation marks.';
  }
  const endsValue = [T.Identifier, T.QuotedName, T.Numeral, T.Duration, T.Close].some((kind) =>
    tokenMatcher(previous, kind),
  );
  if (token.tokenType === T.Comparator && endsValue) {
    return 'Comparisons cannot be chained. Join them with "and": 18 <= age and age < 65.';
  }
  return `"${token.image}" was not expected after "${previous.image}". Check for a missing operator, comma or bracket.`;
}
