import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { listFacts } from '@/lib/documents/facts';
import { Refusal } from '@/lib/refusal';
import { checkStudy } from '@/lib/study/check/check';
import { isWithheld } from '@/lib/study/results';
import { mcpTool, studyId } from '../define';
import type { Output } from '../offered';

const POLL_MS = 250;
/** Clients commonly give up on a call after a minute. */
const MOST_SECONDS = 50;
const MOST_FACTS = 120;

const WAIT = 'Call wait_for_run.';
const NEXT = {
  queued: WAIT,
  running: WAIT,
  done: 'Call get_results.',
  failed: 'Put right what the message says, then call start_run.',
  cancelled: 'Call start_run if the clinician wants it run.',
};

function progressReply(job: Output<'getProgress'>) {
  if (!job) throw new Refusal('This study has not been run. Call start_run.', 'notFound');
  const { status, fraction, message } = job;
  return { status, percent: Math.floor(fraction * 100), message, next: NEXT[status] };
}

export function factsOf(run: NonNullable<Output<'getResults'>>, { mapping }: Output<'getStudy'>) {
  const { reading } = checkStudy(run.spec, run.supersededMapping ?? mapping);
  return listFacts(run.results, run.spec, reading);
}

export const runTools = {
  draft_checklist: mcpTool({
    title: 'Draft a checklist',
    description:
      'A saved checklist’s card, and why any rule was refused, from the training set alone. Edit and draft freely; start_run tests it.',
    effect: 'reads',
    input: {
      studyId,
      analysis: z.string().max(200).describe('Its name in the spec.'),
    },
    async run({ studyId, analysis }, { call }) {
      const { spec } = await call('getStudy', { studyId });
      return { ...(await call('draftChecklist', { studyId, spec, analysis })).draft };
    },
  }),

  start_run: mcpTool({
    title: 'Run the analyses',
    description:
      'Starts all the saved spec’s analyses, and returns at once. A protected dataset needs an approved protocol. Do not rerun with small changes to improve a result: the report counts each look at the test set.',
    effect: 'adds',
    input: { studyId },
    run: async (input, { call }) => progressReply(await call('startRun', input)),
  }),

  wait_for_run: mcpTool({
    title: 'Wait for the run',
    description:
      'Waits until the study’s latest run ends or the time is up, and says how it stands. A run may take many minutes: call again while it is queued or running.',
    effect: 'reads',
    input: {
      studyId,
      seconds: z.int().min(0).max(MOST_SECONDS).default(30).describe('The longest to wait.'),
    },
    async run({ studyId, seconds }, { call, signal }) {
      const deadline = Date.now() + seconds * 1000;
      for (;;) {
        const progress = progressReply(await call('getProgress', { studyId }));
        if (progress.next !== WAIT || Date.now() >= deadline) return progress;
        await sleep(POLL_MS, undefined, { signal });
      }
    },
  }),

  cancel_run: mcpTool({
    title: 'Cancel the run',
    description: 'Stops the study’s run. Earlier results are kept.',
    effect: 'replaces',
    input: { studyId },
    async run(input, { call }) {
      await call('cancelRun', input);
      return progressReply(await call('getProgress', input));
    },
  }),

  get_results: mcpTool({
    title: 'Read the results',
    description:
      'The latest finished run’s main figures, each with the {{placeholder}} that cites it in a passage, and its warnings, which the clinician must be told. `stale` means that the study has changed since. With `analysis`, all of that one’s results, which can be long.',
    effect: 'reads',
    input: {
      studyId,
      analysis: z.string().max(200).optional().describe('The name of an analysis in the spec.'),
    },
    async run({ studyId, analysis }, { call }) {
      const run = await call('getResults', { studyId });
      if (!run) throw new Refusal('There are no results yet. Call start_run, then wait_for_run.');
      const { precision, cohort, analyses, warnings } = run.results;
      const about = { stale: run.stale, precision, warnings };
      if (analysis !== undefined) {
        if (Object.hasOwn(analyses, analysis)) return { ...about, result: analyses[analysis] };
        throw new Refusal(`The run has only these analyses: ${Object.keys(analyses).join(', ')}.`);
      }
      const facts = factsOf(run, await call('getStudy', { studyId }));
      const listed = facts.slice(0, MOST_FACTS);
      const kinds = Object.entries(analyses).map(([name, result]) => [
        name,
        isWithheld(result) ? result : result.kind,
      ]);
      return {
        ...about,
        cohort,
        analyses: Object.fromEntries(kinds),
        facts: listed.map(({ path, label, text }) => `{{${path}}} ${label}: ${text}`),
        factsNotListed: facts.length - listed.length,
      };
    },
  }),
};
