import { z } from 'zod';

export const setUpStepSchema = z.object({
  title: z.string(),
  hint: z.string(),
  href: z.string(),
  state: z.enum(['done', 'todo', 'optional']),
});

export type SetUpStep = z.output<typeof setUpStepSchema>;

export interface SetUpFacts {
  hasDataset: boolean;
  hasProtectedDataset: boolean;
  hasClinician: boolean;
  hasGrant: boolean;
  hasReviewer: boolean;
  hasModel: boolean;
  hasTemplate: boolean;
}

/** Empty once a study can be taken to its report, however many optional steps are left. */
export function setUpSteps(facts: SetUpFacts): SetUpStep[] {
  const state = (isDone: boolean, isNeeded = true): SetUpStep['state'] => {
    if (isDone) return 'done';
    return isNeeded ? 'todo' : 'optional';
  };
  const steps = [
    {
      title: 'Import a dataset',
      hint: 'Bring a spreadsheet or a hospital’s extract, or try synthetic patients.',
      href: '/admin/datasets',
      state: state(facts.hasDataset),
    },
    {
      title: 'Add a clinician',
      hint: 'Invite a colleague, or give yourself the role.',
      href: '/admin/people',
      state: state(facts.hasClinician),
    },
    {
      title: 'Grant a dataset',
      hint: 'Open it, and say who may study it.',
      href: '/admin/datasets',
      state: state(facts.hasGrant),
    },
    {
      title: 'Add a reviewer',
      hint: 'A study of a protected dataset runs only once it is approved.',
      href: '/admin/people',
      state: state(facts.hasReviewer, facts.hasProtectedDataset),
    },
    {
      title: 'Connect a language model',
      hint: 'It drafts and explains. Every step also works without one.',
      href: '/admin/models',
      state: state(facts.hasModel, false),
    },
    {
      title: 'Word the protocol for your board',
      hint: 'Its letterhead, sections and law.',
      href: '/admin/template',
      state: state(facts.hasTemplate, false),
    },
  ];
  return steps.some((step) => step.state === 'todo') ? steps : [];
}
