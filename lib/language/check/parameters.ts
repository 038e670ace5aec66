import type { Mapping } from '@/lib/dataset/mapping';
import { shorten } from '@/lib/present/shorten';
import { checkExpression } from './check';
import type { Parameter, Source } from './definitions';
import { describeValue } from '../english/english';
import { expectNamed } from './expect';
import { Mistake } from '../mistake';
import { NameIndex } from '../names';
import type { Argument, Scope } from './scope';
import { partsOf } from '../step';
import type { Name } from '../syntax/syntax';
import { findPart, unnamed, type Term } from '../term';
import { termKey } from '../term-key';
import { commonType, typeName, type Type } from '../types';
import { asWords, listed } from '../wording';

// A skill that calls another twice, or passes on `p + p`, doubles the work at each level.
export const MAX_SKILL_CALLS = 2000;
export const MAX_ARGUMENT_STEPS = 300;
/** A call of a longer skill counts as several. */
const CHARACTERS_A_CALL = 1000;
const LONGEST_SETTINGS = 1000;

/** A name is one step, and a parameter is as many as its own argument. */
function limitSteps(argument: Term): void {
  const waiting = [argument];
  for (let steps = 1, term = waiting.pop(); term; steps++, term = waiting.pop()) {
    if (steps > MAX_ARGUMENT_STEPS) {
      throw new Mistake(
        `A skill’s argument may have at most ${MAX_ARGUMENT_STEPS} steps. Move part of it into a variable, or a part of the skill.`,
        argument.span,
      );
    }
    if (term.kind !== 'reference') waiting.push(...partsOf(term));
  }
}

/** Skills with particular arguments. Equal calls are one definition, and so are worked out once. */
export class SkillCalls {
  private readonly made = new Map<string, Source>();
  private calls = 0;

  constructor(private readonly mapping: Mapping) {}

  of(skill: Source, name: Name, given: Argument[]): Source {
    const parameters = skill.parameters ?? [];
    const names = parameters.map((parameter) => parameter.name);
    const byName = expectNamed(name, given, names);
    if (byName.size === 0) return skill;
    const settings = parameters.flatMap((parameter) => {
      const term = byName.get(parameter.name)?.term;
      return term ? [{ parameter, term }] : [];
    });
    for (const { term } of settings) limitSteps(term);
    const words = settings.map(({ parameter, term }) => {
      return `${parameter.label ?? asWords(parameter.name)}: ${describeValue(term, this.mapping)}`;
    });
    const call: Source = {
      ...skill,
      label: `${skill.label} (${shorten(words.join('; '), LONGEST_SETTINGS)})`,
      arguments: new Map(settings.map(({ parameter, term }) => [parameter.name, term])),
    };
    // These mean something else in each place where they are written.
    if (given.some(({ term }) => term.usesIndex || term.cursors.length > 0))
      return this.counted(call, name);
    const values = settings.map(({ parameter, term }) => [parameter.name, termKey(term)]);
    const key = JSON.stringify([skill.name, call.label, values]);
    if (!this.made.has(key)) this.made.set(key, this.counted(call, name));
    return this.made.get(key)!;
  }

  private counted(call: Source, { span }: Name): Source {
    const clauses = [call, ...(call.skill?.parts ?? [])];
    const length = clauses.reduce((sum, { expression }) => sum + expression.length, 0);
    this.calls += Math.ceil(length / CHARACTERS_A_CALL);
    if (this.calls <= MAX_SKILL_CALLS) return call;
    throw new Mistake(
      `Skills are called with more than ${MAX_SKILL_CALLS} different sets of arguments, counting their calls of each other. Simplify them.`,
      span,
    );
  }
}

function isLike(usual: Type, given: Type): boolean {
  return usual.kind === given.kind || commonType(usual, given) !== undefined;
}

function valueFor(parameter: Parameter, given: Term | undefined, scope: Scope, depth: number) {
  const { name, choices } = parameter;
  const usual = checkExpression(parameter.default, scope, depth);
  if (!given) return usual;
  const value = unnamed(given);
  const isChosen = (choice: string) => {
    const term = checkExpression(choice, scope, depth);
    return term.kind === 'literal' && value.kind === 'literal' && term.value === value.value;
  };
  if (choices && !choices.some(isChosen)) {
    throw new Mistake(`Its "${name}" must be ${listed([...choices], 'or')}.`, given.span);
  }
  if (isLike(usual.type, given.type)) return given;
  throw new Mistake(
    `Its "${name}" must be ${typeName(usual.type)}, such as ${parameter.default}, and not ${typeName(given.type)}.`,
    given.span,
  );
}

function isMovedIn(term: Term, argument: Term): boolean {
  const cleared = new Set<Term>();
  const movesIt = (part: Term) =>
    part.kind === 'at' &&
    findPart(part.value, (inner) => inner === argument, cleared) !== undefined;
  return findPart(term, movesIt) !== undefined;
}

/** Checks a definition's expression, with each parameter standing for its argument or default. */
export function checkWithParameters(
  source: Source,
  outer: Scope,
  depth: number,
  check = (scope: Scope) => checkExpression(source.expression, scope, depth),
): Term {
  const values = new NameIndex(
    (source.parameters ?? []).map((parameter) => [
      parameter.name,
      valueFor(parameter, source.arguments?.get(parameter.name), outer, depth),
    ]),
  );
  const scope: Scope = {
    ...outer,
    names: () => [...values.names(), ...outer.names()],
    find: (name, deeper) => values.get(name.text) ?? outer.find(name, deeper),
  };
  const term = check(scope);
  for (const [name, argument] of source.arguments ?? []) {
    if (argument.usesIndex && isMovedIn(term, argument)) {
      throw new Mistake(
        `It moves the index, so its "${name}" cannot be measured from the index. Use a fixed value or a time of the entry.`,
        argument.span,
      );
    }
  }
  return term;
}
