import { isFlat } from '../../dataset/mapping';
import { LAYOUT_NAMES } from '@/lib/dataset/profile';
import type { Draft } from '../draft';
import type { Block } from '../model';
import { blocks, paragraph } from '../prose';

/** Follows "the dataset": “mimic” (version 1), a set of linked tables in the MIMIC-IV layout. */
export function datasetPhrase({ sources: { dataset } }: Draft): string {
  const shape = isFlat(dataset.layout)
    ? 'a single table of records'
    : `a set of linked tables in the ${LAYOUT_NAMES[dataset.layout]} layout`;
  return `“${dataset.name}” (version ${dataset.version}), ${shape}`;
}

/** Synthetic records come from no hospital, so they leave no gap to fill. */
export function setting(draft: Draft): Block[] {
  if (!draft.sources.dataset.synthetic) return draft.passageOrBlank('setting');
  return blocks(
    paragraph('The records are synthetic: they come from no real hospital, period or patient.'),
    draft.passage('setting'),
  );
}

export function openReason({ sources: { dataset } }: Draft): string {
  const reason = (dataset.openReason ?? '').trim().replace(/\.$/, '');
  const given = reason ? `, giving the reason “${reason}”` : '';
  return `An administrator marked the dataset as open${given}.`;
}
