import { z } from 'zod';
import { strategyOf } from '../../literature/strategy';
import { contextOf } from '../context';
import { proposeStrategy } from '../literature/literature';
import { request, requestOf } from './propose-tools';
import { assistantTool } from './tool';

/** It only words the search. Nothing goes to PubMed until a person presses Search. */
export const proposeSearch = assistantTool({
  description: 'Proposes keywords for the literature search, or a change to them.',
  input: z.object({ request }),
  label: () => 'Choosing keywords',
  async run(input, call) {
    const before = await strategyOf(call.study);
    const asked = requestOf(input.request, call);
    const { strategy: after, reason } = await proposeStrategy(await contextOf(call), before, asked);
    return { says: reason, change: { kind: 'search', before, after } };
  },
});
