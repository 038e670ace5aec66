import { asOperand, asPartOf, movedTo, type Voice } from './english-voice';
import { tableOf, type Cursor, type Term, type TermOf } from './term';
import { columnWords, extremeWord, keyWords, nounOfSet, type Noun } from './wording';

/** A set of rows, ready to follow "any", "each" or "the last". */
export interface SetPhrase {
  noun: Noun;
  /** What narrows it, with a leading space: " (where …) in the 48 hours up to the index". */
  tail: string;
  /** Where the rows are measurements, what they measure: "creatinine". */
  measure?: string;
}

/** Filters can be applied in any order, so the tests are gathered into one bracket. */
export function setOf(term: Term, voice: Voice): SetPhrase {
  const filters: TermOf<'where'>[] = [];
  const windows: string[] = [];
  let base = term;
  while (base.kind === 'where' || base.kind === 'window' || base.kind === 'between') {
    if (base.kind === 'where') filters.unshift(base);
    else windows.unshift(windowWords(base, voice));
    base = base.rows;
  }
  const tests = filters.map(({ test, cursor }) => {
    const within = { ...voice, subject: cursor };
    return filters.length > 1 ? asPartOf(test, 'and', within) : voice.clause(test, within);
  });
  const where = tests.length > 0 ? ` (where ${tests.join(' and ')})` : '';
  const when = windows.length > 0 ? ` ${windows.join(' and ')}` : '';
  const set = baseOf(base, voice);
  return { ...set, tail: set.tail + where + when };
}

function baseOf(term: Term, voice: Voice): SetPhrase {
  const table = tableOf(term);
  if (term.kind === 'table') return { noun: table.noun, tail: '' };
  if (term.kind === 'at') return setOf(term.value, movedTo(term.time, voice));
  if (term.kind !== 'reference') {
    const noun = term.kind === 'firstPer' ? setOf(term.rows, voice).noun : table.noun;
    return { noun, tail: ` among (${voice.phrase(term, voice)})` };
  }
  const { definition } = term;
  return {
    noun: nounOfSet(definition, table),
    tail: term.usesIndex ? ` as of ${voice.index}` : '',
    measure: definition.conceptKind === 'measurement' ? definition.label : undefined,
  };
}

function windowWords(term: TermOf<'window' | 'between'>, voice: Voice): string {
  if (term.kind === 'between') {
    return `from ${asOperand(term.from, voice)} to ${asOperand(term.to, voice)} inclusive`;
  }
  const edge = `${term.side === 'before' ? 'up to' : 'after'} ${voice.index}`;
  if (!term.length) return edge;
  const length = asOperand(term.length, voice);
  if (term.length.kind !== 'literal') return `in a period of ${length} ${edge}`;
  // "The day after" would sound like a calendar day.
  return `in the ${length === '1 day' ? '24 hours' : length.replace(/^1 /, '')} ${edge}`;
}

export function setWords(term: Term, voice: Voice): string {
  if (term.kind !== 'firstPer') {
    const { noun, tail } = setOf(term, voice);
    return `each ${noun.one}${tail}`;
  }
  const { rows, key, cursor } = term;
  const { noun, tail } = setOf(rows, voice);
  const group = isColumnOf(key, cursor)
    ? keyWords(voice.mapping, cursor.table, key.column)
    : `value of ${asOperand(key, { ...voice, subject: cursor })}`;
  return `the first ${noun.one}${tail}${tail ? ', for' : ' of'} each ${group}`;
}

export function rowWords(term: TermOf<'entry' | 'cursor' | 'pick'>, voice: Voice): string {
  const { one } = tableOf(term).noun;
  if (term.kind === 'entry') return `this ${one}`;
  if (term.kind === 'cursor') return `that ${one}`;
  const { noun, tail } = setOf(term.rows, voice);
  return term.which === 'only' ? `the ${noun.one}${tail}` : `the ${term.which} ${noun.one}${tail}`;
}

export function isColumnOf(term: Term, cursor: Cursor | undefined): term is TermOf<'field'> {
  return term.kind === 'field' && term.row.kind === 'cursor' && term.row.cursor === cursor;
}

export function fieldWords({ row, column }: TermOf<'field'>, voice: Voice): string {
  const table = tableOf(row);
  const words = columnWords(table, column);
  const { time, end, value } = table.roles;
  const hasRole = [time, end, value].includes(column.name);
  if (row.kind === 'cursor' && row.cursor === voice.subject)
    return hasRole ? `its ${words}` : words;
  if (row.kind === 'entry' && time === undefined && !voice.subject) return words;
  if (row.kind === 'pick' && column.name === value) {
    const { measure, tail } = setOf(row.rows, voice);
    if (measure) return `the ${row.which} ${measure}${tail}`;
  }
  const owner = asOperand(row, voice);
  const isBare = owner.endsWith(table.noun.one);
  return isBare && !hasRole ? `${owner}’s ${words}` : `the ${words} of ${owner}`;
}

export function aggregateWords(term: TermOf<'aggregate'>, voice: Voice): string {
  const { name, rows, cursor, value } = term;
  const { noun, tail, measure } = setOf(rows, voice);
  const extreme = name === 'min' || name === 'max' ? extremeWord(name, term) : undefined;
  const adjective = extreme ?? (name === 'sum' ? 'total' : 'mean');
  if (!isColumnOf(value, cursor)) {
    const each = voice.phrase(value, { ...voice, subject: cursor });
    return `the ${adjective} of (${each}) over all ${noun.many}${tail}`;
  }
  if (measure && value.column.name === cursor.table.roles.value) {
    return `the ${adjective} ${measure}${tail}`;
  }
  return `the ${adjective} ${columnWords(cursor.table, value.column)} of all ${noun.many}${tail}`;
}
