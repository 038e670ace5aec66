import { z } from 'zod';
import { planCheckSchema } from '@/lib/plan-check/verdicts';
import { planSchema } from '@/lib/study/plan/plan';
import { checkPlan } from '../studies/check-plan';
import { listPlanVersions, PLAN_ORIGINS, savePlan } from '../studies/plan-versions';
import { defineStudyTool, studyInput } from './define';
import { moment } from './shapes';

const versionShape = z.object({ number: z.int32(), revision: z.int32() });

export const planTools = {
  listPlanVersions: defineStudyTool({
    description: 'Every version of the study’s plan, newest first.',
    effect: 'reads',
    input: studyInput,
    output: z.array(
      versionShape.extend({
        plan: planSchema,
        origin: z.string(),
        authorName: z.string(),
        updatedAt: moment,
      }),
    ),
    run: ({ studyId }) => listPlanVersions(studyId),
  }),

  checkPlan: defineStudyTool({
    description:
      'Checks the plan against the data: how many patients fit, whether the outcome can be measured, and whether there are enough events. ' +
      'It counts the study’s cohort and outcome, or until those are defined the ready-made ones nearest to the plan’s words.',
    effect: 'reads',
    input: studyInput,
    output: z.object({ checks: z.array(planCheckSchema) }),
    run: async (_, { actor, study, signal }) => ({ checks: await checkPlan(actor, study, signal) }),
  }),

  savePlan: defineStudyTool({
    description: 'Saves the plan on top of the version `base`. Earlier versions are kept.',
    effect: 'changes',
    input: studyInput.extend({
      plan: planSchema,
      origin: z.enum(PLAN_ORIGINS),
      base: versionShape,
    }),
    output: versionShape,
    run: (input, { actor }) => savePlan(actor, input.studyId, input),
  }),
};
