import type { Mapping } from '@/lib/dataset/mapping';
import { describeTest, describeValue } from '@/lib/language/english/english';
import { nounOf } from '@/lib/language/english/sets';
import { Mistake } from '@/lib/language/mistake';
import type { Term } from '@/lib/language/term';
import { unitOf } from '@/lib/language/units';
import { labelsOf } from '@/lib/language/value-labels';
import { skillsUsedBy } from '@/lib/skills/used';
import { asWords } from '@/lib/language/wording';
import { lateColumnIn } from './after-outcome';
import { checkAnalyses } from './analyses';
import { shownKindOf } from '../value-kinds';
import { mayBeHidden } from './hidden';
import type { NameReading, Problem, StudyCheck, StudyReading } from '../reading';
import {
  isOwn,
  resolveCohort,
  resolveStudy,
  type ResolvedCohort,
  type ResolvedStudy,
} from '../resolve';
import { namesUsedBy } from '../roles';
import type { StudySpec } from '../spec';

/** Finds what would stop a study from running, and reads the rest back in plain English. */
export function checkStudy(spec: StudySpec, mapping: Mapping): StudyCheck {
  const study = resolveStudy(spec, mapping);
  const skills = skillsUsedBy(spec, study);
  return {
    problems: [...study.problems, ...checkAnalyses(spec, study)],
    reading: {
      ...readCohort(study),
      names: readNames(spec, study, mapping),
      ...(skills.length > 0 && { skills }),
    },
  };
}

/** The same for the cohort alone, which is far quicker in a study of many variables. */
export function checkCohort(spec: StudySpec, mapping: Mapping): StudyCheck {
  const cohort = resolveCohort(spec, mapping);
  return { problems: cohort.problems, reading: { ...readCohort(cohort), names: {} } };
}

function readCohort({ entry, index, criteria, mapping }: ResolvedCohort) {
  return {
    entry: entry ? describeValue(entry, mapping) : null,
    noun: entry ? nounOf(entry) : { one: 'entry', many: 'entries' },
    index: index ? describeValue(index, mapping) : null,
    criteria: criteria.map((test) => (test ? describeTest(test, mapping) : null)),
  };
}

/** A skill's label, for a name that is just that skill and would not read as well by itself. */
function skillLabel(name: string, term: Term): { label?: string } {
  const skill = term.kind === 'reference' && term.definition.skill ? term.definition : undefined;
  if (skill?.name.toLowerCase() !== name.toLowerCase()) return {};
  return skill.label === asWords(skill.name) ? {} : { label: skill.label };
}

function readNames(spec: StudySpec, study: ResolvedStudy, mapping: Mapping): StudyReading['names'] {
  function read(term: Term, limited: boolean): NameReading {
    const kind = shownKindOf(term);
    const unit = kind === 'number' ? unitOf(term) : undefined;
    const isCutShort = limited && study.index !== undefined && mayBeHidden(term, study.index);
    const caveat = isCutShort ? ', as far as known at the index' : '';
    const text = describeValue(term, mapping) + caveat;
    const labels = labelsOf(term);
    return {
      text,
      kind,
      ...(unit && { unit }),
      ...(labels && { valueLabels: [...labels.byCode] }),
      ...(lateColumnIn(term, mapping, study.index) && { afterOutcome: true }),
    };
  }

  const names = new Map(
    study.definitions.map(({ name, term, origin }) => [
      name,
      { ...read(term, origin === 'variable'), ...skillLabel(name, term) },
    ]),
  );
  for (const [name, asOutcome] of Object.values(spec.analyses).flatMap(namesUsedBy)) {
    if (names.has(name)) continue;
    const term = study.lookUp(name, asOutcome);
    if (term instanceof Mistake) continue;
    const own = term.kind === 'reference' && isOwn(term) && names.get(term.definition.name);
    const label = term.kind === 'field' ? term.column.label : undefined;
    names.set(
      name,
      own || { ...read(term, !asOutcome), ...(label ? { label } : skillLabel(name, term)) },
    );
  }
  return Object.fromEntries(names);
}

function placeOf([section, name, position]: Problem['path']): string {
  if (section === 'variables') return `Variable "${name}"`;
  if (section === 'outcomes') return `Outcome "${name}"`;
  if (section === 'codeLists') return `Code list "${name}"`;
  if (section === 'skills') return `Skill "${name}"`;
  if (section === 'analyses') return `Analysis "${name}"`;
  if (name === 'criteria') return `Criterion ${Number(position) + 1}`;
  return name === undefined ? 'Study' : `Cohort ${name}`;
}

/** The place and the message in one line: `Criterion 2, at character 5: …`. */
export function describeProblem({ path, message, span }: Problem): string {
  return `${placeOf(path)}${span ? `, at character ${span.start + 1}` : ''}: ${message}`;
}

/** Names such as qSOFA and eGFR stay as they are. */
function capitalised(text: string): string {
  if (/^\p{Ll}\p{Lu}/u.test(text)) return text;
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The study as it is shown: a column that the author has not labelled takes the dataset's label. */
export function withColumnLabels(spec: StudySpec, reading: StudyReading): StudySpec {
  const ofColumns = Object.entries(reading.names).flatMap(([name, { label }]) =>
    label ? [[name, capitalised(label)] as const] : [],
  );
  const given = Object.entries(spec.labels).filter(([, label]) => label !== '');
  return { ...spec, labels: Object.fromEntries([...ofColumns, ...given]) };
}

/** The names that may be described, but may not predict. */
export function lateNames({ names }: StudyReading): string[] {
  return Object.keys(names).filter((name) => names[name]!.afterOutcome);
}

/** The first step of the attrition list. */
export function entryLabel(reading: StudyReading): string {
  return capitalised(reading.entry ?? reading.noun.many);
}

/** The author's label for the criterion at `position`, counted from 0, or else its test in words. */
export function criterionLabel(spec: StudySpec, reading: StudyReading, position: number): string {
  const given = spec.cohort.criteria[position]?.label?.trim();
  return given || capitalised(reading.criteria[position] ?? `criterion ${position + 1}`);
}
