import { sortedKnown, type Feature } from '../features';
import { MAX_LEVEL_BINS, MAX_NUMBER_BINS, MIN_LEVEL_ENTRIES } from '../settings';
import { shared } from '../shared-array';

export const MISSING_BIN = 0;
/** Where a category's rare levels go, and those that training never saw. */
export const POOLED_BIN = 1;

export interface BinnedFeature {
  kind: Feature['kind'];
  /** Each row's bin. A number's bins rise with its value, from 1. */
  bins: Uint8Array;
  /** How many training rows each bin holds. */
  counts: Int32Array;
}

/** Learns the bins from the first `trainingRows` rows, and applies them to all. */
export function binFeature(feature: Feature, trainingRows: number): BinnedFeature {
  const { bins, binCount } =
    feature.kind === 'number'
      ? binNumbers(feature.values, trainingRows)
      : binLevels(feature.codes, feature.levelCount, trainingRows);
  const counts = new Int32Array(binCount);
  for (let row = 0; row < trainingRows; row++) counts[bins[row]!]!++;
  return { kind: feature.kind, bins, counts };
}

function binNumbers(values: Float64Array, trainingRows: number) {
  const cuts = cutPoints(sortedKnown(values.subarray(0, trainingRows)));
  const bins = shared.bytes(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row]!;
    bins[row] = Number.isNaN(value) ? MISSING_BIN : 1 + countBelow(cuts, value);
  }
  return { bins, binCount: cuts.length + 2 };
}

/** Cuts between values so that bins are about equally full, and tied values stay together. */
function cutPoints(sorted: Float64Array): number[] {
  const changes: number[] = [];
  for (let place = 1; place < sorted.length; place++) {
    if (sorted[place] !== sorted[place - 1]) changes.push(place);
  }

  const cuts: number[] = [];
  let binStart = 0;
  changes.forEach((place, index) => {
    const binsLeft = MAX_NUMBER_BINS - cuts.length;
    const fairShare = (sorted.length - binStart) / binsLeft;
    const nextRun = (changes[index + 1] ?? sorted.length) - place;
    const everyValueFits = changes.length - index < binsLeft;
    if (everyValueFits || place - binStart >= fairShare || nextRun >= fairShare) {
      const [below, above] = [sorted[place - 1]!, sorted[place]!];
      const middle = below / 2 + above / 2;
      cuts.push(middle < above ? middle : below);
      binStart = place;
    }
  });
  return cuts;
}

function countBelow(rising: number[], value: number): number {
  let low = 0;
  let high = rising.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rising[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function binLevels(codes: Int32Array, levelCount: number, trainingRows: number) {
  const counts = new Int32Array(levelCount);
  for (const code of codes.subarray(0, trainingRows)) if (code >= 0) counts[code]!++;
  const common = [...counts.keys()]
    .filter((level) => counts[level]! >= MIN_LEVEL_ENTRIES)
    .sort((a, b) => counts[b]! - counts[a]!)
    .slice(0, MAX_LEVEL_BINS);

  const binOfLevel = new Uint8Array(levelCount).fill(POOLED_BIN);
  common.forEach((level, place) => (binOfLevel[level] = POOLED_BIN + 1 + place));
  const bins = shared.bytes(codes.length);
  codes.forEach((code, row) => (bins[row] = code < 0 ? MISSING_BIN : binOfLevel[code]!));
  return { bins, binCount: common.length + 2 };
}
