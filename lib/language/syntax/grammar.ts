import { EmbeddedActionsParser, type IToken, type ParserMethod, type TokenType } from 'chevrotain';
import { Mistake } from '../mistake';
import { spanning } from './syntax';
import type { Arithmetic, Comparison, Name, NamedArgument, Syntax } from './syntax';
import * as T from './tokens';

type Rule = ParserMethod<[], Syntax>;

interface Bracketed {
  given: { args: Syntax[]; named?: NamedArgument[] };
  close: IToken;
}

/** Adds `first`, or `first: second`, to what a pair of brackets holds. */
function addArgument(given: Bracketed['given'], first: Syntax, second?: Syntax): void {
  if (second && first.kind === 'name') {
    (given.named ??= []).push({ name: first.name, value: second });
  } else if (second) {
    throw new Mistake('Only a name can stand before a colon, as in within: 30d.', first.span);
  } else if (given.named) {
    throw new Mistake('Give this a name too, or put it before those that have one.', first.span);
  } else given.args.push(first);
}

function nameOf(token: IToken): Name {
  const quoted = token.tokenType === T.QuotedName;
  const text = quoted ? token.image.slice(1, -1).replaceAll('``', '`') : token.image;
  return { text, quoted, span: T.spanOf(token) };
}

function literalOf(token: IToken): Syntax {
  const span = T.spanOf(token);
  switch (token.tokenType) {
    case T.Numeral:
      return { kind: 'number', spelling: token.image, span };
    case T.Duration:
      return { kind: 'duration', spelling: token.image, span };
    case T.Text:
      return { kind: 'text', value: token.image.slice(1, -1).replace(/\\(["'\\])/g, '$1'), span };
    case T.Null:
      return { kind: 'null', span };
    default:
      return { kind: 'boolean', value: token.tokenType === T.True, span };
  }
}

function joined(token: IToken, left: Syntax, right: Syntax): Syntax {
  const sides = { left, right, span: spanning(left.span, right.span) };
  switch (token.tokenType) {
    case T.At:
      return { kind: 'at', ...sides };
    case T.In:
      return { kind: 'in', ...sides };
    case T.Comparator:
      return { kind: 'compare', operator: token.image as Comparison, ...sides };
    default:
      return { kind: 'arithmetic', operator: token.image as Arithmetic, ...sides };
  }
}

/** The rules run from the loosest operator to the tightest. */
export class Grammar extends EmbeddedActionsParser {
  constructor() {
    super(T.TOKENS, { maxLookahead: 1 });
    this.performSelfAnalysis();
  }

  readonly expression: Rule = this.RULE('expression', () =>
    this.logic('or', T.Or, this.conjunction),
  );

  private readonly conjunction: Rule = this.RULE('conjunction', () =>
    this.logic('and', T.And, this.negation),
  );

  private readonly negation: Rule = this.RULE('negation', () =>
    this.prefixed('not', T.Not, this.comparison),
  );

  private readonly comparison: Rule = this.RULE('comparison', () => {
    const left = this.SUBRULE(this.sum);
    const test = this.OPTION(() => {
      let negated = false;
      const operator = this.OR([
        { ALT: () => this.CONSUME(T.Comparator) },
        { ALT: () => this.CONSUME(T.In) },
        {
          ALT: () => {
            this.CONSUME(T.Not);
            negated = true;
            return this.CONSUME2(T.In);
          },
        },
      ]);
      const right = this.SUBRULE2(this.sum);
      return this.ACTION((): Syntax => {
        const operand = joined(operator, left, right);
        return negated ? { kind: 'not', operand, span: operand.span } : operand;
      });
    });
    return test ?? left;
  });

  private readonly sum: Rule = this.RULE('sum', () => this.chain(T.Additive, this.product));

  private readonly product: Rule = this.RULE('product', () =>
    this.chain(T.Multiplicative, this.signed),
  );

  private readonly signed: Rule = this.RULE('signed', () =>
    this.prefixed('negate', T.Minus, this.moved),
  );

  private readonly moved: Rule = this.RULE('moved', () => this.chain(T.At, this.path));

  private readonly path: Rule = this.RULE('path', () => {
    let target = this.SUBRULE(this.primary);
    this.MANY(() => {
      this.CONSUME(T.Dot);
      const token = this.OR([
        { ALT: () => this.CONSUME(T.Word) },
        { ALT: () => this.CONSUME(T.QuotedName) },
      ]);
      const call = this.OPTION(() => this.SUBRULE(this.args));
      this.ACTION(() => {
        const name = nameOf(token);
        const span = spanning(target.span, T.spanOf(call?.close ?? token));
        target = call
          ? { kind: 'method', target, name, ...call.given, span }
          : { kind: 'field', target, name, span };
      });
    });
    return target;
  });

  private readonly primary: Rule = this.RULE('primary', () =>
    this.OR([
      { ALT: () => this.SUBRULE(this.literal) },
      { ALT: () => this.SUBRULE(this.named) },
      { ALT: () => this.SUBRULE(this.list) },
      { ALT: () => this.SUBRULE(this.group) },
    ]),
  );

  private readonly literal: Rule = this.RULE('literal', () => {
    const kinds = [T.Numeral, T.Duration, T.Text, T.True, T.False, T.Null];
    const token = this.OR(kinds.map((kind) => ({ ALT: () => this.CONSUME(kind) })));
    return this.ACTION(() => literalOf(token));
  });

  private readonly named: Rule = this.RULE('named', () => {
    const token = this.OR([
      { ALT: () => this.CONSUME(T.Identifier) },
      { ALT: () => this.CONSUME(T.QuotedName) },
    ]);
    const call = this.OPTION(() => this.SUBRULE(this.args));
    return this.ACTION((): Syntax => {
      const name = nameOf(token);
      if (!call) return { kind: 'name', name, span: name.span };
      const span = spanning(name.span, T.spanOf(call.close));
      return { kind: 'call', name, ...call.given, span };
    });
  });

  private readonly list: Rule = this.RULE('list', () => {
    const open = this.CONSUME(T.OpenList);
    const items: Syntax[] = [];
    this.MANY_SEP({ SEP: T.Comma, DEF: () => items.push(this.SUBRULE(this.expression)) });
    const close = this.CONSUME(T.CloseList);
    return this.ACTION((): Syntax => {
      return { kind: 'list', items, span: spanning(T.spanOf(open), T.spanOf(close)) };
    });
  });

  private readonly group: Rule = this.RULE('group', () => {
    const open = this.CONSUME(T.Open);
    const inner = this.SUBRULE(this.expression);
    const close = this.CONSUME(T.Close);
    return this.ACTION(() => ({ ...inner, span: spanning(T.spanOf(open), T.spanOf(close)) }));
  });

  private readonly args: ParserMethod<[], Bracketed> = this.RULE('args', () => {
    this.CONSUME(T.Open);
    const given: Bracketed['given'] = { args: [] };
    this.MANY_SEP({
      SEP: T.Comma,
      DEF: () => {
        const first = this.SUBRULE(this.expression);
        const second = this.OPTION(() => {
          this.CONSUME(T.Colon);
          return this.SUBRULE2(this.expression);
        });
        this.ACTION(() => addArgument(given, first, second));
      },
    });
    return { given, close: this.CONSUME(T.Close) };
  });

  private logic(operator: 'and' | 'or', word: TokenType, part: Rule): Syntax {
    const first = this.SUBRULE(part);
    const rest: Syntax[] = [];
    this.MANY(() => {
      this.CONSUME(word);
      rest.push(this.SUBRULE2(part));
    });
    return this.ACTION((): Syntax => {
      const last = rest.at(-1);
      if (!last) return first;
      const span = spanning(first.span, last.span);
      return { kind: 'logic', operator, operands: [first, ...rest], span };
    });
  }

  private chain(operators: TokenType, part: Rule): Syntax {
    let left = this.SUBRULE(part);
    this.MANY(() => {
      const operator = this.CONSUME(operators);
      const right = this.SUBRULE2(part);
      this.ACTION(() => (left = joined(operator, left, right)));
    });
    return left;
  }

  private prefixed(kind: 'not' | 'negate', prefix: TokenType, part: Rule): Syntax {
    const prefixes: IToken[] = [];
    this.MANY(() => prefixes.push(this.CONSUME(prefix)));
    const inner = this.SUBRULE(part);
    return this.ACTION(() =>
      prefixes.reduceRight<Syntax>(
        (operand, token) => ({ kind, operand, span: spanning(T.spanOf(token), operand.span) }),
        inner,
      ),
    );
  }
}
