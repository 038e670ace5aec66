// What can be asked of each kind of value, and how it reads.
import { print } from '../language/syntax/print';
import type { Syntax } from '../language/syntax/syntax';
import type { Term } from '../language/term';
import { unitOf } from '../language/units';
import { labelsOf } from '../language/value-labels';
import { listed } from '../language/wording';
import type { Lexicon } from './lexicon';
import type { Relation, Value } from './sentence';
import { BLANK, duration, isBlank, isNumber, method, numberFrom, text } from './trees';
import { writeValue } from './write';

export type Kind = 'number' | 'category' | 'boolean' | 'time' | 'duration';

/** What a relation needs to know of the value that it is about. */
export interface Quality {
  kind: Kind;
  unit?: string;
  /** Its values are written as numbers, even if they stand for categories. */
  isNumeric: boolean;
  labels?: Map<string, string>;
}

function qualityOf(term: Term | undefined): Quality {
  const type = term?.type.kind ?? 'number';
  if (type === 'boolean' || type === 'time' || type === 'duration') {
    return { kind: type, isNumeric: false };
  }
  const labels = term && labelsOf(term);
  const isNumeric = type === 'number';
  const kind = isNumeric && !labels?.areCategories ? 'number' : 'category';
  return { kind, isNumeric, unit: term && unitOf(term), labels: labels?.byCode };
}

/** A row's own value has no unit: it takes that of the rows' concept, as their highest does. */
export function qualityOfColumn(source: Syntax, column: Syntax, lexicon: Lexicon): Quality {
  const quality = qualityOf(lexicon.within(source).term(column));
  const highest = quality.kind === 'number' && lexicon.term(method(source, 'max', [column]));
  return highest ? { ...quality, unit: unitOf(highest) } : quality;
}

/** What narrows a value's rows changes nothing here, and may be half made. */
export function qualityOfValue(value: Value, lexicon: Lexicon): Quality {
  const bare: Value = { ...value, at: undefined };
  if (bare.kind === 'summary') {
    const args = bare.summary.args.map((arg) => (isBlank(arg) ? numberFrom('1')! : arg));
    bare.rows = { ...bare.rows, narrowings: [] };
    bare.summary = { ...bare.summary, args };
  }
  return qualityOf(lexicon.term(writeValue(bare)));
}

/** A relation as it is offered: one value and several are the same choice. */
export type Operator = Exclude<Relation['is'], 'in' | 'notIn'>;

export function operatorOf({ is }: Relation): Operator {
  if (is === 'in') return '==';
  return is === 'notIn' ? '!=' : is;
}

const ORDERED: Operator[] = ['>=', '>', '<=', '<', 'between'];
const OPERATORS: Record<Kind, Operator[]> = {
  number: [...ORDERED, '==', '!=', 'recorded', 'missing'],
  duration: [...ORDERED, 'recorded', 'missing'],
  time: ['<', '<=', '>', '>=', 'between', 'recorded', 'missing'],
  category: ['==', '!=', 'matches', 'recorded', 'missing'],
  boolean: ['yes', 'no', 'recorded', 'missing'],
};

export function operatorsFor({ kind, isNumeric }: Quality): Operator[] {
  if (kind !== 'category' || !isNumeric) return OPERATORS[kind];
  // Labelled numbers, such as grades, may still have an order.
  return ['==', '!=', '>=', '<=', 'recorded', 'missing'];
}

const WORDS: Record<Operator, string> = {
  '>=': 'at least',
  '>': 'above',
  '<=': 'at most',
  '<': 'below',
  between: 'between',
  '==': '',
  '!=': 'not',
  matches: 'like',
  recorded: 'known',
  missing: 'unknown',
  yes: 'yes',
  no: 'no',
};
const OWN_WORDS: Partial<Record<Kind, Partial<typeof WORDS>>> = {
  time: { '>=': 'no earlier than', '>': 'after', '<=': 'no later than', '<': 'before' },
  duration: { '>': 'more than', '<': 'less than' },
};

/** What follows "is". */
export function operatorWords(operator: Operator, kind: Kind): string {
  return OWN_WORDS[kind]?.[operator] ?? WORDS[operator];
}

export function operandsOf(relation: Relation): Syntax[] {
  if ('operand' in relation) return [relation.operand];
  if ('items' in relation) return relation.items;
  return 'low' in relation ? [relation.low, relation.high] : [];
}

/** A relation with these values, as many as it takes, and blanks for any that are lacking. */
export function relationOf(operator: Operator, operands: Syntax[]): Relation {
  const [first = BLANK, second = BLANK] = operands;
  switch (operator) {
    case 'yes':
    case 'no':
    case 'recorded':
    case 'missing':
      return { is: operator };
    case 'between':
      return { is: operator, low: first, high: second };
    case 'matches':
      return { is: operator, items: operands.length > 0 ? operands : [BLANK] };
    case '==':
    case '!=':
      if (operands.length > 1) return { is: operator === '==' ? 'in' : 'notIn', items: operands };
      return { is: operator, operand: first };
    default:
      return { is: operator, operand: first };
  }
}

const isUpper = (operator: string) => operator === '<' || operator === '<=';

/** Keeps the values that are already filled in, each at its own end of a range. */
export function withOperator(relation: Relation, operator: Operator): Relation {
  // A pattern is not a value: `== "E11*"` finds nothing, and `matches` goes by codes, not labels.
  if ((relation.is === 'matches') !== (operator === 'matches')) return relationOf(operator, []);
  if (relation.is === 'between' && operator !== 'between') {
    return relationOf(operator, [isUpper(operator) ? relation.high : relation.low]);
  }
  const given = operandsOf(relation);
  const isCeiling = operator === 'between' && isUpper(relation.is);
  return relationOf(operator, isCeiling ? [BLANK, ...given] : given);
}

/** Nobody is given a threshold that they did not choose, but for a length of time. */
export function startRelation({ kind }: Quality, usualLength = '1d'): Relation {
  if (kind === 'boolean') return { is: 'yes' };
  if (kind === 'duration') return relationOf('>=', [duration(usualLength)]);
  const usual = { category: '==', time: '<=', number: '>=' } as const;
  return relationOf(usual[kind], []);
}

/** One of a category's values, as its column stores it. */
export function literalFor(code: string, { isNumeric }: Quality): Syntax | undefined {
  return isNumeric ? numberFrom(code) : text(code);
}

/** The code that a literal stands for. Text may spell a label instead. */
export function codeIn(literal: Syntax, { labels }: Quality): string | undefined {
  if (isNumber(literal)) return print(literal);
  if (literal.kind !== 'text') return undefined;
  if (!labels || labels.has(literal.value)) return literal.value;
  const codes = [...labels].filter(([, label]) => label === literal.value);
  return codes.length === 1 ? codes[0]![0] : literal.value;
}

export function operandWords(operand: Syntax, quality: Quality, lexicon: Lexicon): string {
  const code = codeIn(operand, quality);
  if (code === undefined) return lexicon.words(operand);
  const label = quality.labels?.get(code);
  if (quality.kind === 'category') return label ?? code;
  return label ? `${code} (${label})` : code;
}

const MOST_LISTED = 8;

/** What follows "is": "above 2 mg/dL", "Male or Female", "unknown". */
export function relationWords(relation: Relation, quality: Quality, lexicon: Lexicon): string {
  const operands = operandsOf(relation);
  const spelt = relation.is === 'matches' ? { ...quality, labels: undefined } : quality;
  const words = operands.map((operand) => operandWords(operand, spelt, lexicon));
  const hidden = words.length - MOST_LISTED;
  const shown = hidden > 1 ? [...words.slice(0, MOST_LISTED), `${hidden} others`] : words;
  const last = operands.at(-1);
  const unit = last && (isNumber(last) || isBlank(last)) ? quality.unit : undefined;
  return [
    relation.is === 'notIn' ? 'none of' : operatorWords(operatorOf(relation), quality.kind),
    listed(shown, relation.is === 'between' ? 'and' : 'or'),
    unit,
  ]
    .filter(Boolean)
    .join(' ');
}
