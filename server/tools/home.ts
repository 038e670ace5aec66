import { z } from 'zod';
import { homeItemSchema } from '@/lib/home/item';
import { setUpStepSchema } from '@/lib/home/set-up';
import { homeOf } from '../home/home';
import { defineTool } from './define';
import { listedStudy, moment, nothing } from './shapes';

export const homeTools = {
  getHome: defineTool({
    description:
      'What needs you in each of your roles, your recent studies, and set-up left to do.',
    effect: 'reads',
    permission: 'signedIn',
    input: nothing,
    output: z.object({
      items: z.array(homeItemSchema.extend({ at: moment })),
      studies: z.array(listedStudy),
      setUp: z.array(setUpStepSchema),
    }),
    run: (_, { actor }) => homeOf(actor),
  }),
};
