// Both curves are drawn from the same bands. With cut-points of their own, the patients between a
// cut of one and a nearby cut of the other could be counted by subtraction.
import { sum } from '../stats/descriptive';
import { wilsonInterval } from '../stats/proportion';
import type { PredictionResult } from '../study/results';
import type { Threshold } from './policy';
import type { RiskBand } from './tally';

const MAX_BANDS = 100;
const CALIBRATION_BINS = 10;

export interface BandSize {
  entries: number;
  patients: number;
  patientsWithEvent: number;
  patientsWithout: number;
}

/** Whether a band of a test set of `total` entries holds enough to stand alone. */
export function isFullBand(size: BandSize, total: number, policy: Threshold): boolean {
  if (size.entries < total / MAX_BANDS) return false;
  if (policy.access === 'open') return size.patients >= policy.minimumCell;
  return Math.min(size.patientsWithEvent, size.patientsWithout) >= policy.minimumCell;
}

export function mergeBands(bands: RiskBand[]): RiskBand {
  return {
    events: sum(bands.map((band) => band.events)),
    nonEvents: sum(bands.map((band) => band.nonEvents)),
    totalRisk: sum(bands.map((band) => band.totalRisk)),
  };
}

export function rocOf(bands: RiskBand[]): PredictionResult['roc'] {
  const all = mergeBands(bands);
  if (bands.length < 2 || all.events === 0 || all.nonEvents === 0) return [];
  return [...Array(bands.length + 1).keys()].map((flaggedBands) => {
    const flagged = mergeBands(bands.slice(bands.length - flaggedBands));
    return {
      falsePositiveRate: flagged.nonEvents / all.nonEvents,
      sensitivity: flagged.events / all.events,
    };
  });
}

export function sizeOf(band: RiskBand): number {
  return band.events + band.nonEvents;
}

/** Each band joins the tenth of the entries that its middle falls in. */
export function calibrationBins(bands: RiskBand[]): RiskBand[] {
  const total = sum(bands.map(sizeOf));
  const bins = Array.from({ length: CALIBRATION_BINS }, (): RiskBand[] => []);
  let below = 0;
  for (const band of bands) {
    bins[Math.floor((CALIBRATION_BINS * (below + sizeOf(band) / 2)) / total)]!.push(band);
    below += sizeOf(band);
  }
  return bins.filter((bin) => bin.length > 0).map(mergeBands);
}

/** `designEffects` has one number for each bin. Without them, entries count as independent. */
export function calibrationOf(
  bands: RiskBand[],
  designEffects: number[] = [],
): PredictionResult['calibration'] {
  return calibrationBins(bands).map((bin, place) => ({
    predicted: bin.totalRisk / sizeOf(bin),
    observed: wilsonInterval(bin.events, sizeOf(bin), designEffects[place]),
    entries: sizeOf(bin),
  }));
}
