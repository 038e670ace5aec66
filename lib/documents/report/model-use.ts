// What TRIPOD+AI asks about a model's purpose, its output and its use.
import { formatList } from '@/lib/present/format';
import { phraseOf, timingOf } from '@/lib/study/plan/template';
import { isWithheld } from '@/lib/study/results';
import type { Draft } from '../draft';
import type { Block } from '../model';
import { blocks, paragraph, present } from '../prose';
import { ask } from './questions';
import { isPromising } from '@/lib/present/verdict';

export function intendedUse(draft: Draft): Block[] {
  if (draft.plannedPredictions.length === 0) return [];
  const { literature, plan, reading } = draft.sources;
  const population = phraseOf(plan, 'population');
  const moment = timingOf(plan) ?? (reading.index && `at ${reading.index}`);
  const purpose = phraseOf(plan, 'purpose');
  const isUnsaid = purpose && !plan?.sections.background.includes(purpose);
  const use = present([population && `in ${population}`, moment]).join(', ');
  const isReviewed = Boolean(literature?.gap.claims.length);
  return [
    paragraph(!isReviewed && ask('existingModels'), ask('inequalities')),
    paragraph(
      use && `The model is meant for use ${use}.`,
      !(population && moment) && ask('targetPatients'),
      isUnsaid && `It has a practical aim: ${purpose}.`,
      ask('users'),
    ),
  ];
}

export function isTestedElsewhere({ predictions }: Draft): boolean {
  return predictions.some(({ result: { external } }) => external && !isWithheld(external));
}

export function outputAndFairness(draft: Draft): Block[] {
  const results = draft.predictions.map(({ result }) => result);
  if (results.length === 0) return [];
  const outputs = results.map(({ kind }) =>
    kind === 'prediction' ? 'a probability of the outcome' : 'a predicted value',
  );
  const hasGroups = results.some(({ groups }) => groups?.length);
  const isByTime = results.some(({ validation }) => validation?.kind === 'time');
  return blocks(
    paragraph(
      `A model’s output was ${formatList([...new Set(outputs)])}.`,
      `Fairness played no part in fitting, and was ${hasGroups ? 'assessed only by comparing performance between groups' : 'not assessed'}.`,
      'Variation between hospitals or other clusters was not modelled.',
      `The patients used for development and for internal evaluation shared one setting and the same criteria and definitions${isByTime ? ', and differed in period' : ''}.`,
    ),
    isTestedElsewhere(draft) &&
      paragraph(
        'In the second dataset, predictions came from the fitted model itself, with no updating or recalibration.',
        ask('secondDataset'),
      ),
  );
}

function furtherResearch(draft: Draft): string {
  if (draft.sources.dataset.synthetic)
    return 'Further research should repeat the study on real records.';
  if (!draft.predictions.some(({ result }) => isPromising(result.best.test))) {
    return 'Further research would need other predictors or more patients.';
  }
  const first = isTestedElsewhere(draft)
    ? ''
    : 'validate it in other places and periods, and then ';
  return `Further research should ${first}test whether acting on its predictions helps patients.`;
}

export function inPractice(draft: Draft): Block[] {
  if (draft.predictions.length === 0) return [];
  return [
    paragraph(
      'In use, a missing input would be handled as it was in training, so the model would still give a prediction, though a less reliable one where it relies on that input.',
      'Nothing in the model recognises a wrong value, or a patient unlike those studied, so inputs would need checking first.',
      'The model would have to run in software that reads the record. Its users would need to know what the prediction means, and in whom it has been tested.',
      furtherResearch(draft),
    ),
  ];
}

export function generalisability(draft: Draft): Block[] {
  const { dataset, spec } = draft.sources;
  if (dataset.synthetic) {
    return [paragraph('The findings do not generalise to any real population.')];
  }
  const met = spec.cohort.criteria.length > 0 ? ' who met the criteria' : '';
  return [
    paragraph(
      `The findings apply most directly to patients like those in this dataset${met}.`,
      isTestedElsewhere(draft)
        ? 'They were tested in a second dataset, and may still not generalise to other places or times.'
        : 'They come from one dataset, and may not generalise to places or times with other patients, other care or other habits of recording.',
    ),
  ];
}
