// Edits of the entry, which must leave the index with something to stand on.
import type { Table } from '../dataset/mapping';
import { namesOfRow } from '../language/names';
import { print } from '../language/syntax/print';
import type { Syntax } from '../language/syntax/syntax';
import type { StudySpec } from '../study/spec';
import { lexiconsFor, type Lexicon } from './lexicon';
import { joinMoment, splitMoment } from './moments';
import { columnName, withSource } from './narrowings';
import { readEntry } from './read';
import type { Entry } from './sentence';
import { ENTRY, field, parsed, same } from './trees';
import { writeEntry } from './write';

type Parts = Pick<StudySpec['cohort'], 'entry' | 'index'>;

/** Every stay or visit, but only the first of a diagnosis, a drug or a test. */
export function startEntry(source: Syntax, lexicon: Lexicon): Entry {
  const table = lexicon.tableOf(source);
  const isRepeated = table?.roles.time && table.roles.code && !table.key;
  return { rows: { source, narrowings: [] }, pick: { kind: isRepeated ? 'first' : 'every' } };
}

export function withEntrySource(entry: Entry, source: Syntax, lexicon: Lexicon): Entry {
  const isAlike = lexicon.tableOf(source)?.name === lexicon.tableOf(entry.rows.source)?.name;
  const rows = withSource(entry.rows, source, lexicon);
  return { ...(isAlike ? entry : startEntry(source, lexicon)), rows };
}

/** `entry.outtime` as `entry.end`, which other tables have too. */
function byRole(moment: Syntax, table: Table | undefined): Syntax {
  const { anchor, shift } = splitMoment(moment);
  const isOfEntry =
    anchor.kind === 'name' || (anchor.kind === 'field' && same(anchor.target, ENTRY));
  const column = table && isOfEntry && namesOfRow(table).get(anchor.name.text);
  return column ? joinMoment({ anchor: field(ENTRY, columnName(table, column)), shift }) : moment;
}

/** The index stays, unless it names a time that the new entry has nothing like. */
export function withEntry(old: Parts, entry: Entry, lexicon: Lexicon): Parts {
  const { index } = old;
  const text = print(writeEntry(entry));
  const moment = index === undefined ? undefined : parsed(index);
  if (!moment) return { entry: text, index };
  // What narrows the rows may be half made, and has no bearing on their columns.
  const bare = print(writeEntry({ ...entry, rows: { ...entry.rows, narrowings: [] } }));
  const names = { ...lexicon.names, entry: bare, index, variables: {}, outcomes: {} };
  const { index: next } = lexiconsFor(names, lexicon.mapping);
  if (!next.entryTable || next.term(moment)) return { entry: text, index };
  const oldEntry = parsed(old.entry ?? '');
  const alike = byRole(moment, oldEntry && lexicon.tableOf(readEntry(oldEntry).rows.source));
  return { entry: text, index: next.term(alike) && print(alike) };
}
