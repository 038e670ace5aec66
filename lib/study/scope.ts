import {
  auditsIn,
  definitionOf,
  ownExpressions,
  questionOf,
  substanceOf,
} from '../audit/definition';
import { copiesNamedIn, copyNamed, formulaOf } from '../skills/local';
import { skillsAt, versionsOf } from '../skills/registry';
import type { Skill } from '../skills/types';
import { checkpointMinutes, scheduleInWords } from '../surveillance/schedule';
import { namesIn as namesInExpression } from './forms/comparison';
import { namesIn, outcomesIn, secondDatasetOf } from './roles';
import { expressionOf, labelOf, type Analysis, type StudySpec } from './spec';

const KIND_NAMES: Record<Analysis['kind'], string> = {
  describe: 'a descriptive table',
  prediction: 'a prediction model',
  checklist: 'a checklist score',
  association: 'a regression',
  effect: 'an estimate of an effect',
  survival: 'a survival analysis',
  incidence: 'an incidence rate',
  audit: 'an audit',
  accuracy: 'a study of diagnostic accuracy',
  surveillance: 'surveillance',
};

/** Why an approval of `approved` does not cover `current`, in sentences. Empty when it does. */
export function changesBeyondApproval(approved: StudySpec, current: StudySpec): string[] {
  const changes = [
    ...cohortChanges(approved, current),
    ...codeListChanges(approved, current),
    ...skillChanges(approved, current),
    ...copyChanges(approved, current),
    ...definitionChanges(approved, current, 'variables'),
    ...definitionChanges(approved, current, 'outcomes'),
    ...analysisChanges(approved, current),
    ...cutPointChanges(approved, current),
    ...auditChanges(approved, current),
  ];
  return [...new Set(changes)];
}

/** The analyses that the protocol did not specify, under whatever name. */
export function addedLater(approved: StudySpec, current: StudySpec): string[] {
  const specified = new Set(Object.values(approved.analyses).map(signatureOf));
  return Object.entries(current.analyses)
    .filter(([, analysis]) => !specified.has(signatureOf(analysis)))
    .map(([name]) => name);
}

/** The names that a study treats as outcomes, in lower case. */
export function outcomeNames(spec: StudySpec): Set<string> {
  const analysed = Object.values(spec.analyses).flatMap(outcomesIn);
  return new Set([...Object.keys(spec.outcomes), ...analysed].map(fold));
}

function fold(name: string): string {
  return name.toLowerCase();
}

/** The same for analyses that differ only in the order of their fields, or of their lists. */
function signatureOf(analysis: Analysis): string {
  // Subgroups divide the effect of the first term.
  const first = analysis.kind === 'association' && analysis.subgroups ? analysis.terms[0] : '';
  const text = JSON.stringify([first, analysis], (key, value: unknown) => {
    if (key === '' || typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => fold(JSON.stringify(item))).sort();
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => a.localeCompare(b)));
  });
  return fold(text);
}

function sameExpression(a = '', b = ''): boolean {
  return a.trim() === b.trim();
}

function cohortChanges(approved: StudySpec, current: StudySpec): string[] {
  const criteriaOf = (spec: StudySpec) =>
    JSON.stringify(
      spec.cohort.criteria.map((criterion) => [
        'include' in criterion,
        expressionOf(criterion).trim(),
      ]),
    );

  const changes: string[] = [];
  if (!sameExpression(approved.cohort.entry, current.cohort.entry)) {
    changes.push('What counts as an entry to the cohort has changed.');
  }
  if (!sameExpression(approved.cohort.index, current.cohort.index)) {
    changes.push('The index time has changed.');
  }
  if (criteriaOf(approved) !== criteriaOf(current)) {
    changes.push('The inclusion and exclusion criteria, or their order, have changed.');
  }
  if ((approved.cohort.keep ?? 'all') !== (current.cohort.keep ?? 'all')) {
    changes.push('Which of a patient’s entries are kept has changed.');
  }
  if (approved.seed !== current.seed) {
    changes.push('The seed, which decides who is in the test set, has changed.');
  }
  return changes;
}

/** A list that comes or goes matters too: its name may otherwise mean a concept. */
function codeListChanges(approved: StudySpec, current: StudySpec): string[] {
  const [before, now] = [approved, current].map((spec) => {
    const lists = Object.entries(spec.codeLists ?? {});
    return new Map(lists.map(([name, { codes }]) => [name, JSON.stringify(codes.toSorted())]));
  }) as [Map<string, string>, Map<string, string>];
  return [...before.keys(), ...now.keys()]
    .filter((name) => before.get(name) !== now.get(name) && mentions(current, name))
    .map((name) => `The code list “${name}” has changed.`);
}

/** A skill with no pin runs at its latest, so dropping an older pin is a change too. */
function skillChanges(approved: StudySpec, current: StudySpec): string[] {
  const [before, now] = [approved, current].map(({ skills }) => skillsAt(skills)) as [
    Skill[],
    Skill[],
  ];
  return before
    .filter((skill) => !now.includes(skill))
    .map(({ name }) => `The skill “${name}” is at another version.`);
}

/** A copy goes by what it computes, since a study file can say any version. */
function copyChanges({ localSkills: before }: StudySpec, current: StudySpec): string[] {
  const { localSkills: now, cohort, variables, outcomes, analyses } = current;
  const named = copiesNamedIn([cohort, variables, outcomes, analyses], { ...before, ...now });
  // A dataset's concept or a saved audit can name a skill too, where the study's text does not.
  const hiding = Object.keys(before ?? {}).filter((name) => versionsOf(name).length > 0);
  return [...Object.keys({ ...named, ...now }), ...hiding]
    .filter((name) => formulaOf(copyNamed(before, name)) !== formulaOf(copyNamed(now, name)))
    .map((name) => `The skill “${name}” is new, or is defined differently.`);
}

function definitionChanges(
  approved: StudySpec,
  current: StudySpec,
  section: 'variables' | 'outcomes',
): string[] {
  const noun = section === 'variables' ? 'variable' : 'outcome';
  const byFoldedName = (spec: StudySpec) =>
    new Map(Object.entries(spec[section]).map(([name, expression]) => [fold(name), expression]));
  const before = byFoldedName(approved);
  const now = byFoldedName(current);

  const changes: string[] = [];
  for (const [name, expression] of Object.entries(current[section])) {
    const subject = `The ${noun} “${labelOf(current, name)}”`;
    if (!before.has(fold(name))) changes.push(`${subject} is new.`);
    else if (!sameExpression(before.get(fold(name)), expression)) {
      changes.push(`${subject} is defined differently.`);
    }
  }
  // Without its definition a name falls through to a column or skill, and means something else.
  for (const name of Object.keys(approved[section])) {
    if (!now.has(fold(name)) && mentions(current, name)) {
      changes.push(`The ${noun} “${labelOf(approved, name)}” was removed, but is still used.`);
    }
  }
  return changes;
}

function mentions(spec: StudySpec, name: string): boolean {
  // An expression doubles a name's backticks, and names match once both are in lower case.
  const escaped = fold(name).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const spellings = `${escaped}|${escaped.replaceAll('`', '``')}`;
  const word = new RegExp(`(?<![\\p{L}\\p{N}_])(?:${spellings})(?![\\p{L}\\p{N}_])`, 'iu');
  return [
    spec.cohort.entry ?? '',
    spec.cohort.index ?? '',
    ...spec.cohort.criteria.map(expressionOf),
    ...Object.values(spec.variables),
    ...Object.values(spec.outcomes),
    ...auditsIn(spec).flatMap(([, audit]) => ownExpressions(audit)),
    ...Object.values(spec.analyses).flatMap(namesIn),
  ].some((text) => word.test(fold(text)));
}

/** Figures at two close cut-points would differ by the few patients between them. */
export function cutPointsOf(analysis: Analysis): [name: string, value: number][] {
  if (analysis.kind === 'survival') return (analysis.at ?? []).map((at) => [analysis.time, at]);
  if (analysis.kind === 'accuracy' && analysis.cutOff !== undefined)
    return [[analysis.test, analysis.cutOff]];
  if (analysis.kind !== 'effect' || !analysis.time || !analysis.horizon) return [];
  return [[analysis.time, analysis.horizon]];
}

function cutPointChanges(approved: StudySpec, current: StudySpec): string[] {
  const [before, now] = [approved, current].map(({ analyses }) =>
    Object.values(analyses).flatMap(cutPointsOf),
  );
  return now!
    .filter(
      ([name, value]) => !before!.some((each) => fold(each[0]) === fold(name) && each[1] === value),
    )
    .map(
      ([name, value]) =>
        `Cutting “${labelOf(current, name)}” at ${value} is not in the approved protocol.`,
    );
}

/** An audit holds expressions of its own, and decides what case review shows. */
function auditChanges(approved: StudySpec, current: StudySpec): string[] {
  const before = auditsIn(approved).map(([, audit]) => audit);
  const { variables, outcomes, codeLists } = current;
  const ownNames = new Set(Object.keys({ ...variables, ...outcomes, ...codeLists }).map(fold));
  return auditsIn(current).flatMap(([, audit]) => {
    // The same words mean the study's own names in its own audit, and never in a ready-made one.
    const readsAlike = (other: typeof audit) =>
      !other.audit === !audit.audit ||
      !ownExpressions({ kind: 'audit', ...definitionOf(audit) })
        .flatMap(namesInExpression)
        .some((name) => ownNames.has(fold(name)));
    const same = before.filter(
      (each) => substanceOf(each) === substanceOf(audit) && readsAlike(each),
    );
    const subject = `The audit “${questionOf(audit)}”`;
    if (same.length === 0) return `${subject} is new, or is defined differently.`;
    const isCovered = !audit.trend || same.some(({ trend }) => trend === audit.trend);
    return isCovered ? [] : `${subject} was not approved with a trend by ${audit.trend}.`;
  });
}

function analysisChanges(approved: StudySpec, current: StudySpec): string[] {
  const definedIn = (spec: StudySpec) => Object.keys({ ...spec.variables, ...spec.outcomes });
  const analyses = Object.values(approved.analyses);
  const kinds = new Set(analyses.map((analysis) => analysis.kind));
  const validations = new Set(analyses.map((each) => JSON.stringify(secondDatasetOf(each))));
  const checkpoints = analyses.flatMap((each) =>
    each.kind === 'surveillance' ? checkpointMinutes(each) : [],
  );
  const outcomes = outcomeNames(approved);
  const names = new Set([...definedIn(approved), ...analyses.flatMap(namesIn)].map(fold));
  // A new definition has a sentence of its own already.
  const newlyDefined = new Set(
    definedIn(current)
      .map(fold)
      .filter((name) => !names.has(name)),
  );

  const changes: string[] = [];
  for (const analysis of Object.values(current.analyses)) {
    if (!kinds.has(analysis.kind)) {
      changes.push(`The approved protocol does not include ${KIND_NAMES[analysis.kind]}.`);
    }
    for (const name of namesIn(analysis)) {
      if (names.has(fold(name)) || newlyDefined.has(fold(name))) continue;
      changes.push(`“${labelOf(current, name)}” is not in the approved protocol.`);
    }
    // Counts on many shifted grids would average their noise away.
    if (analysis.kind === 'surveillance' && kinds.has(analysis.kind)) {
      const isApproved = (minute: number) => checkpoints.includes(minute);
      if (!checkpointMinutes(analysis).every(isApproved)) {
        changes.push(`Checkpoints ${scheduleInWords(analysis)} are not in the approved protocol.`);
      }
    }
    // A model scored on rows of the clinician's own defining would tell more of it than was approved.
    const second = secondDatasetOf(analysis);
    if (second && !validations.has(JSON.stringify(second))) {
      changes.push(
        `Validation on “${second.dataset}” is not in the approved protocol, or is defined differently.`,
      );
    }
    // An outcome sees the whole record, where any other role sees only what was known at the index.
    for (const name of outcomesIn(analysis)) {
      if (!names.has(fold(name)) || outcomes.has(fold(name))) continue;
      changes.push(`“${labelOf(current, name)}” was not approved as an outcome.`);
    }
  }
  return changes;
}
