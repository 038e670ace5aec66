// "The patient has [at least 2] results": a test of how many rows there are.
import type { Comparison, Syntax } from '../language/syntax/syntax';
import type { Check, Relation, Summary } from './sentence';
import { plainSummary } from './summaries';
import { numberFrom } from './trees';

export interface Amount {
  operator: Exclude<Comparison, '!='>;
  count: number;
  /** The arguments of `.count_distinct`, if rows that share a value count once. */
  distinct?: Syntax[];
}

export const AT_LEAST_ONE: Amount = { operator: '>=', count: 1 };
export const NONE: Amount = { operator: '==', count: 0 };

export const AMOUNT_WORDS: Record<Amount['operator'], string> = {
  '>=': 'at least',
  '<=': 'at most',
  '==': 'exactly',
  '>': 'more than',
  '<': 'fewer than',
};

export function isNone({ operator, count }: Amount): boolean {
  return operator === '==' && count === 0;
}

export function amountOf({ value, relation }: Check): Amount | undefined {
  if (value.kind !== 'summary' || value.summary.settings.length > 0) return undefined;
  const { method, args } = value.summary;
  if (method === 'exists' && relation.is === 'yes') return AT_LEAST_ONE;
  if (method === 'exists' && relation.is === 'no') return NONE;
  if (method !== 'count' && method !== 'count_distinct') return undefined;
  if (!('operand' in relation) || relation.is === '!=') return undefined;
  const count = relation.operand.kind === 'number' ? Number(relation.operand.spelling) : NaN;
  if (!Number.isSafeInteger(count)) return undefined;
  return { operator: relation.is, count, ...(method === 'count_distinct' && { distinct: args }) };
}

export function askingFor(amount: Amount): { summary: Summary; relation: Relation } {
  const { operator, count, distinct } = amount;
  if (!distinct && (isNone(amount) || (operator === '>=' && count === 1))) {
    return { summary: plainSummary('exists'), relation: { is: count === 1 ? 'yes' : 'no' } };
  }
  return {
    summary: { ...plainSummary(distinct ? 'count_distinct' : 'count'), args: distinct ?? [] },
    relation: { is: operator, operand: numberFrom(String(count))! },
  };
}

export function amountWords(amount: Amount): string {
  return isNone(amount) ? 'no' : `${AMOUNT_WORDS[amount.operator]} ${amount.count}`;
}
