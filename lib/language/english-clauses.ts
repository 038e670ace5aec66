import { isColumnOf, setOf } from './english-rows';
import { asOperand, asPartOf, movedTo, type Voice } from './english-voice';
import type { Comparison } from './syntax';
import { unitOf } from './units';
import type { Term, TermOf } from './term';
import { asWords, listed, patternPhrases } from './wording';

const OPPOSITES: Record<Comparison, Comparison> = {
  '==': '!=',
  '!=': '==',
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
};

const FOR_AMOUNTS: Record<Comparison, string> = {
  '==': 'is',
  '!=': 'is not',
  '<': 'is less than',
  '<=': 'is at most',
  '>': 'is more than',
  '>=': 'is at least',
};

const FOR_TIMES: Record<Comparison, string> = {
  ...FOR_AMOUNTS,
  '<': 'is before',
  '<=': 'is no later than',
  '>': 'is after',
  '>=': 'is no earlier than',
};

/** Joins clauses, with brackets wherever "and" meets "or". */
function joinClauses(terms: Term[], word: 'and' | 'or', voice: Voice): string {
  return terms.map((term) => asPartOf(term, word, voice)).join(` ${word} `);
}

export function asClause(term: Term, voice: Voice, negated = false): string {
  switch (term.kind) {
    case 'not':
      return asClause(term.operand, voice, !negated);
    case 'at':
      return asClause(term.value, movedTo(term.time, voice), negated);
    case 'logic':
      return denied(joinClauses(term.operands, term.operator, voice), negated);
    case 'compare':
      return comparisonClause(term, voice, negated);
    case 'in':
      return membershipClause(term, voice, negated);
    case 'matches': {
      const phrases = patternPhrases(term.patterns).join(', or ');
      return denied(`${asOperand(term.code, voice)} ${phrases}`, negated);
    }
    case 'exists': {
      const set = setOf(term.rows, voice);
      return `there is ${negated ? 'no' : 'at least one'} ${set.noun.one}${set.tail}`;
    }
    default:
      if (term.kind === 'call' && term.name === 'missing') {
        return `${asOperand(term.args[0]!, voice)} is ${negated ? 'recorded' : 'missing'}`;
      }
      if (term.kind === 'literal' && term.value !== null) {
        return term.value === negated ? 'never true' : 'always true';
      }
      return `${asOperand(term, voice)} is ${negated ? 'false' : 'true'}`;
  }
}

function denied(clause: string, negated: boolean): string {
  return negated ? `it is not the case that (${clause})` : clause;
}

function comparisonClause(term: TermOf<'compare'>, voice: Voice, negated: boolean): string {
  const { left, right } = term;
  const verbs = left.type.kind === 'time' ? FOR_TIMES : FOR_AMOUNTS;
  const operator = negated ? OPPOSITES[term.operator] : term.operator;
  if (operator === '==' && isColumnOf(left, voice.subject) && right.kind === 'field') {
    const { name } = left.column;
    const isMatch = right.row.kind === 'entry' && right.column.name === name;
    if (isMatch) return `it has the same ${asWords(name)} as ${voice.phrase(right.row, voice)}`;
  }
  const side = (part: Term) =>
    part.kind === 'arithmetic' ? voice.phrase(part, voice) : asOperand(part, voice);
  return `${side(left)} ${verbs[operator]} ${side(right)}${thresholdUnit(left, right)}`;
}

/** Time units go without saying, or are already in the phrase; a laboratory's units do not. */
function thresholdUnit(measured: Term, threshold: Term): string {
  const unit = threshold.kind === 'literal' ? unitOf(measured) : undefined;
  return unit === undefined || ['years', 'days', 'hours'].includes(unit) ? '' : ` ${unit}`;
}

function membershipClause(
  { operand, items }: TermOf<'in'>,
  voice: Voice,
  negated: boolean,
): string {
  const subject = asOperand(operand, voice);
  const choices = items.map((item) => asOperand(item, voice));
  const [first, second] = choices;
  if (choices.length === 1) return `${subject} ${negated ? 'is not' : 'is'} ${first}`;
  if (choices.length > 2)
    return `${subject} is ${negated ? 'none' : 'one'} of ${listed(choices, 'or')}`;
  return negated
    ? `${subject} is neither ${first} nor ${second}`
    : `${subject} is either ${first} or ${second}`;
}
