// From a sentence to a tree. `read.ts` is its inverse.
import type { Comparison, Syntax } from '../language/syntax/syntax';
import type { Entry, Narrowing, Relation, Rows, Sentence, Test, Value } from './sentence';
import { call, ENTRY, ENTRY_START, field, joined, method, named, not, span, truth } from './trees';

function compare(left: Syntax, operator: Comparison, right: Syntax): Syntax {
  return { kind: 'compare', operator, left, right, span };
}

function writeRelation(subject: Syntax, relation: Relation): Syntax {
  switch (relation.is) {
    case 'yes':
      return subject;
    case 'no':
      return not(subject);
    case 'missing':
      return call('missing', [subject]);
    case 'recorded':
      return not(call('missing', [subject]));
    case 'matches':
      return call('matches', [subject, ...relation.items]);
    case 'between':
      return joined('and', [
        compare(subject, '>=', relation.low),
        compare(subject, '<=', relation.high),
      ]);
    case 'in':
    case 'notIn': {
      const right: Syntax = { kind: 'list', items: relation.items, span };
      const test: Syntax = { kind: 'in', left: subject, right, span };
      return relation.is === 'in' ? test : not(test);
    }
    default:
      return compare(subject, relation.is, relation.operand);
  }
}

/** One method of a chain: a window, or a `.where` with the tests that it joins. */
type Link = { name: string; args: Syntax[] } | { tests: Syntax[] };

function linkOf(narrowing: Narrowing): Link {
  if (narrowing.kind === 'whole') return { tests: [narrowing.syntax] };
  if (narrowing.kind === 'column') {
    return { tests: [writeRelation(narrowing.column, narrowing.relation)] };
  }
  const { when } = narrowing;
  switch (when.kind) {
    case 'same':
      return { tests: [compare(named(when.column), '==', field(ENTRY, when.column))] };
    case 'earlier':
      return { tests: [compare(named('time'), '<', ENTRY_START)] };
    case 'ongoing':
      return { name: when.kind, args: [] };
    case 'before':
    case 'after':
      return { name: when.kind, args: when.length ? [when.length] : [] };
    default:
      return { name: when.kind, args: [when.from, when.to] };
  }
}

export function writeRows({ source, narrowings }: Rows): Syntax {
  const links: Link[] = [];
  for (const narrowing of narrowings) {
    const link = linkOf(narrowing);
    const last = links.at(-1);
    if (narrowing.joined && 'tests' in link && last && 'tests' in last) {
      last.tests.push(...link.tests);
    } else links.push(link);
  }
  return links.reduce(
    (rows, link) =>
      'tests' in link
        ? method(rows, 'where', [joined('and', link.tests)])
        : method(rows, link.name, link.args),
    source,
  );
}

function writeUnmoved(value: Value): Syntax {
  switch (value.kind) {
    case 'summary': {
      const { args, settings, column } = value.summary;
      const called = method(writeRows(value.rows), value.summary.method, args, settings);
      return column === undefined ? called : field(called, column);
    }
    case 'named':
      if (value.settings.length === 0) return value.name;
      return call(value.name.name.text, [], value.settings);
    case 'difference': {
      const { from, to, unit } = value;
      const length: Syntax = { kind: 'arithmetic', operator: '-', left: to, right: from, span };
      return unit ? call(unit, [length]) : length;
    }
    default:
      return value.syntax;
  }
}

export function writeValue(value: Value): Syntax {
  const left = writeUnmoved(value);
  return value.at ? { kind: 'at', left, right: value.at, span } : left;
}

export function writeTest(test: Test): Syntax {
  if (test.kind === 'check') return writeRelation(writeValue(test.value), test.relation);
  const { mode, parts } = test;
  const together = joined(mode === 'all' || mode === 'notAll' ? 'and' : 'or', parts.map(writeTest));
  return mode === 'all' || mode === 'any' ? together : not(together);
}

export function writeSentence({ test, unknown }: Sentence): Syntax {
  const syntax = writeTest(test);
  return unknown === undefined ? syntax : call('coalesce', [syntax, truth(unknown)]);
}

export function writeEntry({ rows, eraGap, pick }: Entry): Syntax {
  const all = eraGap ? method(writeRows(rows), 'eras', [eraGap]) : writeRows(rows);
  switch (pick.kind) {
    case 'every':
      return all;
    case 'nth':
      return method(all, 'nth', [pick.place]);
    case 'firstPer':
      return method(all, 'first_per', [pick.column]);
    default:
      return method(all, pick.kind);
  }
}
