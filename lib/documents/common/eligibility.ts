import { sentenceCase, withFullStop } from '@/lib/present/format';
import { keepOf } from '@/lib/study/cohort/keep';
import { expressionOf, type Criterion } from '@/lib/study/spec';
import type { Draft, Tense } from '../draft';
import type { Block, Inline } from '../model';
import { blocks, code, counted, list, paragraph, prose, sentences, strong } from '../prose';

function criterionItem(criterion: Criterion, test: string | null | undefined): Inline[] {
  const verb = 'include' in criterion ? 'Included only if' : 'Excluded if';
  const label = criterion.label?.trim();
  return sentences(
    label && strong(withFullStop(label)),
    prose`${verb} ${test ?? code(expressionOf(criterion))}.`,
  );
}

function unknownRule({ sources: { spec } }: Draft, { was }: Tense): string {
  const includes = spec.cohort.criteria.some((criterion) => 'include' in criterion);
  const excludes = spec.cohort.criteria.some((criterion) => 'exclude' in criterion);
  if (includes && excludes) {
    return `A record that lacks the data to decide ${was} left out by an inclusion criterion, but kept by an exclusion criterion.`;
  }
  return `A record that lacks the data to decide ${was} ${includes ? 'left out' : 'kept'}.`;
}

function keepRule({ sources: { spec }, noun }: Draft, { was }: Tense): string | undefined {
  const keep = keepOf(spec);
  const entry = noun.one === 'patient' ? 'entry' : noun.one;
  return keep && `Then only the ${keep} eligible ${entry} of each patient ${was} kept.`;
}

/** "every operation in the dataset" */
export function sourceOfCohort({ sources: { reading }, noun }: Draft): string {
  const entry = reading.entry ?? `each ${noun.one}`;
  return entry.replace(/^each ([\p{L} ]{1,20})$/u, 'every $1 in the dataset');
}

export function eligibility(draft: Draft, tense: Tense): Block[] {
  const { reading, spec } = draft.sources;
  const { criteria } = spec.cohort;
  const applied =
    criteria.length === 1
      ? `One criterion ${tense.was} applied:`
      : `${sentenceCase(counted(criteria.length, 'criterion', 'criteria'))} ${tense.were} applied, in this order:`;
  return blocks(
    paragraph(
      `The cohort ${tense.was} drawn from ${sourceOfCohort(draft)}.`,
      reading.index &&
        `The index time, from which every time window is measured, ${tense.was} ${reading.index}.`,
      criteria.length === 0 ? `No inclusion or exclusion criteria ${tense.were} applied.` : applied,
    ),
    list(
      criteria.map((criterion, position) => criterionItem(criterion, reading.criteria[position])),
      criteria.length > 1,
    ),
    (criteria.length > 0 || keepOf(spec) !== undefined) &&
      paragraph(criteria.length > 0 && unknownRule(draft, tense), keepRule(draft, tense)),
  );
}
