import { formatCount, formatDate, formatList } from '@/lib/present/format';
import type { Draft } from '../draft';
import type { Block } from '../model';
import { citation } from '../passage-text';
import { gapOpening } from '../gaps';
import { blank, blocks, code, counted, paragraph, present, prose } from '../prose';

export function outcomesOf(draft: Draft): string[] {
  return [...new Set(draft.plannedPredictions.map(([, analysis]) => analysis.outcome))];
}

/** "the outcome “Readmitted”" */
export function namedOutcomes(draft: Draft, outcomes = outcomesOf(draft)): string {
  const names = formatList(outcomes.map((name) => draft.quoted(name)));
  return `the ${outcomes.length === 1 ? 'outcome' : 'outcomes'} ${names}`;
}

export function groupingsOf(draft: Draft): string[] {
  const names = draft.analyses.map(([, each]) => each.kind === 'describe' && each.by);
  return [...new Set(present(names))];
}

/** Each aim as an infinitive: "to describe the cohort". */
export function aims(draft: Draft): string[] {
  const outcomes = outcomesOf(draft);
  const groupings = groupingsOf(draft).map((name) => draft.quoted(name));
  const grouped = groupings.length > 0 ? `, overall and by ${formatList(groupings)}` : '';
  const models = outcomes.length === 1 ? 'a model that predicts' : 'models that predict';
  const found = present([
    outcomes.length > 0 && `to develop and internally validate ${models} ${namedOutcomes(draft)}`,
    draft.analyses.some(([, analysis]) => analysis.kind === 'describe') &&
      `to describe the characteristics of the cohort${grouped}`,
  ]);
  return found.length > 0 ? found : [`to count the ${draft.noun.many} that are eligible`];
}

/** True of any study of its kind. The clinical case for this one is left to its author. */
function generalBackground(draft: Draft): Block {
  const isPrediction = draft.plannedPredictions.length > 0;
  return paragraph(
    isPrediction
      ? 'A prediction model combines what is known about a patient into an estimate of risk. Before anyone relies on one, it must be shown, in patients who played no part in building it, to separate those who have the outcome from those who do not, and to give risks that match what is observed.'
      : 'Existing health records can show who a group of patients are and what happens to them, without adding to their care or their burden. Such a description is the groundwork for planning services and further research.',
    blank(`${gapOpening('rationale')} The clinical problem, and what earlier work leaves open.`),
  );
}

export function background(draft: Draft): Block[] {
  const written = [...draft.planSection('background'), ...draft.passage('rationale')];
  return written.length > 0 ? written : [generalBackground(draft)];
}

/** Cites every kept paper, so that none is missing from the references. */
export function literature({ sources: { papers, search } }: Draft): Block[] {
  const retracted = papers.filter((paper) => paper.retracted).map(({ pmid }) => citation(pmid));
  const kept = papers.map(({ pmid }) => citation(pmid));
  const searched =
    search &&
    prose`PubMed was searched on ${formatDate(search.searchedAt)} for ${code(search.query)}, which found ${formatCount(search.count)} ${search.count === 1 ? 'record' : 'records'}.`;
  return blocks(
    paragraph(
      searched,
      kept.length > 0 &&
        prose`The investigators selected ${counted(kept.length, 'paper')} as background ${kept}.`,
      retracted.length > 0 &&
        prose`PubMed lists ${counted(retracted.length, 'paper')} in this selection as retracted ${retracted}.`,
      search && 'This was not a systematic review.',
    ),
  );
}
