// What a model's edit must pass, and what the clinician is told of it in Wardlab's own words.
import type { Mapping } from '@/lib/dataset/mapping';
import { formatList } from '@/lib/present/format';
import { checkStudy } from '@/lib/study/check/check';
import { spellingIn, type CohortEdit } from '@/lib/study/cohort-edit';
import { modelOf, outcomesOf, tableOf, variablesOf } from '@/lib/study/forms/edit';
import type { Problem } from '@/lib/study/reading';
import { expressionOf, labelOf, type StudySpec } from '@/lib/study/spec';
import { partsOfStudy, type StudyPart } from './prompt';
import { quoteProblem } from '../study-problems';

/** The same fault in the same text, wherever a criterion has moved to. */
function identityOf(spec: StudySpec, { path, message }: Problem): string {
  const [section, name, position] = path;
  if (section === 'variables' || section === 'outcomes') {
    return JSON.stringify([name, spec[section][String(name)], message]);
  }
  const criterion = name === 'criteria' ? spec.cohort.criteria[Number(position)] : undefined;
  return JSON.stringify([criterion ? expressionOf(criterion) : path, message]);
}

/**
 * `faults` are for the model to mend. Work that the clinician had left unfinished is not among
 * them, and nor are analyses, which the model is not shown: those are kept, with a `notes` entry.
 */
export function newProblems(before: StudySpec, spec: StudySpec, mapping: Mapping) {
  const known = new Set(checkStudy(before, mapping).problems.map((p) => identityOf(before, p)));
  const earlierNames = [...variablesOf(before), ...outcomesOf(before)];
  const written = [...variablesOf(spec), ...outcomesOf(spec)].filter(
    (name) =>
      !earlierNames.includes(name) ||
      spec.variables[name] !== before.variables[name] ||
      spec.outcomes[name] !== before.outcomes[name],
  );

  const faults: string[] = [];
  const notes: string[] = [];
  for (const problem of checkStudy(spec, mapping).problems) {
    const [section, name] = problem.path;
    const isFooting = section === 'cohort' && name !== 'criteria';
    if (!isFooting && known.has(identityOf(spec, problem))) continue;
    const analysis = section === 'analyses' ? spec.analyses[String(name)] : undefined;
    const isStandard = analysis === tableOf(spec) || analysis === modelOf(spec);
    const isOfWritten = written.some((each) => problem.message.includes(`"${each}"`));
    if (!analysis || (isStandard && isOfWritten)) faults.push(quoteProblem(spec, problem));
    else notes.push(`The analysis “${name}” will need attention: ${problem.message}`);
  }
  return { faults, notes };
}

/** The parts of the study that the edit would write over, though the model has not been shown them. */
export function unseenParts(spec: StudySpec, edit: CohortEdit, seen: StudyPart[]): StudyPart[] {
  const defined = [...(edit.variables ?? []), ...(edit.outcomes ?? [])];
  const keys = [
    ...(edit.criteria ?? []).map(({ replaces }) => replaces),
    ...defined.map(({ name }) => spellingIn(spec, name)),
  ];
  return partsOfStudy(spec).filter(
    ({ key }) => keys.includes(key) && !seen.some((part) => part.key === key),
  );
}

/** Whatever the model's own explanation leaves out, nothing goes unmentioned. */
export function removalsNote(before: StudySpec, spec: StudySpec, edit: CohortEdit): string[] {
  const kept = [...variablesOf(spec), ...outcomesOf(spec)];
  const replaced = (edit.criteria ?? []).map(({ replaces }) => replaces);
  const removed = [
    ...(edit.removeCriteria ?? [])
      .filter((number) => !replaced.includes(number))
      .map((number) => before.cohort.criteria[number - 1]!)
      .map((criterion) => `the criterion “${criterion.label ?? expressionOf(criterion)}”`),
    ...[...variablesOf(before), ...outcomesOf(before)]
      .filter((name) => !kept.includes(name))
      .map((name) => `“${labelOf(before, name)}”`),
    ...Object.keys(before.analyses)
      .filter((name) => !Object.hasOwn(spec.analyses, name))
      .map((name) => `the analysis “${name}”`),
  ];
  return removed.length > 0 ? [`This removes ${formatList(removed)}.`] : [];
}
