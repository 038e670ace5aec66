import { isFlat } from '../../dataset/mapping';
import { linkOf, measureOf, setOf, takeApart } from './sets';
import { asOperand, type Voice } from './voice';
import {
  isColumnOf,
  isOwnValue,
  isValueField,
  tableOf,
  unnamed,
  type Term,
  type TermOf,
} from '../term';
import { columnWords, extremeWord, keyWords, pickWord, roleWords, tableKeyedBy } from '../wording';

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

/** "this ICU stay’s admission", if the set can hold no other row. */
function linkedRowWords(rows: Term, voice: Voice): string | undefined {
  const { base, filters, windows } = takeApart(rows);
  if (unnamed(base).kind !== 'table' || filters.length !== 1 || windows.length > 0)
    return undefined;
  const link = linkOf(filters[0]!, voice);
  return link?.isSame && link.isOwnKey ? link.target : undefined;
}

export function rowWords(term: TermOf<'entry' | 'cursor' | 'pick'>, voice: Voice): string {
  if (term.kind === 'entry') return `this ${term.noun.one}`;
  if (term.kind === 'cursor') return `that ${tableOf(term).noun.one}`;
  const linked = linkedRowWords(term.rows, voice);
  if (linked) return linked;
  const { noun, tail } = setOf(term.rows, voice);
  return term.which === 'only'
    ? `the ${noun.one}${tail}`
    : `the ${pickWord(term)} ${noun.one}${tail}`;
}

export function fieldWords(field: TermOf<'field' | 'computed'>, voice: Voice): string {
  const { row } = field;
  const table = tableOf(row);
  const words = field.kind === 'field' ? columnWords(table, field.column) : 'value';
  const role = field.kind === 'field' ? roleWords(table, field.column) : 'value';
  if (row.kind === 'cursor' && row.cursor === voice.subject) {
    const isPlain = isFlat(voice.mapping.layout) && !role;
    return isPlain ? words : `the ${words}`;
  }
  if (row.kind === 'entry' && table.roles.time === undefined && !voice.subject) return words;
  if (row.kind === 'pick' && isValueField(field)) {
    const measure = measureOf(row.rows);
    if (measure) return `the ${pickWord(row)} ${measure}${setOf(row.rows, voice).tail}`;
  }
  const owner = asOperand(row, voice);
  // After a longer owner, "’s" would seem to belong to its last word.
  const noun = owner.replace(/^(the first|the last|the|this|that) /, '');
  const isBare = row.kind === 'entry' || noun === table.noun.one;
  return isBare && !role ? `${owner}’s ${words}` : `the ${role ?? words} of ${owner}`;
}

export function aggregateWords(term: TermOf<'aggregate'>, voice: Voice): string {
  const { name, cursor, value } = term;
  const extreme = name === 'min' || name === 'max' ? extremeWord(name, term) : undefined;
  const adjective = extreme ?? (name === 'sum' ? 'total' : 'mean');
  const isColumn = isColumnOf(value, cursor) || isOwnValue(term);
  return `the ${adjective} ${isColumn ? '' : 'of '}${summarisedWords(term, voice)}`;
}

/** What is summarised, with no article: "creatinine in the 48 hours up to the index". */
export function summarisedWords(term: TermOf<'aggregate' | 'series'>, voice: Voice): string {
  const { rows, cursor, value } = term;
  const { noun, tail } = setOf(rows, voice);
  const measure = measureOf(rows);
  if (measure && isOwnValue(term)) return `${measure}${tail}`;
  if (isColumnOf(value, cursor))
    return `${columnWords(cursor.table, value.column)} of all ${noun.many}${tail}`;
  if (isOwnValue(term)) return `value of all ${noun.many}${tail}`;
  return `(${voice.phrase(value, { ...voice, subject: cursor })}) over all ${noun.many}${tail}`;
}

export function distinctWords({ rows, cursor, key }: TermOf<'distinct'>, voice: Voice): string {
  const { noun, tail } = setOf(rows, voice);
  const among = `among ${noun.many}${tail}`;
  if (!isColumnOf(key, cursor)) {
    const each = asOperand(key, { ...voice, subject: cursor });
    return `the number of different values of ${each} ${among}`;
  }
  if (key.column.name === cursor.table.roles.code) return `the number of different codes ${among}`;
  if (isValueField(key)) return `the number of different values ${among}`;
  const keyed = tableKeyedBy(voice.mapping, key.column)?.noun.many;
  const things = keyed ?? `values of ${columnWords(cursor.table, key.column)}`;
  return `the number of different ${things} ${among}`;
}
