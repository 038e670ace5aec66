import { aurocOfGroups } from '../stats/auroc';
import type { RowRange } from './partition';
import { LEAK_AUROC } from './settings';
import { MISSING_BIN, type BinnedFeature } from './trees/binning';

export function varies({ counts }: BinnedFeature): boolean {
  return counts.filter((count) => count > 0).length > 1;
}

/** Whether the predictor alone, or its being missing, all but gives the training outcomes. */
export function looksLikeLeak(
  feature: BinnedFeature,
  outcome: Uint8Array,
  folds: RowRange[],
): boolean {
  const overall = tally(feature, outcome, { start: 0, end: outcome.length });
  if (feature.kind === 'number') {
    const missing = overall[MISSING_BIN]!;
    const known = overall.toSpliced(MISSING_BIN, 1);
    const areas = [aurocOfGroups([missing, ...known]), aurocOfGroups([...known, missing])];
    if (areas.some((area) => Math.max(area, 1 - area) >= LEAK_AUROC)) return true;
  }

  // Bins are ranked by their risk in the other folds, or many small ones would always look perfect.
  const baseRisk = outcome.reduce((sum, event) => sum + event, 0) / outcome.length;
  const areas = folds.map((fold) => {
    const groups = tally(feature, outcome, fold).map((group, bin) => {
      const events = overall[bin]!.events - group.events;
      const others = overall[bin]!.others - group.others;
      return { ...group, risk: (events + baseRisk) / (events + others + 1) };
    });
    return aurocOfGroups(groups.sort((a, b) => a.risk - b.risk));
  });
  return areas.reduce((sum, area) => sum + area) / areas.length >= LEAK_AUROC;
}

function tally({ bins, counts }: BinnedFeature, outcome: Uint8Array, { start, end }: RowRange) {
  const groups = Array.from(counts, () => ({ events: 0, others: 0 }));
  for (let row = start; row < end; row++) {
    const group = groups[bins[row]!]!;
    group.events += outcome[row]!;
    group.others += 1 - outcome[row]!;
  }
  return groups;
}
