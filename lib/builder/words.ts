// How each editable part of a sentence reads.
import { describeSource, readCodedRows } from '../codes/source';
import type { Table } from '../dataset/mapping';
import { nounOf } from '../language/english/sets';
import { columnNamed, namesOfRow } from '../language/names';
import { print } from '../language/syntax/print';
import type { Syntax } from '../language/syntax/syntax';
import { unitOf } from '../language/units';
import {
  asWords,
  columnWords,
  keyWords,
  listed,
  nounOfSet,
  tableKeyedBy,
} from '../language/wording';
import type { Lexicon } from './lexicon';
import type { Entry, Summary, Value, When } from './sentence';
import { columnOf, formOf, TIME_TO_EVENT } from './summaries';
import { INDEX, isNumber, method, settingNamed } from './trees';
import { writeValue } from './write';

export interface SourceWords {
  one: string;
  many: string;
  /** What the rows measure, if they are measurements: "creatinine". */
  measure?: string;
}

/** "celecoxib era or diclofenac era", if each part of a union has a name of its own. */
function unitedWords(source: Syntax, lexicon: Lexicon): SourceWords | undefined {
  if (source.kind !== 'method' || source.name.text !== 'union') return undefined;
  const parts = [source.target, ...source.args];
  const { mapping, names } = lexicon;
  if (!parts.every((part) => describeSource(print(part), mapping, names.codeLists))) return;
  const nouns = parts.map((part) => sourceWords(part, lexicon));
  const words = (number: 'one' | 'many') =>
    listed(
      nouns.map((noun) => noun[number]),
      'or',
    );
  return { one: words('one'), many: words('many') };
}

export function sourceWords(source: Syntax, lexicon: Lexicon): SourceWords {
  const term = lexicon.term(source);
  const table = lexicon.tableOf(source);
  if (!term || !table) {
    const words = lexicon.words(source);
    return { one: words, many: words };
  }
  const known = describeSource(print(source), lexicon.mapping, lexicon.names.codeLists);
  const measure = known?.kind === 'measurement' ? known.label : undefined;
  if (source.kind === 'name') return { ...nounOf(term), measure };
  const joined = !known && unitedWords(source, lexicon);
  if (joined) return joined;
  if (!known) {
    const many = lexicon.words(method(source, 'count')).replace(/^the number of /, '');
    return { one: lexicon.words(method(source, 'exists')).replace(/^any /, ''), many };
  }
  const conceptKind = known.kind === 'rows' ? undefined : known.kind;
  const named = { origin: 'concept', name: '', label: known.label, conceptKind, term } as const;
  const { one, many } = nounOfSet(named, table);
  const unit = readCodedRows(print(source), lexicon.mapping, lexicon.names.codeLists)?.onlyUnit;
  const only = unit === undefined ? '' : ` (only in ${unit})`;
  return { one: one + only, many: many + only, measure: measure && measure + only };
}

export function nameWords(table: Table | undefined, name: string): string {
  const column = table && namesOfRow(table).get(name);
  return column ? columnWords(table, column) : asWords(name);
}

/** "48 hours", and "year" for a length of one, so that both follow "in the". */
function lengthWords(length: Syntax, lexicon: Lexicon): string {
  const words = lexicon.words(length);
  if (length.kind !== 'duration') return `period of ${words}`;
  return words === '1 day' ? '24 hours' : words.replace(/^1 /, '');
}

function sameWords(name: string, table: Table | undefined, lexicon: Lexicon): string {
  const column = table && columnNamed(table, name);
  const keyed = column && tableKeyedBy(lexicon.mapping, column);
  if (!keyed) return `with the same ${nameWords(table, name)} as this ${lexicon.entryNoun}`;
  return `${keyed.name === table.name ? 'that is' : 'in'} this same ${keyed.noun.one}`;
}

export function whenWords(when: When, table: Table | undefined, lexicon: Lexicon): string {
  const index = lexicon.words(INDEX);
  // A window tests when a row began, which needs saying of rows that last.
  const starting = table?.roles.end ? 'starting ' : '';
  switch (when.kind) {
    case 'before':
    case 'after': {
      // Not "before", since the index itself is included.
      const side = when.kind === 'before' ? 'up to' : 'after';
      const period = when.length ? `in the ${lengthWords(when.length, lexicon)}` : 'at any time';
      return `${starting}${period} ${side} ${index}`;
    }
    case 'between':
    case 'overlapping': {
      const lead = when.kind === 'between' ? starting : 'under way at some time ';
      return `${lead}between ${lexicon.words(when.from)} and ${lexicon.words(when.to)}`;
    }
    case 'ongoing':
      return `ongoing at ${index}`;
    case 'earlier':
      return `${starting}before this ${lexicon.entryNoun} began`;
    case 'same':
      return sameWords(when.column, table, lexicon);
  }
}

const ORDINALS = new Intl.PluralRules('en-GB', { type: 'ordinal' });
const ENDINGS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };

function ordinal(place: Syntax, lexicon: Lexicon): string {
  const words = lexicon.words(place);
  return isNumber(place) ? words + (ENDINGS[ORDINALS.select(Number(words))] ?? 'th') : words;
}

export function distinctWords(args: Syntax[], table: Table | undefined): string {
  const [column] = args;
  return `that differ in ${nameWords(table, column?.kind === 'name' ? column.name.text : 'code')}`;
}

/** What leads up to the rows, and how they then read: "the highest", "creatinine". */
export function summaryWords(summary: Summary, source: Syntax, lexicon: Lexicon) {
  const { method, args, settings } = summary;
  const form = formOf(summary)!;
  const { one, many, measure } = sourceWords(source, lexicon);
  const table = lexicon.tableOf(source);
  const name = columnOf(summary);
  const column = name && name !== 'value' ? nameWords(table, name) : undefined;

  if (method === TIME_TO_EVENT) {
    // A single time, such as a date of death, has no first.
    return { lead: table ? form.words : form.words.replace(/ first$/, ''), rows: one };
  }
  if (method === 'count_distinct') {
    const what = column ? `${column} values` : 'values';
    return { lead: `the number of different ${what} among`, rows: many };
  }
  if (form.plural) return { lead: form.words, rows: many };
  if (form.picks) {
    const which = args[0] ? `the ${ordinal(args[0], lexicon)}` : form.words;
    if (measure && !column) return { lead: which, rows: measure };
    return { lead: `the ${column ?? 'value'} of ${which}`, rows: one };
  }
  const [per, hold] = ['per', 'hold'].map((each) => settingNamed(settings, each));
  const words = [
    per ? `the slope per ${lengthWords(per, lexicon)} of` : form.words,
    form.takes === 'number' && `${lexicon.words(args[0]!)} of`,
    hold && `(each held up to ${lexicon.words(hold)})`,
    (column || !measure) && `${column ?? 'value'} of`,
  ];
  return { lead: words.filter(Boolean).join(' '), rows: measure && !column ? measure : many };
}

/** How long an event is waited for. */
export function followUpWords({ settings, column }: Summary, lexicon: Lexicon): string {
  const [within, until] = ['within', 'until'].map((name) => settingNamed(settings, name));
  const horizon = within ? `within ${lexicon.words(within)} after` : 'after';
  const effect = column === 'by_horizon' ? 'unknown if cut short by' : 'censored at';
  // The days stop at the horizon all the same.
  const censoring = until ? `${effect} ${lexicon.words(until)}` : 'with no earlier censoring';
  return `${horizon} ${lexicon.words(INDEX)}, ${censoring}`;
}

/** A value that is one part of its sentence. A skill's settings and any `at` are parts of their own. */
export function valueWords(value: Value, lexicon: Lexicon): string {
  const syntax = value.kind === 'named' ? value.name : writeValue({ ...value, at: undefined });
  const term = lexicon.term(syntax);
  const words = lexicon.words(syntax, true);
  const plain = term?.type.kind === 'boolean' ? words.replace(/ is true$/, '') : words;
  const suffix = ` (${term && unitOf(term)})`;
  return plain.endsWith(suffix) ? plain.slice(0, -suffix.length) : plain;
}

/** Which of a patient's rows are entries. */
export function pickWords({ pick, rows, eraGap }: Entry, lexicon: Lexicon): string {
  const table = lexicon.tableOf(rows.source);
  const era = eraGap ? ' era of' : '';
  switch (pick.kind) {
    case 'every':
      return `every${era}`;
    case 'first':
      // The rows are narrowed first, so an earlier one may have been passed over.
      return `each patient’s first${rows.narrowings.length > 0 ? '' : ' ever'}${era}`;
    case 'last':
      return `each patient’s last${era}`;
    case 'nth':
      return `each patient’s ${ordinal(pick.place, lexicon)}${era}`;
    case 'firstPer': {
      const column = table && columnNamed(table, print(pick.column));
      const key = column ? keyWords(lexicon.mapping, table, column) : print(pick.column);
      return `each ${key}’s first${era}`;
    }
  }
}
