import type { Mapping } from '@/lib/dataset/mapping';
import { skillsOf, type Library } from '@/lib/skills/local';
import { fitterFor } from '@/lib/skills/uses';
import { checkExpression } from './check';
import { checkSkill, sourceOfSkill } from './skill';
import { Definitions, type Source } from './definitions';
import { Mistake } from '../mistake';
import { NameIndex } from '../names';
import { checkWithParameters, SkillCalls } from './parameters';
import { isDictionary, isWord, type Argument, type Scope } from './scope';
import type { Name, Span } from '../syntax/syntax';
import { makeTerm, type Term } from '../term';

export function indexTerm(span: Span): Term {
  return makeTerm({ kind: 'index' }, { kind: 'time' }, span);
}

function indexed<Item extends { name: string }>(items: readonly Item[]): NameIndex<Item> {
  return new NameIndex(items.map((item) => [item.name, item]));
}

/** A dataset's tables and concepts, then the skills. None of them sees a study's names. */
export function libraryScope(mapping: Mapping, library: Library = {}): Scope {
  const tables = indexed(mapping.tables);
  const concepts = indexed<Source>(
    mapping.concepts.map(({ kind, ...rest }) => ({
      ...rest,
      origin: 'concept',
      conceptKind: kind,
    })),
  );
  const versions = skillsOf(library);
  const fitter = fitterFor(mapping, versions);
  const skills = indexed(versions.map(sourceOfSkill));
  const names = () => [...concepts.names(), ...skills.names(), ...tables.names()];

  function find(name: Name, depth: number, within?: Source): Term | undefined {
    if (isWord(name, 'index')) return indexTerm(name.span);
    // A table that happens to share a concept's name has not been put in the concept's unit.
    const table = within?.skill ? undefined : tables.get(name.text);
    if (table && !isDictionary(table, mapping)) {
      return makeTerm({ kind: 'table', table }, { kind: 'rows', table }, name.span);
    }
    const source = [concepts.get(name.text), skills.get(name.text)].find(
      (candidate) =>
        candidate && !(candidate.origin === within?.origin && candidate.name === within.name),
    );
    if (source) return definitions.refer(source, name, depth);
    if (table) {
      throw new Mistake(
        `"${table.name}" is a dictionary and holds no patients' rows. Use a table that does.`,
        name.span,
      );
    }
    return undefined;
  }

  const calls = new SkillCalls(mapping);
  function callSkill(name: Name, given: Argument[], depth: number): Term | undefined {
    const skill = skills.get(name.text);
    return skill && definitions.refer(calls.of(skill, name, given), name, depth);
  }

  const definitions: Definitions = new Definitions((source, depth) => {
    const scope: Scope = {
      mapping,
      names,
      callSkill,
      find: (name, deeper) => find(name, deeper, source),
    };
    const { skill } = source;
    if (!skill) return checkExpression(source.expression, scope, depth);
    return checkWithParameters(source, scope, depth, (inner) =>
      checkSkill(skill, fitter, inner, depth),
    );
  });

  return { mapping, names, callSkill, find };
}
