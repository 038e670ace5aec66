import type { Name, Syntax, SyntaxOf } from './syntax';

/** How tightly each form binds, as in the grammar. */
const LEVELS = {
  or: 1,
  and: 2,
  not: 3,
  comparison: 4,
  sum: 5,
  product: 6,
  negate: 7,
  at: 8,
  path: 9,
};

function levelOf(syntax: Syntax): number {
  switch (syntax.kind) {
    case 'logic':
      return LEVELS[syntax.operator];
    case 'not':
      return syntax.operand.kind === 'in' ? LEVELS.comparison : LEVELS.not;
    case 'compare':
    case 'in':
      return LEVELS.comparison;
    case 'arithmetic':
      return syntax.operator === '+' || syntax.operator === '-' ? LEVELS.sum : LEVELS.product;
    case 'negate':
    case 'at':
      return LEVELS[syntax.kind];
    default:
      return LEVELS.path;
  }
}

/** In brackets only if it binds more loosely than its place needs. */
function part(syntax: Syntax, needed: number): string {
  return levelOf(syntax) < needed ? `(${print(syntax)})` : print(syntax);
}

function nameText({ text, quoted }: Name): string {
  return quoted ? `\`${text.replaceAll('`', '``')}\`` : text;
}

function argumentsText({ args, named = [] }: SyntaxOf<'call' | 'method'>): string {
  const byName = named.map(({ name, value }) => `${nameText(name)}: ${print(value)}`);
  return `(${[...args.map(print), ...byName].join(', ')})`;
}

/** Comparisons do not chain, so neither side may be one. */
function comparison({ left, right }: SyntaxOf<'compare' | 'in'>, operator: string): string {
  return `${part(left, LEVELS.sum)} ${operator} ${part(right, LEVELS.sum)}`;
}

/** The text that parses back to this very tree, with only the brackets that it needs. */
export function print(syntax: Syntax): string {
  const level = levelOf(syntax);
  switch (syntax.kind) {
    case 'number':
    case 'duration':
      return syntax.spelling;
    case 'text':
      return `"${syntax.value.replace(/["\\]/g, '\\$&')}"`;
    case 'boolean':
      return String(syntax.value);
    case 'null':
      return 'null';
    case 'list':
      return `[${syntax.items.map(print).join(', ')}]`;
    case 'name':
      return nameText(syntax.name);
    case 'call':
      return nameText(syntax.name) + argumentsText(syntax);
    case 'field':
      return `${part(syntax.target, level)}.${nameText(syntax.name)}`;
    case 'method':
      return `${part(syntax.target, level)}.${nameText(syntax.name)}${argumentsText(syntax)}`;
    case 'not':
      if (syntax.operand.kind === 'in') return comparison(syntax.operand, 'not in');
      return `not ${part(syntax.operand, level)}`;
    case 'negate':
      return `-${part(syntax.operand, level)}`;
    case 'logic':
      return syntax.operands.map((each) => part(each, level + 1)).join(` ${syntax.operator} `);
    case 'compare':
      return comparison(syntax, syntax.operator);
    case 'in':
      return comparison(syntax, 'in');
    case 'arithmetic':
      return `${part(syntax.left, level)} ${syntax.operator} ${part(syntax.right, level + 1)}`;
    case 'at':
      return `${part(syntax.left, level)} at ${part(syntax.right, level + 1)}`;
  }
}
