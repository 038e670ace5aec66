import { createToken, Lexer, type IToken, type TokenType } from 'chevrotain';
import { Mistake } from '../mistake';
import type { Span } from './syntax';

export const MAX_LENGTH = 4000;
export const MAX_BRACKET_DEPTH = 40;

// Ranges, because the lexer cannot take Unicode property escapes.
const LETTER = 'A-Za-z_\\u00B5\\u00C0-\\u00D6\\u00D8-\\u00F6\\u00F8-\\u1FFF\\u3040-\\uD7FF';
const DECIMAL = '(?:\\d+(?:\\.\\d+)?|\\.\\d+)';

/** Any bare word. After a dot, even `in` or `at` is a column's name. */
export const Word = createToken({ name: 'Word', pattern: Lexer.NA });
export const Identifier = createToken({
  name: 'Identifier',
  pattern: new RegExp(`[${LETTER}][${LETTER}0-9]*`),
  categories: Word,
});

function keyword(word: string): TokenType {
  const pattern = new RegExp(word, 'i');
  return createToken({ name: word, pattern, longer_alt: Identifier, categories: Word });
}

export const Or = keyword('or');
export const And = keyword('and');
export const Not = keyword('not');
export const In = keyword('in');
export const At = keyword('at');
export const True = keyword('true');
export const False = keyword('false');
export const Null = keyword('null');

export const Duration = createToken({
  name: 'Duration',
  pattern: new RegExp(`${DECIMAL}(?:min|h|d)(?![${LETTER}0-9])`),
});
export const Numeral = createToken({
  name: 'Numeral',
  pattern: new RegExp(`${DECIMAL}(?:[eE][+-]?\\d+)?`),
});
export const Text = createToken({
  name: 'Text',
  pattern: /"(?:[^"\\\0]|\\[^\0])*"|'(?:[^'\\\0]|\\[^\0])*'/,
  line_breaks: true,
});
export const QuotedName = createToken({
  name: 'QuotedName',
  pattern: /`(?:[^`]|``)+`/,
  line_breaks: true,
});
export const Comparator = createToken({ name: 'Comparator', pattern: /==|!=|<=|>=|<(?!>)|>/ });
export const Additive = createToken({ name: 'Additive', pattern: Lexer.NA });
export const Minus = createToken({ name: 'Minus', pattern: '-', categories: Additive });
export const Multiplicative = createToken({ name: 'Multiplicative', pattern: /[*/]/ });
export const Open = createToken({ name: 'Open', pattern: '(' });
export const Close = createToken({ name: 'Close', pattern: ')' });
export const OpenList = createToken({ name: 'OpenList', pattern: '[' });
export const CloseList = createToken({ name: 'CloseList', pattern: ']' });
export const Comma = createToken({ name: 'Comma', pattern: ',' });
export const Colon = createToken({ name: 'Colon', pattern: ':' });
export const Dot = createToken({ name: 'Dot', pattern: '.' });

const Plus = createToken({ name: 'Plus', pattern: '+', categories: Additive });
const Space = createToken({ name: 'Space', pattern: /\s+/, group: Lexer.SKIPPED });

export const TOKENS = [
  ...[Space, Duration, Numeral, Text, QuotedName],
  ...[Or, And, Not, In, At, True, False, Null, Identifier, Word],
  ...[Comparator, Plus, Minus, Additive, Multiplicative],
  ...[Open, Close, OpenList, CloseList, Comma, Colon, Dot],
];

const lexer = new Lexer(TOKENS, { positionTracking: 'onlyOffset', recoveryEnabled: false });

const ADVICE: [RegExp, string][] = [
  [/^=/, 'Write == to test whether two things are equal.'],
  [/^(<>|≠)/, 'Write != for "is not".'],
  [/^≥/, 'Write >= for "at least".'],
  [/^≤/, 'Write <= for "at most".'],
  [/^&/, 'Write "and" to join two tests.'],
  [/^\|/, 'Write "or" to join two tests.'],
  [/^!/, 'Write "not" before a test, or != for "is not".'],
  [/^\^/, 'Write pow(x, 2) to raise a number to a power.'],
  [/^["']/, 'This text has no closing quotation mark. Add one.'],
  [/^[“”‘’]/, 'Use straight quotation marks (") around text.'],
  [/^`/, 'This name has no closing backtick. Add one.'],
];

export function spanOf(token: IToken): Span {
  return { start: token.startOffset, end: token.startOffset + token.image.length };
}

export function tokenise(text: string): IToken[] {
  if (text.length > MAX_LENGTH) {
    throw new Mistake(
      `An expression may have at most ${MAX_LENGTH} characters. Move part of it into a variable.`,
      { start: MAX_LENGTH, end: text.length },
    );
  }
  const { tokens, errors } = lexer.tokenize(text);
  const [error] = errors;
  if (error) {
    const rest = text.slice(error.offset);
    const advice = ADVICE.find(([pattern]) => pattern.test(rest))?.[1];
    throw new Mistake(
      advice ??
        'This character has no meaning here. If it is part of a name, put the name in backticks.',
      { start: error.offset, end: error.offset + 1 },
    );
  }
  limitBrackets(tokens);
  return tokens;
}

/** The parser recurses only at brackets, so this keeps it within the stack. */
function limitBrackets(tokens: IToken[]): void {
  let depth = 0;
  for (const token of tokens) {
    if (token.tokenType === Open || token.tokenType === OpenList) depth++;
    if (token.tokenType === Close || token.tokenType === CloseList) depth--;
    if (depth > MAX_BRACKET_DEPTH) {
      throw new Mistake(
        `Brackets may be nested at most ${MAX_BRACKET_DEPTH} deep. Move part of this into a variable.`,
        spanOf(token),
      );
    }
  }
}
