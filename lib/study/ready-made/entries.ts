import type { Concept, Mapping, Table } from '../../dataset/mapping';
import { checkExpression } from '../../language/check/check';
import { libraryScope } from '../../language/check/library';
import { attempt, Mistake } from '../../language/mistake';
import { columnNamed } from '../../language/names';
import { hasOneRowEach, isDictionary, type Scope } from '../../language/check/scope';
import { quoteName } from '../forms/comparison';
import type { Criterion } from '../spec';
import { isAskedAbout, LASTED_A_DAY } from './pieces';

export interface EntrySuggestion {
  group: string;
  label: string;
  entry: string;
  /** Absent where the rows have no time. */
  index?: string;
  /** What it is not sound without. */
  criteria?: Criterion[];
}

const ENCOUNTERS = 'Stays, visits and operations';
const STILL_THERE = [{ label: LASTED_A_DAY.label, include: LASTED_A_DAY.expression }];

/** The table whose rows a concept or table is, if the dataset has it and it is sound. */
export function tableBehind(library: Scope, name: string): Table | undefined {
  const term = attempt(() => checkExpression(quoteName(name), library));
  return term instanceof Mistake || term.type.kind !== 'rows' ? undefined : term.type.table;
}

/** The entries of one set of rows, at each moment that its table records. */
function moments(
  table: Table,
  { group, label, entry }: EntrySuggestion,
  words: { end?: string; dayOne?: string; start?: string },
): EntrySuggestion[] {
  const at = (when: string | undefined, index: string) =>
    when ? [{ group, label: `${label}, ${when}`, entry, index }] : [];
  if (!table.roles.time) return [{ group, label, entry }];
  if (!table.roles.end) return [{ group, label, entry, index: 'entry.time' }];
  return [
    ...at(words.end, 'entry.end'),
    ...at(words.dayOne, 'entry.time + 24h').map((each) => ({ ...each, criteria: STILL_THERE })),
    ...at(words.start, 'entry.time'),
  ];
}

function encounterEntries({ name, label }: Concept, table: Table, library: Scope) {
  const group = ENCOUNTERS;
  const every = { group, label: `Every ${label}`, entry: quoteName(name) };
  const first = { group, label: `First ${label} of each patient`, entry: `${every.entry}.first()` };
  const dayOne = '24 hours after arrival';
  if (!table.roles.time) return [every];
  switch (name) {
    case 'icu_stay': {
      const admission = columnNamed(table, tableBehind(library, 'hospital_admission')?.key)?.name;
      const entry = admission && `icu_stay.first_per(${quoteName(admission)})`;
      const stays = entry ? { group, label: 'First ICU stay of each admission', entry } : every;
      return moments(table, stays, { end: 'at ICU discharge', dayOne });
    }
    case 'hospital_admission':
      return moments(table, every, { end: 'at discharge', dayOne });
    case 'operation': {
      const words = { end: 'on leaving theatre', start: 'on entering theatre' };
      return [...moments(table, first, words), ...moments(table, every, words)];
    }
    case 'outpatient_visit':
      return moments(table, first, { start: 'on arrival' });
    default:
      return moments(table, every, { end: 'on leaving', start: 'on arrival' });
  }
}

function tableEntries(table: Table, mapping: Mapping): EntrySuggestion[] {
  const group = 'Rows of a table';
  const entry = quoteName(table.name);
  const namesTable = table.noun.one.includes(table.name.replaceAll('_', ' '));
  const noun = namesTable ? table.noun.one : `${table.noun.one} in ${table.name}`;
  const words = { end: 'at its end', start: 'at its start' };
  const every = moments(table, { group, label: `Every ${noun}`, entry }, words);
  if (!table.roles.time || hasOneRowEach(table, mapping)) return every;
  const label = `First ${noun} of each patient`;
  return [...every, { group, label, entry: `${entry}.first()`, index: 'entry.time' }];
}

/** The commonest kinds of study come first. */
const ORDER = ['icu_stay', 'operation', 'hospital_admission'];

function rankOf({ name }: Concept): number {
  return ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length;
}

/** What a cohort can start from: encounters, first diagnoses and drugs, and any table's rows. */
export function entriesFor(mapping: Mapping): EntrySuggestion[] {
  const library = libraryScope(mapping);
  const bound = (kind: Concept['kind']) =>
    mapping.concepts
      .filter((concept) => concept.kind === kind && isAskedAbout(concept))
      .sort((a, b) => rankOf(a) - rankOf(b))
      .flatMap((concept) => {
        const table = tableBehind(library, concept.name);
        return table ? [{ concept, table }] : [];
      });
  const firsts = (kind: Concept['kind'], group: string) =>
    bound(kind)
      .filter(({ table }) => table.roles.time)
      .map(({ concept: { name, label } }) => ({
        group,
        label: `First ${label}`,
        entry: `${quoteName(name)}.first()`,
        index: 'entry.time',
      }));

  const tables = mapping.tables
    .filter((table) => !isDictionary(table, mapping))
    .sort(
      (a, b) => Number(b.name === mapping.personTable) - Number(a.name === mapping.personTable),
    );
  return [
    ...bound('encounter').flatMap(({ concept, table }) =>
      encounterEntries(concept, table, library),
    ),
    ...firsts('condition', 'Diagnoses'),
    ...firsts('drug', 'Drugs'),
    ...tables.flatMap((table) => tableEntries(table, mapping)),
  ];
}
