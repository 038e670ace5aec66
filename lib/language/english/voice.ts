import type { Mapping } from '@/lib/dataset/mapping';
import type { Cursor, Term, TermOf } from '../term';

export const THE_INDEX = 'the index';

/** Where a phrase stands, which decides what it may leave unsaid. */
export interface Voice {
  mapping: Mapping;
  /** What windows are measured from: "the index", unless `at` has moved it. */
  index: string;
  /** The row that the phrase is about, whose columns need no introduction. */
  subject?: Cursor;
  /** The set of rows that ends the whole reading, so that its tests need no brackets. */
  closing?: Term;
  /** Phrases, clauses and sets nest in each other, so each reads its parts through these. */
  phrase(term: Term, voice: Voice): string;
  clause(term: Term, voice: Voice): string;
}

/** Every window repeats the index, so a long one is said once, or nested moves would multiply. */
const LONGEST_REPEATED = 150;

/** The voice for what `at` applies to, and a note that must follow it. */
export function movedTo(time: Term, voice: Voice): [moved: Voice, note: string] {
  const index = asOperand(time, { ...voice, subject: undefined });
  if (index.length <= LONGEST_REPEATED) return [{ ...voice, index }, ''];
  return [{ ...voice, index: 'that moment' }, ` (that moment being ${index})`];
}

/** Whether a phrase would run on into its neighbours without brackets. */
function isOpenEnded(term: Term): boolean {
  if (term.kind === 'at') return isOpenEnded(term.value);
  if (term.kind === 'arithmetic') return term.type.kind !== 'time' && !isTimeSpan(term);
  if (term.kind === 'series') return term.name !== 'slope' && term.length !== undefined;
  if (term.kind === 'field' && term.row.kind === 'timeToEvent') return true;
  if (term.kind === 'call' && ['if', 'coalesce', 'round', 'pow'].includes(term.name)) return true;
  return isClause(term);
}

export function isTimeSpan(term: TermOf<'arithmetic'>): boolean {
  return term.left.type.kind === 'time' && term.right.type.kind === 'time';
}

export function asOperand(term: Term, voice: Voice): string {
  const phrase = voice.phrase(term, voice);
  return isOpenEnded(term) ? `(${phrase})` : phrase;
}

/** A length of time after "every" or "per": "hour", "6 hours". */
export function periodWords(length: Term, voice: Voice): string {
  const words = asOperand(length, voice);
  return length.kind === 'literal' ? words.replace(/^1 /, '') : words;
}

/** Whether a term reads as a statement rather than as the name of a thing. */
export function isClause(term: Term): boolean {
  if (term.kind === 'at') return isClause(term.value);
  if (term.kind === 'call') return term.name === 'missing';
  if (term.kind === 'field') return term.row.kind === 'timeToEvent' && term.type.kind === 'boolean';
  return ['not', 'logic', 'compare', 'in', 'matches', 'descends', 'exists'].includes(term.kind);
}

/** The word that joins a clause's own parts, if it has several. */
function jointOf(term: Term, negated = false): 'and' | 'or' | undefined {
  if (term.kind === 'at') return jointOf(term.value, negated);
  if (term.kind === 'not') return jointOf(term.operand, !negated);
  if (negated) return undefined;
  if (term.kind === 'logic') return term.operator;
  if (term.kind !== 'matches') return undefined;
  const { patterns, given } = term;
  const choices = given ? given.listLabels.length + given.written.length : patterns.length;
  return choices > 1 ? 'or' : undefined;
}

export function asPartOf(term: Term, word: 'and' | 'or', voice: Voice): string {
  const joint = jointOf(term);
  const clause = voice.clause(term, voice);
  return joint === undefined || joint === word ? clause : `(${clause})`;
}
