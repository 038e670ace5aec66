// How a study comes by its copies of published skills, and how they are kept in step with it.
import type { Mapping } from '../dataset/mapping';
import { checkStudy } from '../study/check/check';
import { expressionOf, type StudySpec } from '../study/spec';
import { copiesNamedIn, copyNamed, type LocalSkills } from './local';

function holding(spec: StudySpec, copies: LocalSkills): StudySpec {
  const { localSkills, ...rest } = spec;
  return Object.keys(copies).length > 0 ? { ...rest, localSkills: copies } : rest;
}

function copiesNamedBy({ cohort, variables, outcomes, analyses }: StudySpec, among: LocalSkills) {
  const tests = cohort.criteria.map(expressionOf);
  return copiesNamedIn([cohort.entry, cohort.index, tests, variables, outcomes, analyses], among);
}

function withoutUnnamed(spec: StudySpec): StudySpec {
  const held = spec.localSkills ?? {};
  const named = copiesNamedBy(spec, held);
  return Object.keys(named).length === Object.keys(held).length ? spec : holding(spec, named);
}

/** Names that mean something else in the study, whatever is published. */
function takenNames(spec: StudySpec, { tables, concepts }: Mapping): Set<string> {
  const ofDataset = [...tables, ...tables.flatMap(({ columns }) => columns), ...concepts];
  const own = Object.keys({ ...spec.variables, ...spec.outcomes, ...spec.codeLists });
  return new Set([...own, ...ofDataset.map(({ name }) => name)].map((name) => name.toLowerCase()));
}

/**
 * The study with a copy of each published skill that it needs, and of none that it has stopped
 * naming. A copy that it holds is never replaced, and a sound study gains nothing, so publishing
 * cannot change what a study means.
 */
export function withCopies(given: StudySpec, mapping: Mapping, published: LocalSkills): StudySpec {
  const spec = withoutUnnamed(given);
  const held = spec.localSkills ?? {};
  const named = copiesNamedBy(spec, { ...published, ...held });
  if (Object.keys(named).length === Object.keys(held).length) return spec;
  if (checkStudy(spec, mapping).problems.length === 0) return spec;

  const { reading } = checkStudy(holding(spec, named), mapping);
  const used = new Set(reading.skills?.map(({ name }) => name));
  const taken = takenNames(spec, mapping);
  const needed = Object.keys(named).filter((name) => used.has(name) || !taken.has(name));
  return withoutUnnamed(holding(spec, { ...held, ...copiesNamedIn(needed, named) }));
}

/** Moves each copy to the version that is published here, where that is later. */
export function withLatestCopies(spec: StudySpec, published: LocalSkills): StudySpec {
  const moved = Object.entries(spec.localSkills ?? {}).map(([name, copy]) => {
    const latest = copyNamed(published, name);
    return [name, latest && latest.version > copy.version ? latest : copy] as const;
  });
  const named = copiesNamedIn(Object.keys(spec.localSkills ?? {}), {
    ...published,
    ...Object.fromEntries(moved),
  });
  return withoutUnnamed(holding(spec, named));
}
