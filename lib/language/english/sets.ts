import { codingWords, levelWords } from './qualifiers';
import { asOperand, asPartOf, movedTo, periodWords, type Voice } from './voice';
import { columnNamed } from '../names';
import { conjunctsOf, isColumnOf, tableOf, type Cursor, type Term, type TermOf } from '../term';
import { columnWords, listed, nounOfSet, tableKeyedBy, type Noun } from '../wording';

/** A set of rows, ready to follow "any", "each" or "the last". */
export interface SetPhrase {
  noun: Noun;
  /** What narrows it, with a leading space: " in the 48 hours up to the index where …". */
  tail: string;
}

/** One thing that each row of a set must pass. */
export interface Filter {
  test: Term;
  cursor: Cursor;
}

type Window = TermOf<'window' | 'between' | 'overlap'>;

function isWindow(term: Term): term is Window {
  return term.kind === 'window' || term.kind === 'between' || term.kind === 'overlap';
}

/** Filters and windows can be applied in any order, so each kind is gathered together. */
export function takeApart(term: Term): { base: Term; filters: Filter[]; windows: Window[] } {
  const filters: Filter[] = [];
  const windows: Window[] = [];
  let base = term;
  while (base.kind === 'where' || isWindow(base)) {
    if (base.kind === 'where') {
      const { cursor } = base;
      filters.unshift(...conjunctsOf(base.test).map((test) => ({ test, cursor })));
    } else windows.unshift(base);
    base = base.rows;
  }
  return { base, filters, windows };
}

/** A filter such as `hadm_id == entry.hadm_id`, which ties rows to the entry's admission. */
export interface Link {
  isSame: boolean;
  /** Whether the rows are themselves what the id stands for, rather than things within it. */
  isOwnKey: boolean;
  /** "admission" */
  noun: string;
  /** "this admission", or "this ICU stay’s admission". */
  target: string;
  /** "this ICU stay", unless the entry is the target. */
  entry?: string;
}

export function linkOf({ test, cursor }: Filter, voice: Voice): Link | undefined {
  if (test.kind !== 'compare' || (test.operator !== '==' && test.operator !== '!=')) return;
  const [own, other] = isColumnOf(test.left, cursor)
    ? [test.left, test.right]
    : [test.right, test.left];
  if (!isColumnOf(own, cursor) || other.kind !== 'field' || other.row.kind !== 'entry') return;
  const keyed = tableKeyedBy(voice.mapping, own.column);
  if (!keyed || other.column.name !== own.column.name) return;
  const noun = keyed.noun.one;
  const entry = tableOf(other.row) === keyed ? undefined : voice.phrase(other.row, voice);
  const target = entry ? `${entry}’s ${noun}` : `this ${noun}`;
  return { isSame: test.operator === '==', isOwnKey: cursor.table === keyed, noun, target, entry };
}

function linkWords({ isSame, isOwnKey, noun, target, entry }: Link): string {
  if (isOwnKey) return isSame ? `matching ${target}` : `other than ${target}`;
  if (!entry) return isSame ? `in ${target}` : `in any ${noun} but this one`;
  return isSame ? `in the same ${noun} as ${entry}` : `in a different ${noun} from ${entry}`;
}

export function filterWords(filters: Filter[], voice: Voice): string {
  const clauses = filters.map(({ test, cursor }) => {
    const within = { ...voice, subject: cursor };
    return filters.length > 1 ? asPartOf(test, 'and', within) : voice.clause(test, within);
  });
  return clauses.join(' and ');
}

function qualifierOf({ test, cursor }: Filter, base: Term): string | undefined {
  return measureOf(base) ? levelWords(test, cursor, base) : codingWords(test, cursor);
}

export function setOf(term: Term, voice: Voice): SetPhrase {
  const { base, filters, windows } = takeApart(term);
  const links = filters.map((filter) => linkOf(filter, voice));
  const { noun, tail: own } = baseOf(base, voice);
  // After other words, a qualifier would seem to describe the last of them.
  const qualifiers = filters.map((filter) => (own ? undefined : qualifierOf(filter, base)));
  const said = qualifiers.filter(Boolean).join(' and ');
  const tail = said ? ` ${said}` : own;
  const tests = filterWords(
    filters.filter((_, place) => !links[place] && !qualifiers[place]),
    voice,
  );
  const ties = links.flatMap((link) => (link ? [linkWords(link)] : []));
  const head = ties.length > 0 ? `${tail} ${ties.join(' and ')}` : tail;
  // Without "and", a window would seem to describe the entry that a link has just named.
  const joint = ties.length > 0 && (!tests || term === voice.closing) ? ' and' : '';
  const when = windows.length > 0 ? joint + timingWords(windows, voice) : '';
  if (!tests) return { noun, tail: head + when };
  if (term === voice.closing) return { noun, tail: `${head}${when} where ${tests}` };
  return { noun, tail: `${head} (where ${tests})${when}` };
}

/** Where the rows are measurements, what they measure: "creatinine". */
export function measureOf(term: Term): string | undefined {
  const { base } = takeApart(term);
  if (base.kind === 'at') return measureOf(base.value);
  const isMeasurement = base.kind === 'reference' && base.definition.conceptKind === 'measurement';
  return isMeasurement ? base.definition.label : undefined;
}

/** What a set's rows, or the row picked from it, are called. */
export function nounOf(term: Term): Noun {
  const { base } = takeApart(term);
  if (base.kind === 'firstPer' || base.kind === 'pick' || base.kind === 'withValue')
    return nounOf(base.rows);
  const table = tableOf(base);
  return base.kind === 'reference' ? nounOfSet(base.definition, table) : table.noun;
}

/** What narrows one operand alone is bracketed with it, or it would seem to narrow them all. */
function unionOf({ sets }: TermOf<'union'>, voice: Voice): SetPhrase {
  const phrases = sets.map((set) => setOf(set, { ...voice, closing: set }));
  const words = (number: keyof Noun) =>
    phrases.map(({ noun, tail }) => (tail ? `(${noun[number]}${tail})` : noun[number]));
  return {
    noun: { one: listed(words('one'), 'or'), many: listed(words('many'), 'and') },
    tail: '',
  };
}

function baseOf(term: Term, voice: Voice): SetPhrase {
  if (term.kind === 'at') {
    const [moved, note] = movedTo(term.time, voice);
    const { noun, tail } = setOf(term.value, moved);
    return { noun, tail: tail + note };
  }
  const noun = nounOf(term);
  if (term.kind === 'table') return { noun, tail: '' };
  if (term.kind === 'union') return unionOf(term, voice);
  if (term.kind === 'withValue') {
    const value = voice.phrase(term.value, { ...voice, subject: term.cursor });
    return { noun, tail: `${setOf(term.rows, voice).tail} (taking ${value} as the value)` };
  }
  if (term.kind === 'eras') {
    const set = setOf(term.rows, voice);
    const joining = term.gap ? `gaps of up to ${asOperand(term.gap, voice)}` : 'any that meet';
    return { noun, tail: ` of ${set.noun.many}${set.tail} (joining ${joining})` };
  }
  if (term.kind === 'checkpoints') {
    const [from, to] = [term.from, term.to].map((edge) => asOperand(edge, voice));
    return { noun, tail: ` (one every ${periodWords(term.every, voice)} from ${from} to ${to})` };
  }
  if (term.kind !== 'reference') return { noun, tail: ` among (${voice.phrase(term, voice)})` };
  return { noun, tail: term.usesIndex ? ` as of ${voice.index}` : '' };
}

function timingWords(windows: Window[], voice: Voice): string {
  const starts = windows.filter((window) => window.kind !== 'overlap');
  const overlaps = windows.filter((window) => window.kind === 'overlap');
  return [
    ...(starts.length > 0 ? [startWords(starts, voice)] : []),
    ...overlaps.map((overlap) => overlapWords(overlap, voice)),
  ].join(' and');
}

function overlapWords({ from, to }: TermOf<'overlap'>, voice: Voice): string {
  if (from.kind === 'index' && to.kind === 'index') return ` under way at ${voice.index}`;
  return ` under way at any time from ${asOperand(from, voice)} to ${asOperand(to, voice)}`;
}

/** Windows test one moment of each row, so the reading says which, unless that is plain. */
function startWords(windows: TermOf<'window' | 'between'>[], voice: Voice): string {
  const table = tableOf(windows[0]!);
  const time = columnNamed(table, table.roles.time)!;
  const periods = windows.map((window) => windowWords(window, voice)).join(' and ');
  if (time.source.kind === 'lookup') return ` (dated by ${columnWords(table, time)}) ${periods}`;
  return table.roles.end === undefined ? ` ${periods}` : ` starting ${periods}`;
}

function windowWords(term: TermOf<'window' | 'between'>, voice: Voice): string {
  if (term.kind === 'between') {
    return `between ${asOperand(term.from, voice)} and ${asOperand(term.to, voice)} inclusive`;
  }
  if (!term.length) return `${term.side === 'before' ? 'at or before' : 'after'} ${voice.index}`;
  const edge = `${term.side === 'before' ? 'up to' : 'after'} ${voice.index}`;
  const length = asOperand(term.length, voice);
  if (term.length.kind !== 'literal') return `in a period of ${length} ${edge}`;
  // "The day after" would sound like a calendar day.
  return `in the ${length === '1 day' ? '24 hours' : length.replace(/^1 /, '')} ${edge}`;
}
