import { readCodePattern } from '@/lib/language/codes';
import { Mistake } from '@/lib/language/mistake';
import { NameIndex } from '@/lib/language/names';
import { isWord, type Scope } from '@/lib/language/check/scope';
import { makeTerm, type NamedCodes } from '@/lib/language/term';
import { asWords } from '@/lib/language/wording';
import type { Problem } from '../reading';
import type { CodeList, StudySpec } from '../spec';

/** A list that can be used, or else what is wrong with it. */
export type CodeLists = NameIndex<NamedCodes | string>;

function readList(name: string, { label, codes }: CodeList): NamedCodes | string {
  const patterns = codes.map(readCodePattern);
  const faulty = patterns.indexOf(undefined);
  if (faulty >= 0) {
    return `"${codes[faulty]}" is not a code. Write a whole code, or its start and then a star: "E11*".`;
  }
  return {
    name,
    label: label?.trim() || asWords(name),
    patterns: patterns.filter((pattern) => pattern !== undefined),
  };
}

export function readCodeLists(spec: StudySpec): { lists: CodeLists; problems: Problem[] } {
  const defined = Object.keys({ ...spec.variables, ...spec.outcomes });
  const taken = new Map(defined.map((name) => [name.toLowerCase(), 'A variable or outcome']));
  const given = Object.entries(spec.codeLists ?? {});
  const written = given.map(([name]) => name.toLowerCase());

  const lists = given.map(([name, list]) => {
    const folded = name.toLowerCase();
    if (folded === 'entry' || folded === 'index') {
      return [name, `"${name}" is one of the language’s own words. Rename the list.`] as const;
    }
    const isRepeated = written.indexOf(folded) !== written.lastIndexOf(folded);
    const rival = taken.get(folded) ?? (isRepeated ? 'Another code list' : undefined);
    const clash = rival && `${rival} is also called "${name}". Rename one of them.`;
    return [name, clash ?? readList(name, list)] as const;
  });
  const problems = lists.flatMap(([name, list]) =>
    typeof list === 'string' ? [{ path: ['codeLists', name], message: list }] : [],
  );
  return { lists: new NameIndex(lists), problems };
}

/** A list hides a column or concept of its name, except before a dot: `diabetes.exists()`. */
export function withCodeLists(outer: Scope, lists: CodeLists): Scope {
  return {
    ...outer,
    names: () => [...lists.names(), ...outer.names()],
    find(name, depth) {
      const list =
        isWord(name, 'entry') || isWord(name, 'index') ? undefined : lists.get(name.text);
      if (list === undefined) return outer.find(name, depth);
      if (name.beforeDot) {
        const other = outer.find(name, depth);
        if (other) return other;
        throw new Mistake(
          `"${name.text}" is a list of codes. Use it on a table, as in TABLE.codes(${name.text}).`,
          name.span,
        );
      }
      if (typeof list === 'string') {
        throw new Mistake(`The code list "${name.text}" cannot be used. ${list}`, name.span);
      }
      return makeTerm({ kind: 'codeList', list }, { kind: 'list' }, name.span);
    },
  };
}
