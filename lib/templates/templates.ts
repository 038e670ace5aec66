import { isFlat, type Mapping } from '../dataset/mapping';
import { ATTRIBUTES, CONDITIONS, ENCOUNTERS } from '../dataset/presets/standard-concepts';
import type { DatasetProfile } from '../dataset/profile';
import { asWords, listed } from '../language/wording';
import { formatList, midSentence } from '../present/format';
import { Refusal } from '../refusal';
import { checkStudy, describeProblem } from '../study/check/check';
import type { Plan } from '../study/plan/plan';
import { draftPlanSections, startPlan, withoutPrediction } from '../study/plan/template';
import { labelOf, studySpecSchema, type StudySpec } from '../study/spec';
import { TRIAL_FEASIBILITY } from './feasibility';
import { NEW_USERS, newUsersOutline, type Choices } from './new-users';
import { ICU_READMISSION, POSTOPERATIVE_KIDNEY_INJURY, PREDIABETES } from './predictions';
import { binds, type Outline } from './template';

export const TEMPLATES = {
  icuReadmission: ICU_READMISSION,
  kidneyInjury: POSTOPERATIVE_KIDNEY_INJURY,
  prediabetes: PREDIABETES,
  newUsers: NEW_USERS,
  feasibility: TRIAL_FEASIBILITY,
};
export type TemplateId = keyof typeof TEMPLATES;
export const TEMPLATE_IDS = Object.keys(TEMPLATES) as [TemplateId, ...TemplateId[]];

const CONCEPT_WORDS: Record<string, string> = { ...ATTRIBUTES, ...CONDITIONS, ...ENCOUNTERS };

/** What a dataset would need for a template to run on it, in words. Empty if it has everything. */
export function lacksFor(id: TemplateId, mapping: Mapping): string[] {
  if (id === 'newUsers') {
    const hasEvents = mapping.tables.some(({ roles }) => roles.person && roles.time && roles.code);
    const hasDrugs = mapping.concepts.some(({ kind }) => kind === 'drug');
    return hasDrugs || (hasEvents && !isFlat(mapping.layout)) ? [] : ['dated drug records'];
  }
  const wordsFor = (name: string) => CONCEPT_WORDS[name] ?? asWords(name);
  return TEMPLATES[id].needs
    .filter((choices) => !choices.some((name) => binds(mapping, name)))
    .map((choices) => listed(choices.map(wordsFor), 'or'));
}

function specOf({ criteria, variables, outcome, groupedBy, ...outline }: Outline): StudySpec {
  const outcomes = outcome ? [outcome] : [];
  const { endings = [], exposure } = outline;
  const exposures = exposure ? [exposure] : [];
  const all = [...variables, ...outcomes];
  const written = (parts: typeof all) => parts.map(({ name, expression }) => [name, expression]);
  const predictors = variables.map(({ name }) => name);
  const by = groupedBy ?? outcome?.name;
  const described = all.map(({ name }) => name).filter((name) => name !== groupedBy);
  return studySpecSchema.parse({
    title: outline.title,
    cohort: { ...outline.cohort, criteria: criteria.map(({ optional, ...rest }) => rest) },
    variables: Object.fromEntries(written([...variables, ...exposures])),
    outcomes: Object.fromEntries(written([...outcomes, ...endings])),
    ...(outline.codeLists && { codeLists: outline.codeLists }),
    labels: Object.fromEntries(
      [...all, ...exposures, ...endings].map(({ name, label }) => [name, label]),
    ),
    analyses: {
      table1: { kind: 'describe', variables: described, ...(by && { by }) },
      ...(outcome && !groupedBy && { model: { kind: 'prediction', outcome: by, predictors } }),
      ...outline.analyses?.(predictors.filter((name) => name !== groupedBy)),
    },
  });
}

/** Without the variables and optional criteria that the dataset cannot answer. */
function fitted(outline: Outline, mapping: Mapping): StudySpec {
  const { problems } = checkStudy(specOf(outline), mapping);
  const isFaulty = (...path: (string | number)[]) =>
    problems.some((problem) => path.every((step, place) => problem.path[place] === step));
  const spec = specOf({
    ...outline,
    criteria: outline.criteria.filter(
      ({ optional }, position) => !optional || !isFaulty('cohort', 'criteria', position),
    ),
    variables: outline.variables.filter(
      ({ name }) => name === outline.groupedBy || !isFaulty('variables', name),
    ),
  });
  const [problem] = checkStudy(spec, mapping).problems;
  if (!problem) return spec;
  throw new Refusal(`This template does not fit the dataset. ${describeProblem(problem)}`);
}

function planOf(outline: Outline, spec: StudySpec, dataset: DatasetProfile): Plan {
  const blank = startPlan(outline.topic);
  const isPrediction = spec.analyses.model !== undefined;
  const labels = Object.keys(spec.variables)
    .filter((name) => name !== outline.groupedBy && name !== outline.exposure?.name)
    .map((name) => labelOf(spec, name).replace(/ \(.*\)$/, ''));
  const variables = formatList(labels.map((label, place) => (place ? midSentence(label) : label)));
  const answers: Record<string, string | undefined> = {
    ...outline.answers,
    ...(isPrediction && { predictors: variables }),
  };
  const questions = blank.questions.map((each) => ({ ...each, answer: answers[each.id] ?? '' }));
  const plan = { ...blank, title: outline.title, questions };
  const drafted = draftPlanSections(plan, dataset);
  const described = labels.length > 0 ? `Patients are described by ${midSentence(variables)}.` : '';
  const sections = {
    ...drafted,
    ...outline.sections,
    predictors: isPrediction ? drafted.predictors : described,
    limitations: `${outline.sections.limitations} ${isPrediction ? drafted.limitations : withoutPrediction(drafted.limitations)}`,
  };
  return { ...plan, sections };
}

function outlineOf(id: TemplateId, mapping: Mapping, choices?: Choices): Outline {
  if (id !== 'newUsers') return TEMPLATES[id].outline(mapping);
  if (!choices) throw new Refusal('Choose the two drugs and the outcome.');
  return newUsersOutline(mapping, choices);
}

/** A template's study file and plan for one dataset. It reads the mapping, and never a row. */
export function studyFromTemplate(
  id: TemplateId,
  { mapping, profile }: { mapping: Mapping; profile: DatasetProfile },
  choices?: Choices,
): { spec: StudySpec; plan: Plan } {
  const lacks = lacksFor(id, mapping);
  if (lacks.length > 0) {
    throw new Refusal(
      `This template needs what the dataset’s mapping lacks: ${formatList(lacks)}. Choose another dataset, or ask an admin.`,
    );
  }
  const outline = outlineOf(id, mapping, choices);
  const spec = fitted(outline, mapping);
  return { spec, plan: planOf(outline, spec, profile) };
}
