// A side question is defined by the Questions page's agent and counted by the gate. It is not kept.
import { z } from 'zod';
import { answerWords } from '@/lib/questions/question';
import { checkStudy } from '@/lib/study/check/check';
import { studyInWords } from '@/lib/study/in-words';
import { tools } from '../../tools/registry';
import { contextOf } from '../context';
import { proposeDefinition } from '../question';
import { request, requestOf } from './propose-tools';
import { reading } from './read-tools';
import { assistantTool } from './tool';

export const countQuestion = assistantTool({
  description: 'Answers a "how many" or "how much" question about patients, outside the cohort.',
  input: z.object({ question: request }),
  label: () => 'Counting the answer',
  async run({ question }, call) {
    const { study, citations } = call;
    const asked = requestOf(question, call);
    const { spec, explanation } = await proposeDefinition(await contextOf(call), asked);
    if (!spec) return { says: explanation };

    const { reading: read } = checkStudy(spec, study.mapping);
    const definition = studyInWords(spec, read).map(({ heading, text }) => `${heading}: ${text}`);
    for (const line of definition) call.report(line);
    const { results } = await tools.previewCohort.invoke({ studyId: study.id, spec }, call);
    const { headline, notes } = answerWords(results, read);
    const answer = citations.offer({
      path: 'answer',
      label: definition.join('. '),
      text: headline,
    });
    const lines = [`Answer: ${answer}`, ...notes, 'Say what was counted:', ...definition];
    return reading('answer', lines, call);
  },
});
