import type { Mapping } from '@/lib/dataset/mapping';
import { asClause } from './clauses';
import { daysToEventWords, followUpWords, seriesWords } from './courses';
import { recordClause } from './records';
import { aggregateWords, distinctWords, fieldWords, rowWords, setWords } from './rows';
import { setOf } from './sets';
import { asOperand, isClause, isTimeSpan, movedTo, THE_INDEX, type Voice } from './voice';
import type { Arithmetic } from '../syntax/syntax';
import { tableOf, type Term, type TermOf } from '../term';
import { extremeWord, listed, listWords, literalWords } from '../wording';

/** Reads a term as the name of a thing: "any ICU stay in the 30 days after the index". */
export function describeValue(term: Term, mapping: Mapping): string {
  const voice = voiceFor(term, mapping);
  if (term.kind === 'exists') {
    const record = recordClause(term.rows, voice, false);
    if (record) return record;
    const set = setOf(term.rows, voice);
    return `any ${set.noun.one}${set.tail}`;
  }
  return isClause(term) ? asClause(term, voice) : asPhrase(term, voice);
}

/** Reads a yes/no term as a statement: "age is at least 18". */
export function describeTest(term: Term, mapping: Mapping): string {
  return asClause(term, voiceFor(term, mapping));
}

/** The set of rows whose words come last, if nothing follows them. */
function closingSetOf(term: Term): Term | undefined {
  if (term.kind === 'not') return term.operand.kind === 'exists' ? term.operand.rows : undefined;
  if (term.kind === 'firstPer') return undefined;
  if (term.type.kind === 'rows') return term;
  // A yes/no column is followed by "is true".
  if (term.kind === 'series' && term.length) return undefined;
  if (term.kind === 'field' || term.kind === 'computed')
    return term.type.kind === 'boolean' ? undefined : closingSetOf(term.row);
  return 'rows' in term ? term.rows : undefined;
}

function voiceFor(term: Term, mapping: Mapping): Voice {
  return {
    mapping,
    index: THE_INDEX,
    closing: closingSetOf(term),
    phrase: asPhrase,
    clause: asClause,
  };
}

function asPhrase(term: Term, voice: Voice): string {
  switch (term.kind) {
    case 'literal':
      return literalWords(term);
    case 'list':
      return listed(
        term.items.map((item) => asOperand(item, voice)),
        'and',
      );
    case 'codeList':
      return listWords(term.list.label);
    case 'index':
      return voice.index;
    case 'reference': {
      if (term.type.kind === 'rows') return setWords(term, voice);
      const isMoved = term.usesIndex && voice.index !== THE_INDEX;
      return isMoved ? `${term.definition.label} as of ${voice.index}` : term.definition.label;
    }
    case 'entry':
    case 'cursor':
    case 'pick':
      return rowWords(term, voice);
    case 'field':
    case 'computed':
      return daysToEventWords(term, voice) ?? fieldWords(term, voice);
    case 'negate':
      return `minus ${asOperand(term.operand, voice)}`;
    case 'arithmetic':
      return arithmeticWords(term, voice);
    case 'at': {
      const [moved, note] = movedTo(term.time, voice);
      return asPhrase(term.value, moved) + note;
    }
    case 'call':
      return callWords(term, voice);
    case 'count': {
      const set = setOf(term.rows, voice);
      return `the number of ${set.noun.many}${set.tail}`;
    }
    case 'aggregate':
      return aggregateWords(term, voice);
    case 'distinct':
      return distinctWords(term, voice);
    case 'series':
      return seriesWords(term, voice);
    case 'timeToEvent':
      return followUpWords(term, voice);
    case 'withValue':
    case 'union':
    case 'eras':
    case 'checkpoints':
    case 'table':
    case 'where':
    case 'window':
    case 'between':
    case 'overlap':
    case 'firstPer':
      return setWords(term, voice);
    case 'not':
    case 'logic':
    case 'compare':
    case 'in':
    case 'matches':
    case 'descends':
    case 'exists':
      return `whether ${asClause(term, voice)}`;
  }
}

const OPERATOR_WORDS: Record<Arithmetic, string> = {
  '+': 'plus',
  '-': 'minus',
  '*': 'times',
  '/': 'divided by',
};

/** The entry's end less its start. */
function isEntryLength({ left, right }: TermOf<'arithmetic'>): boolean {
  if (left.kind !== 'field' || left.row.kind !== 'entry') return false;
  if (right.kind !== 'field' || right.row.kind !== 'entry') return false;
  const { roles } = tableOf(left.row);
  return left.column.name === roles.end && right.column.name === roles.time;
}

function isAdditive(term: Term): boolean {
  return term.kind === 'arithmetic' && (term.operator === '+' || term.operator === '-');
}

/** Without brackets, "the higher of a and b plus 1" could add to either. */
function asAmount(term: Term, voice: Voice): string {
  const isPrefix = term.kind === 'call' && ['abs', 'log', 'min', 'max'].includes(term.name);
  const runsOn = isPrefix || term.kind === 'negate' || term.kind === 'at';
  return runsOn ? `(${asPhrase(term, voice)})` : asOperand(term, voice);
}

function spanWords({ left, right }: TermOf<'arithmetic'>, voice: Voice): string {
  return `from ${asOperand(right, voice)} to ${asOperand(left, voice)}`;
}

function arithmeticWords(term: TermOf<'arithmetic'>, voice: Voice): string {
  const { operator, left, right } = term;
  if (left.kind === 'field' && isEntryLength(term)) {
    return `the length of ${asPhrase(left.row, voice)}`;
  }
  if (isTimeSpan(term)) return `the time ${spanWords(term, voice)}`;
  if (term.type.kind === 'time') {
    const [time, length] = left.type.kind === 'time' ? [left, right] : [right, left];
    const side = operator === '+' ? 'after' : 'before';
    return `${asAmount(length, voice)} ${side} ${asOperand(time, voice)}`;
  }
  // Only sums read the same from left to right without brackets.
  const first =
    isAdditive(term) && isAdditive(left) ? asPhrase(left, voice) : asAmount(left, voice);
  return `${first} ${OPERATOR_WORDS[operator]} ${asAmount(right, voice)}`;
}

function lengthWords(length: Term, unit: string, voice: Voice): string {
  const isSpan = length.kind === 'arithmetic' && isTimeSpan(length) && !isEntryLength(length);
  if (isSpan) return `the time in ${unit} ${spanWords(length, voice)}`;
  return `${asOperand(length, voice)} in ${unit}`;
}

function choiceWords(args: Term[], voice: Voice): string {
  const [test, yes, no] = args as [Term, Term, Term];
  const isChain = no.kind === 'call' && no.name === 'if';
  const otherwise = isChain ? asPhrase(no, voice) : asOperand(no, voice);
  return `${asOperand(yes, voice)} if ${asClause(test, voice)}; otherwise ${otherwise}`;
}

function callWords(term: TermOf<'call'>, voice: Voice): string {
  const { name, args } = term;
  if (name === 'if') return choiceWords(args, voice);
  if (name === 'missing') return `whether ${asClause(term, voice)}`;
  if (name === 'hours' || name === 'days') return lengthWords(args[0]!, name, voice);
  const operands = args.map((arg) => (name === 'pow' ? asAmount : asOperand)(arg, voice));
  const [first, second] = operands;
  switch (name) {
    case 'coalesce':
      return operands.join(' or, if that is unknown, ');
    case 'min':
    case 'max':
      return `the ${extremeWord(name, term, args.length === 2)} of ${listed(operands, 'and')}`;
    case 'abs':
      return `the absolute value of ${first}`;
    case 'round':
      if (second === undefined) return `${first}, rounded to a whole number`;
      return `${first}, rounded to ${second} decimal place${second === '1' ? '' : 's'}`;
    case 'log':
      return `the natural logarithm of ${first}`;
    case 'pow':
      return `${first} to the power of ${second}`;
    case 'category':
      return `${first} as a category`;
    case 'completed_years':
      return `the completed years from ${first} to ${second}`;
    case 'start_of_day':
      return `the start of the day of ${first}`;
  }
}
