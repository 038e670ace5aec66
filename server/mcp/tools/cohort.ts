import { z } from 'zod';
import type { Mapping } from '@/lib/dataset/mapping';
import { Refusal } from '@/lib/refusal';
import { parseOrRefuse } from '@/lib/schema-faults';
import { checkStudy } from '@/lib/study/check/check';
import { studySpecSchema, type StudySpec } from '@/lib/study/spec';
import { quoteProblem } from '../../agents/study-problems';
import { mcpTool, studyId } from '../define';
import { changedMeanwhile } from './studies';

const MOST_PROBLEMS = 15;

/** The spec read back in English, unless it has faults, which are then all given at once. */
function readOrRefuse(spec: StudySpec, mapping: Mapping) {
  const { problems, reading } = checkStudy(spec, mapping);
  if (problems.length > 0) {
    const listed = problems.slice(0, MOST_PROBLEMS).map((each) => `- ${quoteProblem(spec, each)}`);
    const advice =
      'Nothing was saved. read_guide has the language, and describe_dataset the names.';
    throw new Refusal(['Correct the spec.', ...listed, advice].join('\n'));
  }
  const { entry, index, criteria, names } = reading;
  const texts = Object.entries(names).map(([name, { text, kind }]) => [name, `${text} (${kind})`]);
  return { entry, index, criteria, names: Object.fromEntries(texts) };
}

export const cohortTools = {
  save_spec: mcpTool({
    title: 'Save the spec',
    description:
      'Checks and saves the study’s title, cohort, variables, outcomes and analyses. It replaces the whole spec, so send back whatever is to stay. A spec with faults is not saved, and each is explained. Returns the spec in plain English: check that it says what the clinician meant. After approval, a changed definition needs approval again.',
    effect: 'replaces',
    input: {
      studyId,
      specRevision: z.int().describe('From get_study, or from the last save_spec.'),
      spec: studySpecSchema.describe('The whole spec. See read_guide.'),
    },
    async run({ studyId, specRevision, spec }, { call }) {
      const { mapping, revision } = await call('getStudy', { studyId });
      if (specRevision !== revision) throw changedMeanwhile('spec');
      const readsAs = readOrRefuse(spec, mapping);
      const saved = await call('saveSpec', { studyId, spec, revision });
      const { review } = await call('getStudy', { studyId });
      return {
        specRevision: saved.revision,
        readsAs,
        mayRun: review.unlocked,
        changesBeyondApproval: review.changes,
      };
    },
  }),

  preview_cohort: mcpTool({
    title: 'Count the cohort',
    description:
      'Counts the entries left after each criterion, computes the `describe` analyses, and warns of design faults such as immortal time. It needs no approval, but without one the figures are approximate, outcomes are not compared between groups, and each different query counts against a daily limit. To count events, list the outcome in a `describe` analysis.',
    effect: 'reads',
    input: {
      studyId,
      spec: z
        .looseObject({})
        .optional()
        .describe('A spec to try without saving it, as for save_spec. By default, the saved one.'),
    },
    async run({ studyId, spec: given }, { call }) {
      const study = await call('getStudy', { studyId });
      const spec = given ? parseOrRefuse(studySpecSchema, given, 'the spec') : study.spec;
      const readsAs = readOrRefuse(spec, study.mapping);
      const { results } = await call('previewCohort', { studyId, spec });
      const { told, counted } = await call('checkDesign', { studyId, spec });
      const { precision, cohort, analyses, warnings } = results;
      const design = [...told, ...counted].map(({ message }) => message);
      return {
        precision,
        cohort,
        analyses,
        warnings: [...new Set([...warnings, ...design])],
        ...(given && { readsAs }),
      };
    },
  }),
};
