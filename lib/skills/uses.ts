import { ROLES, type Mapping } from '../dataset/mapping';
import { FUNCTION_NAMES } from '../language/check/functions';
import { parse } from '../language/syntax/parse';
import type { Syntax, SyntaxOf } from '../language/syntax/syntax';
import type { Skill, SkillPart } from './types';

/** Finds one version of a skill by its name in lower case. */
export type FindSkill = (name: string) => Skill | undefined;

/** Says whether a dataset binds a concept, by its name in lower case. */
export type IsBound = (concept: string) => boolean;

export function finderOf(skills: readonly Skill[]): FindSkill {
  const byName = new Map(skills.map((skill) => [skill.name, skill]));
  return (name) => byName.get(name);
}

/** All that a skill may ask of a row: its roles, and the `count` of an era. */
export const ROW_NAMES: ReadonlySet<string> = new Set([...ROLES, 'count']);

/** A skill, or one of its parts. */
type Written = Skill | SkillPart;

const trees = new WeakMap<Written, Syntax>();

function treeOf(written: Written): Syntax {
  let tree = trees.get(written);
  if (!tree) trees.set(written, (tree = parse(written.expression)));
  return tree;
}

function partNamed(name: string, skill: Skill): SkillPart | undefined {
  return skill.parts?.find((part) => part.name === name);
}

function isSyntax(value: object): value is Syntax {
  return 'kind' in value && 'span' in value;
}

/** The expressions directly inside any part of a tree, whatever its form. */
function childrenOf(part: object): Syntax[] {
  return Object.values(part).flatMap((value: unknown) => {
    if (typeof value !== 'object' || value === null) return [];
    return isSyntax(value) ? [value] : childrenOf(value);
  });
}

/** Every node of a tree, itself first. */
export function nodesOf(syntax: Syntax): Syntax[] {
  return [syntax, ...childrenOf(syntax).flatMap(nodesOf)];
}

function isOptional(syntax: Syntax): syntax is SyntaxOf<'call'> {
  if (syntax.kind !== 'call' || syntax.name.text !== 'optional') return false;
  return syntax.args.length === 1 || syntax.args.length === 2;
}

/** The concept, skill or part that this very node names, if it names one. */
function nameAt(syntax: Syntax, skill: Skill): string | undefined {
  if (syntax.kind !== 'name' && syntax.kind !== 'call') return undefined;
  const name = syntax.name.text.toLowerCase();
  if (syntax.kind === 'call')
    return name === 'optional' || FUNCTION_NAMES.includes(name) ? undefined : name;
  const isParameter = skill.parameters?.some((parameter) => parameter.name === name);
  return isParameter || name === 'index' || ROW_NAMES.has(name) ? undefined : name;
}

/** What a skill rests on in one dataset, directly or through other skills. */
export interface Needs {
  /** The bound concepts that it reads. */
  concepts: Set<string>;
  /** The unbound concepts that stop it running. */
  missing: Set<string>;
  /** The unbound concepts that it runs without. */
  leftOut: Set<string>;
}

function noNeeds(): Needs {
  return { concepts: new Set(), missing: new Set(), leftOut: new Set() };
}

function addAll<Item>(target: Set<Item>, items: Iterable<Item>): void {
  for (const item of items) target.add(item);
}

function merged(parts: Needs[]): Needs {
  const whole = noNeeds();
  for (const part of parts) {
    addAll(whole.concepts, part.concepts);
    addAll(whole.missing, part.missing);
    addAll(whole.leftOut, part.leftOut);
  }
  return whole;
}

/**
 * Fits skills to what one dataset binds. Within a skill, `optional(x, otherwise)` is `x` where the
 * dataset binds all that `x` needs, and `otherwise` (by default, unknown) where it does not.
 */
export class SkillFitter {
  private readonly known = new Map<Written, Needs>();

  constructor(
    private readonly find: FindSkill,
    private readonly isBound: IsBound,
  ) {}

  needsOf(skill: Skill, written: Written = skill): Needs {
    let needs = this.known.get(written);
    if (!needs) {
      // A circle of skills ends here, and is the checker's to report.
      this.known.set(written, noNeeds());
      needs = this.needsIn(treeOf(written), skill);
      this.known.set(written, needs);
    }
    return needs;
  }

  /** The expression of a skill, or of one of its parts, with each `optional` settled. */
  syntaxOf(skill: Skill, written: Written = skill): Syntax {
    const settled = (part: unknown): unknown => {
      if (typeof part !== 'object' || part === null) return part;
      if (Array.isArray(part)) return part.map(settled);
      if (isSyntax(part) && isOptional(part)) {
        const [wanted, otherwise] = part.args as [Syntax, Syntax?];
        if (this.needsIn(wanted, skill).missing.size === 0) return settled(wanted);
        return otherwise ? settled(otherwise) : { kind: 'null', span: part.span };
      }
      return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, settled(value)]));
    };
    return settled(treeOf(written)) as Syntax;
  }

  private needsIn(syntax: Syntax, skill: Skill): Needs {
    if (isOptional(syntax)) {
      const [wanted, ...otherwise] = syntax.args.map((arg) => this.needsIn(arg, skill));
      if (wanted!.missing.size === 0) return wanted!;
      return merged([{ ...noNeeds(), leftOut: wanted!.missing }, ...otherwise]);
    }
    const name = nameAt(syntax, skill);
    const inner = childrenOf(syntax).map((child) => this.needsIn(child, skill));
    return merged(name === undefined ? inner : [this.needsOfName(name, syntax, skill), ...inner]);
  }

  private needsOfName(name: string, { kind }: Syntax, within: Skill): Needs {
    const part = kind === 'name' && partNamed(name, within);
    if (part) return this.needsOf(within, part);
    if (kind === 'name' && this.isBound(name)) return { ...noNeeds(), concepts: new Set([name]) };
    const other = name === within.name ? undefined : this.find(name);
    if (other) return this.needsOf(other);
    return { ...noNeeds(), missing: new Set([name]) };
  }
}

export function fitterFor(
  { concepts }: Pick<Mapping, 'concepts'>,
  skills: readonly Skill[],
): SkillFitter {
  const bound = new Set(concepts.map(({ name }) => name.toLowerCase()));
  return new SkillFitter(finderOf(skills), (name) => bound.has(name));
}

/** Every concept and skill that a skill's own expression names, optional or not. */
export function namesUsedBy(skill: Skill): string[] {
  const nodes = [skill, ...(skill.parts ?? [])].map(treeOf).flatMap(nodesOf);
  const names = nodes.map((node) => nameAt(node, skill));
  return [...new Set(names)]
    .filter((name) => name !== undefined)
    .filter((name) => !partNamed(name, skill));
}

/** The other skills that it names itself. */
export function skillsUsedIn(skill: Skill, find: FindSkill): Skill[] {
  return namesUsedBy(skill).flatMap((name) => (name !== skill.name && find(name)) || []);
}

/** The other skills that it rests on, directly or through others. */
export function skillsUnder(skill: Skill, find: FindSkill): Skill[] {
  const skills = new Set([skill]);
  for (const each of skills) addAll(skills, skillsUsedIn(each, find));
  return [...skills].slice(1);
}

/** Every concept that a skill could read in any dataset, directly or through other skills. */
export function conceptsUnder(skill: Skill, find: FindSkill): string[] {
  const skills = new Set([skill]);
  const concepts = new Set<string>();
  for (const each of skills) {
    for (const name of namesUsedBy(each)) {
      const other = name === each.name ? undefined : find(name);
      if (other) skills.add(other);
      else concepts.add(name);
    }
  }
  return [...concepts];
}
