import { z } from 'zod';
import { Refusal } from '@/lib/refusal';
import { withNamedAnalysis } from '@/lib/study/forms/edit';
import { checklistNamed } from '@/lib/study/kinds/checklist';
import { proposeRules } from '../checklist';
import { contextOf } from '../context';
import { request, requestOf } from './propose-tools';
import { assistantTool } from './tool';

export const proposeChecklistRules = assistantTool({
  description: 'Proposes or vetoes rules for a bedside checklist that the study already has.',
  input: z.object({ request, analysis: z.string().max(200).nullish() }),
  label: () => 'Trying rules for the checklist',
  async run(input, call) {
    const before = call.study.spec;
    const name = [input.analysis, call.message.analysis, ...Object.keys(before.analyses)].find(
      (each) => each && checklistNamed(before, each),
    );
    if (!name) throw new Refusal('The study has no checklist yet. Ask for one first.');
    const { analysis, explanation } = await proposeRules(
      await contextOf(call),
      name,
      requestOf(input.request, call),
      (round) => call.report(round === 1 ? 'Proposing rules' : 'Refining them after the checks'),
    );
    const after = withNamedAnalysis(before, name, analysis);
    return { says: explanation, change: { kind: 'analysis', name, before, after } };
  },
});
