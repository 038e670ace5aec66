import type { Column, Mapping, Table } from '@/lib/dataset/mapping';
import { readDuration } from './calendar';
import type { CodePattern } from './codes';
import type { Comparison } from './syntax/syntax';
import type { Definition, Patterns, Term, TermOf } from './term';

export type Noun = Table['noun'];

export function asWords(name: string): string {
  return name.replaceAll('_', ' ').trim() || name;
}

/** "a", "a or b", "a, b or c". */
export function listed(items: string[], word: 'and' | 'or'): string {
  if (items.length < 2) return items.join('');
  return `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}`;
}

/** What a column is called by its role, which suits "the … of this ICU stay". */
export function roleWords({ roles }: Table, { name, source }: Column): string | undefined {
  // A time that is borrowed from another table is not the row's own.
  if (source.kind === 'lookup') return undefined;
  if (name === roles.time) return roles.end === undefined ? 'time' : 'start';
  if (name === roles.end) return 'end';
  return name === roles.value ? 'value' : undefined;
}

export function columnWords(table: Table, column: Column): string {
  return column.label ?? roleWords(table, column) ?? asWords(column.name);
}

export function withArticle(words: string): string {
  return `${/^[aeio]/i.test(words) ? 'an' : 'a'} ${words}`;
}

export const TIME_RELATIONS: Partial<Record<Comparison, string>> = {
  '<': 'before',
  '<=': 'no later than',
  '>': 'after',
  '>=': 'no earlier than',
};

const LONG_DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

export function literalWords({ type, value, spelling }: TermOf<'literal'>): string {
  if (type.kind === 'null') return 'unknown';
  if (type.kind === 'text') return `“${value}”`;
  if (type.kind === 'duration') {
    const { amount, word } = readDuration(spelling);
    return `${amount} ${word}${amount === 1 ? '' : 's'}`;
  }
  if (type.kind !== 'time') return spelling;
  // A date alone is the first moment of its day, which matters at the end of a window.
  return `${spelling.slice(11) || '00:00'} on ${LONG_DATE.format(Number(value))}`;
}

/** "starts with I50 in ICD-10", "is exactly E11.9 or E10.9": one phrase for each kind of match. */
export function patternPhrases(patterns: CodePattern[]): string[] {
  const groups = new Map<string, { verb: string; system: string; codes: string[] }>();
  for (const pattern of patterns) {
    const verb = pattern.isPrefix ? 'starts with' : 'is exactly';
    const system = pattern.system
      ? ` in ${pattern.system
          .toUpperCase()
          .replace(/^ICD(?=\d)/, 'ICD-')
          .replace(/^(?=\d)/, 'system ')}`
      : '';
    const group = groups.get(verb + system) ?? { verb, system, codes: [] };
    group.codes.push(pattern.code === '' ? 'anything' : `“${pattern.spelling}”`);
    groups.set(verb + system, group);
  }
  return [...groups.values()].map(
    ({ verb, system, codes }) => `${verb} ${listed(codes, 'or')}${system}`,
  );
}

export function listWords(label: string): string {
  return `the list “${label}”`;
}

/** As `patternPhrases`, with each code list read as its label. */
export function matchPhrases({ patterns, given }: Patterns): string[] {
  if (!given) return patternPhrases(patterns);
  return [
    `is in ${listed(given.listLabels.map(listWords), 'or')}`,
    ...patternPhrases(given.written),
  ];
}

const ORDINALS = [
  'first',
  'second',
  'third',
  'fourth',
  'fifth',
  'sixth',
  'seventh',
  'eighth',
  'ninth',
];
const ORDINAL_RULES = new Intl.PluralRules('en', { type: 'ordinal' });
const ORDINAL_ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = {
  one: 'st',
  two: 'nd',
  few: 'rd',
};

/** "first", "last", "second", "21st". */
export function pickWord({ which, place }: TermOf<'pick'>): string {
  if (place === undefined) return which;
  return ORDINALS[place - 1] ?? `${place}${ORDINAL_ENDINGS[ORDINAL_RULES.select(place)] ?? 'th'}`;
}

function lastWord(words: string): string {
  return words.slice(words.lastIndexOf(' ') + 1);
}

/** What the rows of a named set are called: "creatinine results", "sepsis diagnoses". */
export function nounOfSet({ origin, label, conceptKind }: Definition, table: Table): Noun {
  const { one, many } = table.noun;
  if (origin !== 'concept') return { one: `${one} in “${label}”`, many: `${many} in “${label}”` };
  if (conceptKind === 'measurement') return { one: `${label} result`, many: `${label} results` };
  const head = lastWord(label);
  if (head === lastWord(one)) {
    return { one: label, many: label.slice(0, -head.length) + lastWord(many) };
  }
  if (conceptKind === 'encounter') return { one: label, many: `${label}s` };
  return { one: `${label} ${lastWord(one)}`, many: `${label} ${lastWord(many)}` };
}

/** The table whose rows an id stands for: admissions, for `hadm_id`. */
export function tableKeyedBy(mapping: Mapping, column: Column): Table | undefined {
  return mapping.tables.find(({ key }) => key === column.name);
}

/** What follows "each", when rows are grouped by a column. */
export function keyWords(mapping: Mapping, table: Table, key: Column): string {
  if (key.name === table.roles.person) return 'patient';
  return tableKeyedBy(mapping, key)?.noun.one ?? columnWords(table, key);
}

const EXTREMES = {
  min: {
    number: ['lower', 'lowest'],
    time: ['earlier', 'earliest'],
    duration: ['shorter', 'shortest'],
  },
  max: {
    number: ['higher', 'highest'],
    time: ['later', 'latest'],
    duration: ['longer', 'longest'],
  },
} as const;

export function extremeWord(name: 'min' | 'max', { type }: Term, ofTwo = false): string {
  const kind = type.kind === 'time' || type.kind === 'duration' ? type.kind : 'number';
  return EXTREMES[name][kind][ofTwo ? 0 : 1];
}
