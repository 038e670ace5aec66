import { eventClause } from './courses';
import { recordClause } from './records';
import { setOf } from './sets';
import { asOperand, asPartOf, movedTo, type Voice } from './voice';
import type { Comparison } from '../syntax/syntax';
import { unitOf } from '../units';
import type { Term, TermOf } from '../term';
import { codeOf, labelsOf } from '../value-labels';
import { listed, listWords, matchPhrases, TIME_RELATIONS } from '../wording';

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

/** Joins clauses, with brackets wherever "and" meets "or". */
function joinClauses(terms: Term[], word: 'and' | 'or', voice: Voice): string {
  return terms.map((term) => asPartOf(term, word, voice)).join(` ${word} `);
}

export function asClause(term: Term, voice: Voice, negated = false): string {
  switch (term.kind) {
    case 'not':
      return asClause(term.operand, voice, !negated);
    case 'at': {
      const [moved, note] = movedTo(term.time, voice);
      return asClause(term.value, moved, negated) + note;
    }
    case 'logic':
      return denied(joinClauses(term.operands, term.operator, voice), negated);
    case 'compare':
      return comparisonClause(term, voice, negated);
    case 'in':
      return membershipClause(term, voice, negated);
    case 'matches': {
      const code = asOperand(term.code, voice);
      const [label, ...others] = term.given?.written.length === 0 ? term.given.listLabels : [];
      if (negated && label && others.length === 0) return `${code} is not in ${listWords(label)}`;
      return denied(`${code} ${matchPhrases(term).join(', or ')}`, negated);
    }
    case 'descends': {
      const { ancestors, listLabel } = term;
      const named = listLabel
        ? `a concept in ${listWords(listLabel)}`
        : `concept ${listed(ancestors, 'or')}`;
      const concepts = `${named} or one of its descendants`;
      return denied(`${asOperand(term.code, voice)} is ${concepts}`, negated);
    }
    case 'exists': {
      const record = recordClause(term.rows, voice, negated);
      if (record) return record;
      const set = setOf(term.rows, voice);
      return `there is ${negated ? 'no' : 'at least one'} ${set.noun.one}${set.tail}`;
    }
    default:
      if (term.kind === 'call' && term.name === 'missing') {
        return missingClause(term.args[0]!, voice, negated);
      }
      if (term.kind === 'call' && isFilledWith(term, false)) {
        return `it is ${negated ? 'not ' : ''}known that (${asClause(term.args[0]!, voice)})`;
      }
      if (term.kind === 'call' && isFilledWith(term, true)) {
        const test = term.args[0]!;
        if (negated) return `it is known that (${asClause(test, voice, true)})`;
        return `(${asPartOf(test, 'or', voice)}, or that is unknown)`;
      }
      if (term.kind === 'call' && !negated && isNoOrUnknown(term)) {
        return `(the answer is no if ${asClause(term.args[0]!, voice)}, and otherwise unknown)`;
      }
      if (term.kind === 'literal' && term.value !== null) {
        return term.value === negated ? 'never true' : 'always true';
      }
      return (
        eventClause(term, voice, negated) ??
        `${asOperand(term, voice)} is ${negated ? 'false' : 'true'}`
      );
  }
}

/** `coalesce(test, truth)` */
function isFilledWith(
  { name, args: [, otherwise, ...more] }: TermOf<'call'>,
  truth: boolean,
): boolean {
  const isTruth = otherwise?.kind === 'literal' && otherwise.value === truth;
  return name === 'coalesce' && isTruth && more.length === 0;
}

/** `if(test, false, null)`, which after an `or` leaves a no in doubt unless the test holds. */
function isNoOrUnknown({ name, args: [, yes, no] }: TermOf<'call'>): boolean {
  return name === 'if' && yes!.kind === 'literal' && yes!.value === false && isNull(no!);
}

function missingClause(value: Term, voice: Voice, negated: boolean): string {
  const state = value.kind === 'field' ? 'recorded' : 'known';
  return `${asOperand(value, voice)} is ${negated ? '' : 'not '}${state}`;
}

function isNull(term: Term): boolean {
  return term.type.kind === 'null';
}

/** "x is unknown" would promise what only `missing(x)` does. */
function comparedWithNull(other: Term, voice: Voice): string {
  return `${asOperand(other, voice)} is compared with null (which always gives unknown)`;
}

function denied(clause: string, negated: boolean): string {
  return negated ? `it is not the case that (${clause})` : clause;
}

function comparisonClause(term: TermOf<'compare'>, voice: Voice, negated: boolean): string {
  const { left, right } = term;
  if (isNull(left) || isNull(right)) return comparedWithNull(isNull(left) ? right : left, voice);
  const operator = negated ? OPPOSITES[term.operator] : term.operator;
  const relation = left.type.kind === 'time' ? TIME_RELATIONS[operator] : undefined;
  const verb = relation ? `is ${relation}` : FOR_AMOUNTS[operator];
  const side = (part: Term) =>
    part.kind === 'arithmetic' ? voice.phrase(part, voice) : asOperand(part, voice);
  const isOrdered = operator !== '==' && operator !== '!=';
  const subject = labelWords(left, right, isOrdered) ?? side(left);
  const label = labelWords(right, left, isOrdered);
  if (label) return `${subject} ${verb} ${label}`;
  return `${subject} ${verb} ${side(right)}${thresholdUnit(term, subject)}`;
}

/** A code by its label. The number stays where it is an amount, or where its order matters. */
function labelWords(value: Term, subject: Term, isOrdered = false): string | undefined {
  const labels = labelsOf(subject);
  if (!labels || value.kind !== 'literal') return undefined;
  const label = labels.byCode.get(codeOf(value.value));
  if (label === undefined) return undefined;
  return labels.areCategories && !isOrdered ? `“${label}”` : `${value.spelling} (“${label}”)`;
}

/** Time units go without saying, or are already in the phrase; a laboratory's units do not. */
function thresholdUnit({ left, right }: TermOf<'compare'>, subject: string): string {
  const unit = right.kind === 'literal' ? unitOf(left) : undefined;
  if (unit === undefined || ['years', 'days', 'hours', 'minutes'].includes(unit)) return '';
  return subject.endsWith(`(${unit})`) ? '' : ` ${unit}`;
}

function membershipClause(
  { operand, items, listLabel }: TermOf<'in'>,
  voice: Voice,
  negated: boolean,
): string {
  if (listLabel !== undefined) {
    return `${asOperand(operand, voice)} is ${negated ? 'not ' : ''}in ${listWords(listLabel)}`;
  }
  const given = items.filter((item) => !isNull(item));
  const words = given.map((item) => labelWords(item, operand) ?? asOperand(item, voice));
  const choices = [...new Set(words)];
  if (choices.length === 0) return comparedWithNull(operand, voice);
  const clause = `${asOperand(operand, voice)} is ${choiceWords(choices, negated)}`;
  if (given.length === items.length) return clause;
  return `${clause} (never ${negated ? 'true' : 'false'}: null in the list makes that unknown)`;
}

function choiceWords(choices: string[], negated: boolean): string {
  const [first, second] = choices;
  if (choices.length === 1) return `${negated ? 'not ' : ''}${first}`;
  if (choices.length > 2) return `${negated ? 'none' : 'one'} of ${listed(choices, 'or')}`;
  return negated ? `neither ${first} nor ${second}` : `either ${first} or ${second}`;
}
