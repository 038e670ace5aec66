// Each reads through the registry, as the person who asked, so their permissions and the gate apply.
import { z } from 'zod';
import type { Fact } from '@/lib/documents/facts';
import { listFacts } from '@/lib/documents/facts';
import type { StudyDocument } from '@/lib/documents/model';
import { counted } from '@/lib/documents/prose';
import { formatCount, formatDate } from '@/lib/present/format';
import { shorten } from '@/lib/present/shorten';
import { Refusal } from '@/lib/refusal';
import { checkStudy } from '@/lib/study/check/check';
import { isWithheld, type StudyResults } from '@/lib/study/results';
import { finishedPart } from '@/lib/study/forms/sound-part';
import { tools } from '../../tools/registry';
import { dataBlock, listWithin } from '../prompt';
import { sectionLines } from './document-text';
import { assistantTool, type Outcome, type ToolCall } from './tool';

const optionalWords = z.string().max(200).nullish();

/** As many lines as there is room for. They are the study's or the gate's, so their numbers may be repeated. */
export function reading(name: string, lines: string[], { citations, room }: ToolCall): Outcome {
  const text = listWithin(lines, room, '\n');
  citations.vouch(text);
  return { reading: dataBlock(name, text) };
}

/** Those that share most words with `focus` come first. The order is otherwise kept. */
export function mostRelevant<Item>(items: Item[], textOf: (item: Item) => string, focus = '') {
  const stems = (focus.toLowerCase().match(/[\p{L}\d]{3,}/gu) ?? []).map((word) =>
    word.slice(0, 6),
  );
  const score = (item: Item) =>
    stems.filter((stem) => textOf(item).toLowerCase().includes(stem)).length;
  return items.toSorted((a, b) => score(b) - score(a));
}

type Run = NonNullable<Awaited<ReturnType<typeof tools.getResults.invoke>>>;

export function factsOfRun(run: Run, { mapping }: ToolCall['study']): Fact[] {
  const { reading: read } = checkStudy(run.spec, run.supersededMapping ?? mapping);
  const when = `run of ${formatDate(run.createdAt)}${run.stale ? ', before later changes' : ''}`;
  return listFacts(run.results, run.spec, read).map((fact) => ({
    ...fact,
    label: `${fact.label}, from the ${when}`,
  }));
}

function flowLines({ cohort, precision }: StudyResults, noun: string, { citations }: ToolCall) {
  const count = (path: string, label: string, value: number | null | undefined) =>
    typeof value === 'number'
      ? citations.offer({ path: `now.${path}`, label, text: formatCount(value, precision) })
      : 'hidden';
  const steps = cohort.attrition.map(({ label, entries, removed }, place) => {
    const left = count(`step${place}.left`, `Left after “${label}”`, entries);
    if (removed === undefined) return `${label}: ${left}`;
    return `${label}: removed ${count(`step${place}.removed`, `Removed by “${label}”`, removed)}, left ${left}`;
  });
  return [`Counts are of ${noun}, step by step:`, ...steps];
}

const countCohort = assistantTool({
  description: 'Counts the saved cohort step by step, with its variables and design warnings.',
  input: z.object({}),
  label: () => 'Counting the cohort',
  async run(_, call) {
    const { study, citations } = call;
    const { problems, reading: read } = checkStudy(study.spec, study.mapping);
    const spec = finishedPart(study.spec, problems);
    if (!spec)
      throw new Refusal('The cohort cannot be counted until its entry and criteria are complete.');
    const input = { studyId: study.id, spec };
    const { results } = await tools.previewCohort.invoke(input, call);
    const { told, counted: found } = await tools.checkDesign.invoke(input, call);
    const figures = listFacts(results, spec, read).map((fact) => {
      const label = `${fact.label}, as the cohort stood when this was asked`;
      return `${fact.label}: ${citations.offer({ ...fact, path: `now.${fact.path}`, label })}`;
    });
    const warnings = [...[...told, ...found].map(({ message }) => message), ...results.warnings];
    const lines = [
      ...(results.precision === 'approximate' ? ['Figures are approximate until approval.'] : []),
      ...flowLines(results, read.noun.many, call),
      ...[...new Set(warnings)].map((warning) => `Warning: ${warning}`),
      ...figures,
    ];
    return reading('cohort counts', lines, call);
  },
});

const readResults = assistantTool({
  description: 'Figures and warnings of the latest run. "about" brings the matching figures first.',
  input: z.object({ about: optionalWords }),
  label: () => 'Reading the results',
  async run({ about }, call) {
    const run = await tools.getResults.invoke({ studyId: call.study.id }, call);
    if (!run) return { reading: 'Nothing has been run yet, so there are no results.' };
    call.report(`From the run of ${formatDate(run.createdAt)}`);
    const withheld = Object.entries(run.results.analyses).flatMap(([name, result]) =>
      isWithheld(result) ? [`The analysis "${name}" was withheld: ${result.withheld}`] : [],
    );
    const facts = mostRelevant(factsOfRun(run, call.study), ({ label }) => label, about ?? '');
    const warnings = run.results.warnings.map((warning) => `Warning: ${warning}`);
    const lines = [
      ...(run.stale ? ['The study has changed since this run. Say so.'] : []),
      ...withheld,
      listWithin(warnings, call.room / 3, '\n'),
      ...facts.map(
        (fact) => `${fact.label.replace(/, from the run.*/, '')}: ${call.citations.offer(fact)}`,
      ),
    ];
    return reading('results', lines.filter(Boolean), call);
  },
});

/** The section asked for, or else the first, which sums the document up. */
function documentLines(document: StudyDocument, wanted: string, call: ToolCall): string[] {
  const { kind, sections, notices } = document;
  const [section] = mostRelevant(sections, ({ heading }) => heading, wanted);
  if (!section) return [];
  call.report(`Section: ${section.heading}`);
  const offer = ({ path, text }: Pick<Fact, 'path' | 'text'>) =>
    call.citations.offer({
      path: kind === 'protocol' ? `protocol.${path}` : path,
      text,
      label: `The ${kind}’s section “${section.heading}”`,
    });
  return [
    `Sections: ${sections.map(({ heading }) => heading).join('; ')}`,
    ...notices,
    ...sectionLines(section, offer),
  ];
}

const sectionInput = z.object({ section: optionalWords });

const readProtocol = assistantTool({
  description: 'One section of the protocol, by its heading. With none, its summary and headings.',
  input: sectionInput,
  label: () => 'Reading the protocol',
  async run({ section }, call) {
    const draft = await tools.getProtocolDraft.invoke({ studyId: call.study.id }, call);
    return reading('protocol', documentLines(draft, section ?? '', call), call);
  },
});

const readReport = assistantTool({
  description: 'One section of the report, by its heading. With none, its abstract and headings.',
  input: sectionInput,
  label: () => 'Reading the report',
  async run({ section }, call) {
    const report = await tools.getReport.invoke({ studyId: call.study.id }, call);
    return reading('report', documentLines(report, section ?? '', call), call);
  },
});

const readReview = assistantTool({
  description: 'The reviewer’s decision and comments, and what has changed since approval.',
  input: z.object({}),
  label: () => 'Reading the review',
  async run(_, call) {
    const { submissions, review } = await tools.getStudy.invoke({ studyId: call.study.id }, call);
    const latest = submissions.find(({ status }) => status !== 'withdrawn');
    if (!latest) return { reading: 'The protocol has not been sent for review.' };
    const { comments } = await tools.getSubmission.invoke({ submissionId: latest.id }, call);
    call.report(`Version ${latest.number}, with ${counted(comments.length, 'comment')}`);
    const lines = [
      `Version ${latest.number} is ${latest.status}. ${latest.decisionNote ?? ''}`,
      ...review.changes.map((change) => `Changed since: ${change}`),
      ...comments.map(
        ({ sectionId, quote, threadId, text }) =>
          `${threadId ? 'Reply' : 'Comment'} on ${sectionId ?? 'the whole'}${quote && ` (“${quote}”)`}: ${text}`,
      ),
    ];
    return reading(
      'review',
      lines.map((line) => shorten(line, call.room / 2)),
      call,
    );
  },
});

export const readTools = {
  count_cohort: countCohort,
  read_results: readResults,
  read_protocol: readProtocol,
  read_report: readReport,
  read_review: readReview,
};
