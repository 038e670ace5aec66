import { z } from 'zod';
import { emptyColumns, evidenceEditSchema } from '@/lib/literature/evidence';
import { gapSchema } from '@/lib/literature/gap';
import { nameOfId, paperIdSchema } from '@/lib/literature/paper';
import { Refusal } from '@/lib/refusal';
import { keptReferences } from '../../literature/references';
import { defineStudyTool, studyInput } from '../../tools/define';
import { contextOf } from '../context';
import { proposeEvidence } from './evidence';
import { proposeGap } from './gap';

const requestInput = studyInput.extend({ request: z.string().trim().max(2000).optional() });

/** Each asks the language model for a proposal. They add to the ledger, and change nothing else. */
export const literatureProposalTools = {
  proposeEvidence: defineStudyTool({
    description:
      'Proposes a kept paper’s empty cells of the evidence table, each with a checked quotation.',
    effect: 'changes',
    input: studyInput.extend({ paperId: paperIdSchema }),
    output: z.object({ edits: z.array(evidenceEditSchema) }),
    async run({ studyId, paperId }, call) {
      const kept = (await keptReferences(studyId)).find(({ paper }) => paper.id === paperId);
      if (!kept)
        throw new Refusal(`${nameOfId(paperId)} is not among the papers kept. Keep it first.`);
      const columns = emptyColumns(kept.evidence);
      return { edits: await proposeEvidence(await contextOf(call), kept.paper, columns) };
    },
  }),

  proposeGap: defineStudyTool({
    description:
      'Proposes a summary of the gap, each claim with a checked quotation from a kept paper.',
    effect: 'changes',
    input: requestInput,
    output: z.object({ gap: gapSchema }),
    run: async ({ request }, call) => proposeGap(await contextOf(call), request),
  }),
};
