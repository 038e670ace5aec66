import { withoutRulerOfIndex } from '@/lib/language/check/ruler';
import { Definitions, type Source } from '@/lib/language/check/definitions';
import { checkExpression } from '@/lib/language/check/check';
import { nounOf } from '@/lib/language/english/sets';
import { checkHorizon } from '@/lib/language/check/horizon';
import { measuresIndex } from '@/lib/language/check/index-flow';
import { indexTerm } from '@/lib/language/check/library';
import { Mistake } from '@/lib/language/mistake';
import { NameIndex, namesOfRow } from '@/lib/language/names';
import { findField, isWord, type Scope } from '@/lib/language/check/scope';
import type { Name, Span } from '@/lib/language/syntax/syntax';
import { findPart, makeTerm, sourceOf, tableOf, type Term } from '@/lib/language/term';
import { isScalar } from '@/lib/language/types';
import { asWords } from '@/lib/language/wording';
import type { StudySpec } from './spec';

/** The root of a Mistake that only follows from a fault in the entry, and so is not reported. */
export const NO_ENTRY = 'Correct the entry first.';

function entryTerm(entry: Term, span: Span): Term {
  return makeTerm(
    { kind: 'entry', noun: nounOf(entry) },
    { kind: 'row', ...sourceOf(entry), isEntry: true },
    span,
  );
}

function sentenceLabel(spec: StudySpec, name: string): string {
  const given = Object.hasOwn(spec.labels, name) ? spec.labels[name] : undefined;
  if (!given) return asWords(name);
  return given.replace(/^\p{Lu}(?=\p{Ll}+(?:\s|$))/u, (letter) => letter.toLowerCase());
}

export function sourcesOf(spec: StudySpec): Source[] {
  const of = (origin: 'variable' | 'outcome', written: Record<string, string>) =>
    Object.entries(written).map(([name, expression]): Source => {
      return { origin, name, expression, label: sentenceLabel(spec, name) };
    });
  return [...of('variable', spec.variables), ...of('outcome', spec.outcomes)];
}

/** The entry and its columns, and then the library. With no table, the entry has a fault. */
export function entryScope(library: Scope, entry: Term | undefined, index: IndexState): Scope {
  const table = entry && tableOf(entry);
  const isIndexClosed = typeof index === 'object' && index.closed;
  function fromLibrary(term: Term | undefined): Term | undefined {
    const isClosed = term && isIndexClosed && isScalar(term.type) && measuresIndex(term);
    return isClosed ? { ...term, closed: true } : term;
  }
  return {
    ...library,
    callSkill: (name, given, depth) => fromLibrary(library.callSkill(name, given, depth)),
    names: () => [
      ...(table ? namesOfRow(table).names() : []),
      ...library.names(),
      'entry',
      'index',
    ],
    find(name, depth) {
      if (index !== 'none' && isWord(name, 'index')) {
        return { ...indexTerm(name.span), closed: isIndexClosed };
      }
      if (!entry) {
        const term = library.find(name, depth);
        if (!term) throw new Mistake(NO_ENTRY, name.span);
        return term;
      }
      const row = entryTerm(entry, name.span);
      if (isWord(name, 'entry')) return row;
      return findField(row, name.text, name.span) ?? fromLibrary(library.find(name, depth));
    },
  };
}

/** For the entry and the index, which are settled before any variable can be. */
export function beforeVariables(outer: Scope, sources: Source[], part: string): Scope {
  const later = new NameIndex(sources.map((source) => [source.name, source]));
  return {
    ...outer,
    find(name, depth) {
      const term = outer.find(name, depth);
      if (term || !(later.get(name.text) || isWord(name, 'entry'))) return term;
      throw new Mistake(
        `"${name.text}" is worked out after ${part} is chosen, so it cannot be used here.`,
        name.span,
      );
    },
  };
}

/** What the study's index is: `none` if the entry has no time, `faulty` if it has a problem. */
export type IndexState = Term | 'none' | 'faulty';

export function requireIndex(term: Term, index: IndexState): Term {
  if (typeof index === 'object' && index.closed) return withoutRulerOfIndex(term);
  if (index !== 'none' || !term.usesIndex) return term;
  throw new Mistake(
    'This is measured from the index, and the entry has no time. Set the index of the cohort.',
    term.span,
  );
}

/** The rules for anything that sees only what was known at the index. */
export function requireKnownAtIndex(term: Term, index: IndexState): Term {
  const isOutcome = (part: Term) =>
    part.kind === 'reference' && part.definition.origin === 'outcome';
  const outcome = findPart(term, isOutcome);
  if (outcome?.kind === 'reference') {
    throw new Mistake(
      `"${outcome.definition.name}" is an outcome, and a variable cannot use one. ` +
        'Make this an outcome too.',
      outcome.span,
    );
  }
  if (typeof index === 'object') checkHorizon(term, index);
  return term;
}

/** The study's own variables and outcomes, ahead of every other name. */
export function studyScope(outer: Scope, sources: Source[], index: IndexState) {
  const byName = new NameIndex(sources.map((source) => [source.name, source]));

  function seenBy(within?: Source): Scope {
    return {
      ...outer,
      names: () => [...byName.names().filter((name) => name !== within?.name), ...outer.names()],
      find(name: Name, depth: number) {
        const isReserved = isWord(name, 'entry') || isWord(name, 'index');
        const source = isReserved ? undefined : byName.get(name.text);
        if (source && source !== within) return definitions.refer(source, name, depth);
        return outer.find(name, depth);
      },
    };
  }

  const definitions: Definitions = new Definitions((source, depth) => {
    const term = checkExpression(source.expression, seenBy(source), depth);
    return source.origin === 'variable' ? requireKnownAtIndex(term, index) : term;
  });

  return { scope: seenBy(), definitions };
}
