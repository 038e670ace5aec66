import { z } from 'zod';

const sentences = z.array(z.string());

/** What saving a mapping would do, or did. Studies are named by their titles. */
export const impactSchema = z.object({
  changes: sentences,
  /** Why it cannot be saved. */
  problems: sentences,
  /** The changes for which the admin must give a reason. */
  needsReason: sentences,
  warnings: sentences,
  endedApprovals: sentences,
  /** Protocols that are with a reviewer, and would have to be sent again. */
  outdatedProtocols: sentences,
  brokenStudies: z.array(z.object({ title: z.string(), problem: z.string() })),
  staleResults: sentences,
});

export type Impact = z.output<typeof impactSchema>;
