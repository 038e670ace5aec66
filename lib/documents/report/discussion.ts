import { withLabels } from '@/lib/present/with-labels';
import { skillsLimitation } from '../common/skills';
import type { Draft } from '../draft';
import { statedWarning } from '../limitation';
import type { Block, Inline } from '../model';
import { blocks, list, paragraph, prose, sentences, subheading } from '../prose';
import { statisticsLimitations } from '../statistics/limitations';
import { closingCaution, principalFindings, verdicts } from '../statistics/summary';
import { descriptiveFindings } from './groups';
import { generalisability, inPractice } from './model-use';
import {
  calibrationOn,
  modelFinding,
  modelLimitations,
  nextStepForModels,
  verdictOn,
} from './prediction-reading';
import { outcomeFrequencies } from './results';
import { specificationInBrief } from './specification';
import { formatList } from '@/lib/present/format';

function nextStep(draft: Draft): string {
  if (draft.sources.dataset.synthetic) {
    return 'The data are synthetic, so no clinical conclusion can be drawn.';
  }
  if (draft.sources.results.cohort.entries === null) {
    return 'The cohort was too small to describe, so no conclusion can be drawn.';
  }
  if (draft.isApproximate) return 'These figures show feasibility only, and support no conclusion.';
  if (draft.predictions.length === 0) {
    if (draft.statistics.length > 0) return closingCaution(draft);
    return 'The findings describe this cohort; they do not show cause, and may not hold elsewhere.';
  }
  return nextStepForModels(draft);
}

export function conclusion(draft: Draft): Inline[] {
  return sentences(
    ...verdicts(draft),
    ...draft.predictions.flatMap((each) => [verdictOn(draft, each), calibrationOn(each)]),
    nextStep(draft),
  );
}

function findings(draft: Draft): Block[] {
  const found = [
    ...principalFindings(draft),
    ...draft.predictions.map((each) => modelFinding(draft, each)),
  ];
  if (found.length > 0) return found;
  return [
    paragraph(
      prose`This study identified ${draft.cohortSize}.`,
      ...outcomeFrequencies(draft),
      ...descriptiveFindings(draft),
    ),
  ];
}

/** True of any such study. An author who has written limitations has covered this ground. */
function generalLimitations(draft: Draft): Block {
  const { dataset, reading } = draft.sources;
  return dataset.synthetic
    ? paragraph(
        'The data are synthetic. Any pattern in them was put there by the program that made them.',
      )
    : paragraph(
        'The study relied on existing records, which were not collected to answer its question.',
        'Values may be missing or miscoded, definitions based on them may misclassify patients, and events that were not recorded in this dataset were not seen.',
        'Who is recorded, and how, may also have changed over time.',
        draft.predictions.length > 0 &&
          !reading.index &&
          'There was no index time, so a predictor recorded after the outcome might not be detected, and would flatter the model.',
      );
}

function designLimitations(draft: Draft): Block {
  const isCompared = draft.descriptions.some(({ result }) => result.groups);
  return paragraph(
    modelLimitations(draft),
    isCompared &&
      (draft.statistics.length > 0
        ? 'The comparisons in the table of characteristics were unadjusted.'
        : 'Comparisons between groups were unadjusted.'),
    skillsLimitation(draft),
    specificationInBrief(draft),
  );
}

/** A statistical analysis's own warnings also stand beside its results. */
function warnings(draft: Draft): Block[] {
  const labelOf = (name: string) => draft.meaning(name) && draft.label(name);
  const items = draft.sources.results.warnings.map((warning, position) => {
    const stated = statedWarning(withLabels(warning, labelOf), ['warnings', position]);
    const about = draft.statistics.filter(({ result }) => result.warnings.includes(warning));
    if (about.length === 0 || draft.statistics.length === 1) return stated;
    return prose`In ${formatList(about.map(({ name }) => draft.title(name)))}: ${stated}`;
  });
  if (items.length === 0) return [];
  return [
    paragraph(
      `Wardlab’s checks of the design and the data noted ${items.length === 1 ? 'this' : 'the following'}:`,
    ),
    list(items),
  ];
}

export function discussion(draft: Draft): Block[] {
  const written = draft.planSection('limitations');
  return blocks(
    subheading('Principal findings'),
    findings(draft),
    subheading('Interpretation'),
    draft.passageOrBlank('interpretation'),
    subheading('Limitations'),
    written.length > 0 ? written : generalLimitations(draft),
    statisticsLimitations(draft),
    designLimitations(draft),
    warnings(draft),
    subheading('Generalisability'),
    generalisability(draft),
    draft.predictions.length > 0 && subheading('Use in practice'),
    inPractice(draft),
    subheading('Conclusions'),
    paragraph(conclusion(draft)),
  );
}
