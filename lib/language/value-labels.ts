import type { Column } from '@/lib/dataset/mapping';
import { asDecimal } from './decimal';
import { unnamed, type Scalar, type Term } from './term';
import { isTextual } from './types';

/** What a value's codes stand for. */
export interface ValueLabels {
  /** Numbers in rising order; other codes in the dictionary's. */
  byCode: Map<string, string>;
  /** False for a measurement that has a label on a special value or two. */
  areCategories: boolean;
}

/** The codes that surveys keep for "refused" and the like: -1, 7, 9, 77, 98, 999, 9996. */
const SPECIAL_CODE = /^(-.*|7+|8+|9*[6-9]|9+5)$/;

export function codeOf(value: Scalar): string {
  return String(typeof value === 'number' ? asDecimal(value) : value);
}

/** Decided from the dictionary alone, so that it never depends on who is in the cohort. */
function labelCategories(codes: string[], { unit }: Column): boolean {
  if (unit) return false;
  const has = (code: string) => codes.includes(code);
  if (has('1') && (has('0') || has('2'))) return true;
  return codes.filter((code) => !SPECIAL_CODE.test(code)).length > 2;
}

export function labelsOfColumn(column: Column): ValueLabels | undefined {
  const { type, closed, valueLabels = {}, missingCodes = [] } = column;
  // A closed column's labels may be names.
  if (closed || type === 'time' || type === 'boolean') return undefined;
  let pairs = Object.entries(valueLabels).filter(
    ([code, label]) => label.trim() !== '' && !missingCodes.includes(code),
  );
  if (type === 'number') {
    pairs = pairs
      .filter(([code]) => code.trim() !== '' && Number.isFinite(Number(code)))
      .sort(([a], [b]) => Number(a) - Number(b))
      .map(([code, label]) => [codeOf(Number(code)), label]);
  }
  if (pairs.length === 0) return undefined;
  const byCode = new Map(pairs);
  const areCategories = type !== 'number' || labelCategories([...byCode.keys()], column);
  return { byCode, areCategories };
}

const known = new WeakMap<Term, ValueLabels | undefined>();

/** The labels of the column whose value a term passes on unchanged, if it has any. */
export function labelsOf(term: Term): ValueLabels | undefined {
  if (!known.has(term)) known.set(term, deriveLabels(term));
  return known.get(term);
}

function deriveLabels(term: Term): ValueLabels | undefined {
  switch (term.kind) {
    case 'field':
      return term.conversion ? undefined : labelsOfColumn(term.column);
    case 'reference':
      return labelsOf(term.definition.term);
    case 'at':
      return labelsOf(term.value);
    case 'aggregate':
      return term.name === 'min' || term.name === 'max' ? labelsOf(term.value) : undefined;
    case 'call': {
      const { name, args } = term;
      if (name === 'if') return sharedLabels(args.slice(1));
      if (name === 'coalesce' || name === 'min' || name === 'max') return sharedLabels(args);
      const labels = name === 'category' ? labelsOf(args[0]!) : undefined;
      return labels && { ...labels, areCategories: true };
    }
    default:
      return undefined;
  }
}

/** Two columns may use one code for different things, and then neither's labels will do. */
function sharedLabels(alternatives: Term[]): ValueLabels | undefined {
  const terms = alternatives.map(unnamed);
  const [first, ...others] = terms.filter(({ kind }) => kind !== 'literal').map(labelsOf);
  if (!first) return undefined;
  const spelt = (labels?: ValueLabels) => JSON.stringify([...(labels?.byCode ?? [])]);
  if (others.some((labels) => spelt(labels) !== spelt(first))) return undefined;

  const byCode = new Map(first.byCode);
  for (const term of terms) {
    if (term.kind !== 'literal' || term.value === null || byCode.has(codeOf(term.value))) continue;
    // The "Unknown" of `coalesce(race, "Unknown")` is its own label.
    if (isTextual(term.type)) byCode.set(codeOf(term.value), codeOf(term.value));
  }
  return { ...first, byCode };
}

export function codesLabelled(byCode: Map<string, string>, label: string): string[] {
  return [...byCode].flatMap(([code, text]) => (text === label ? [code] : []));
}

/** Gives each value's line in a table. Codes that share a label share a line. */
export function levelNamer({ byCode }: ValueLabels): (value: Scalar) => string | null {
  const labels = new Set(byCode.values());
  return (value) => {
    if (value === null) return null;
    const code = codeOf(value);
    return byCode.get(code) ?? (labels.has(code) ? `${code} (no label)` : code);
  };
}
