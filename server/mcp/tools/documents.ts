import { z } from 'zod';
import { passageProblems } from '@/lib/documents/check-passage';
import { openingMarkdown, sectionMarkdown } from '@/lib/documents/markdown';
import type { StudyDocument } from '@/lib/documents/model';
import { PASSAGE_IDS, type PassageId } from '@/lib/documents/passages';
import { numbersNotIn, planTexts, specTexts } from '@/lib/editing/typed-numbers';
import { Refusal } from '@/lib/refusal';
import { MAX_PASSAGE_LENGTH } from '@/lib/study/plan/plan';
import { browserAddress, mcpTool, studyId } from '../define';
import type { Call, Output } from '../offered';
import { fileUri } from '../resources';
import { factsOf } from './runs';
import { changedMeanwhile } from './studies';

/** In characters: about 6,000 tokens. */
const PAGE_LENGTH = 24_000;

/** These argue from evidence, so their figures must be cited. The others hold years and reference numbers. */
const ARGUED: PassageId[] = ['rationale', 'benefits', 'interpretation'];

const documentInput = {
  studyId,
  fromSection: z.string().max(100).optional().describe('Where to go on, as the last reply said.'),
};

/** As many whole sections as fit a page, then where to go on and where the files are. */
function pageOf(document: StudyDocument, input: { studyId: string; fromSection?: string }): string {
  const { sections, kind } = document;
  const { studyId, fromSection } = input;
  const start = fromSection === undefined ? 0 : sections.findIndex(({ id }) => id === fromSection);
  if (start < 0) {
    const ids = sections.map(({ id }) => id).join(', ');
    throw new Refusal(`The ${kind} has only these sections: ${ids}.`, 'notFound');
  }

  let length = 0;
  const shown = sections
    .slice(start)
    .map(sectionMarkdown)
    .filter((text, place) => (length += text.length) <= PAGE_LENGTH || place === 0);
  const next = sections[start + shown.length];
  const files = [`${kind}.docx`, `${kind}.pdf`].map((file) => {
    const address = browserAddress(`/api/studies/${studyId}/${file}`);
    return `${file}: the resource ${fileUri(studyId, file)}, or ${address} in a signed-in browser.`;
  });
  const ending = next
    ? `It goes on: call again with fromSection "${next.id}".`
    : 'That is the end.';
  return [openingMarkdown(document), ...shown, '---', ending, ...files].join('\n\n');
}

async function problemsIn(text: string, passage: PassageId, study: Output<'getStudy'>, call: Call) {
  const { id: studyId, plan, spec, dataset, passages } = study;
  const run = passage === 'interpretation' ? await call('getResults', { studyId }) : null;
  const { kept } = await call('getLiterature', { studyId });
  const sources = [...planTexts(plan), ...specTexts(spec), dataset.name, passages[passage] ?? ''];
  const typed = ARGUED.includes(passage) ? numbersNotIn(text, sources) : [];
  return [
    ...passageProblems(text, { facts: run ? factsOf(run, study) : [], papers: kept }),
    ...typed.map((number) => `You typed the number ${number}. Use a placeholder, or leave it out.`),
  ];
}

export const documentTools = {
  save_passage: mcpTool({
    title: 'Save a passage',
    description:
      'Writes one of the author’s passages of the protocol and report; Wardlab writes the rest. Plain text. Cite a kept paper by its `citeAs`, such as [PMID 123]. Never type a result: in the interpretation, copy its {{placeholder}} from get_results. For setting, storage, ethics, funding and conflicts, write only what the clinician has told you.',
    effect: 'replaces',
    input: {
      studyId,
      passage: z.enum(PASSAGE_IDS).describe('Which passage.'),
      text: z.string().max(MAX_PASSAGE_LENGTH).describe('Its whole new text.'),
      previous: z
        .string()
        .max(MAX_PASSAGE_LENGTH)
        .default('')
        .describe('Its present text, from get_study, if it has any.'),
    },
    async run(input, { call }) {
      const { studyId, passage, text, previous } = input;
      const study = await call('getStudy', { studyId });
      const present = study.passages[passage] ?? '';
      if (![previous, text].includes(present)) throw changedMeanwhile('passage');
      const problems = await problemsIn(text, passage, study, call);
      if (problems.length > 0) {
        throw new Refusal(['Nothing was saved.', ...problems].join('\n- '));
      }
      await call('savePassage', input);
      return { saved: passage };
    },
  }),

  get_protocol: mcpTool({
    title: 'Read the protocol',
    description:
      'The protocol for the ethics board as it would be submitted now, in Markdown, with the addresses of its DOCX and PDF. Each [GAP: …] waits for a passage or a section of the plan.',
    effect: 'reads',
    input: documentInput,
    run: async (input, { call }) =>
      pageOf(await call('getProtocolDraft', { studyId: input.studyId }), input),
  }),

  submit_protocol: mcpTool({
    title: 'Submit the protocol',
    description:
      'Sends the protocol to a human reviewer in the clinician’s name, and fixes the definitions that an approval will cover. Ask the clinician first. No tool can approve it; get_study shows the decision.',
    effect: 'adds',
    input: { studyId },
    async run(input, { call }) {
      await call('submitProtocol', input);
      return {
        status: 'submitted',
        next: 'A reviewer decides in the browser. Do not wait for it.',
      };
    },
  }),

  withdraw_protocol: mcpTool({
    title: 'Withdraw the protocol',
    description: 'Takes back a protocol that has not been decided, so that another can be sent.',
    effect: 'replaces',
    input: { studyId },
    async run(input, { call }) {
      await call('withdrawProtocol', input);
      return { status: 'withdrawn' };
    },
  }),

  get_report: mcpTool({
    title: 'Read the report',
    description:
      'The report of the latest run, in Markdown, with the addresses of its DOCX and PDF, which also have its figures. Each [GAP: …] waits for a passage.',
    effect: 'reads',
    input: documentInput,
    run: async (input, { call }) =>
      pageOf(await call('getReport', { studyId: input.studyId }), input),
  }),
};
