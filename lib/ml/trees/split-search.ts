import type { MatrixFeature } from './bin-matrix';
import { MISSING_BIN } from './binning';
import type { Sums } from './histogram';

/** The least hessian on each side of a split: about ten rows at a risk of 10%. */
const MIN_LEAF_HESSIAN = 1;
/** Below this, a bin's hessian is only the rounding error of histogram subtraction. */
const EMPTY_HESSIAN = 1e-9;
/** A level with less hessian than this in a leaf stays with the rest. */
const MIN_LEVEL_HESSIAN = 2;
/** Draws a level's effect towards the leaf's own, so that small levels do not sort to the ends. */
const LEVEL_SMOOTHING = 20;
/**
 * Sorting levels by their outcomes finds a gain even in noise, in proportion to their number.
 * Charging for each stops a column of diagnosis codes from winning every split.
 */
const LEVEL_COST = 0.5;

export interface Split {
  feature: MatrixFeature;
  /** Twice the fall in loss, to second order (Chen and Guestrin 2016, equation 7). */
  gain: number;
  goesLeft: Uint8Array;
  left: Sums;
}

/** The split of a leaf that lowers the loss most, if any does. */
export function bestSplit(
  features: MatrixFeature[],
  histogram: Float64Array,
  total: Sums,
  l2: number,
): Split | null {
  if (total.hessian < 2 * MIN_LEAF_HESSIAN) return null;
  const search = new SplitSearch(histogram, total, l2);
  for (const feature of features) {
    if (feature.kind === 'number') search.tryThresholds(feature);
    else search.tryLevels(feature);
  }
  return search.best;
}

class SplitSearch {
  best: Split | null = null;
  private readonly unsplitScore: number;

  constructor(
    private readonly histogram: Float64Array,
    private readonly total: Sums,
    private readonly l2: number,
  ) {
    this.unsplitScore = total.gradient ** 2 / (total.hessian + l2);
  }

  /** Low values go left, and missing ones whichever way is better. */
  tryThresholds(feature: MatrixFeature): void {
    const missing = this.sumsOf(feature, MISSING_BIN);
    const hasMissing = missing.hessian > EMPTY_HESSIAN;
    const missingRight = this.scanThresholds(feature, 0, 0);
    const missingLeft = hasMissing
      ? this.scanThresholds(feature, missing.gradient, missing.hessian)
      : missingRight;
    const { gain, lastBin } = missingLeft.gain > missingRight.gain ? missingLeft : missingRight;
    if (!this.improves(gain)) return;

    const goesLeft = new Uint8Array(feature.counts.length).fill(1, 1, lastBin + 1);
    if (missingLeft.gain > missingRight.gain) goesLeft[MISSING_BIN] = 1;
    const { left } = this.keep(feature, gain, goesLeft);
    // With no missing values to learn from, any that come later follow the majority.
    if (!hasMissing && left.hessian > this.total.hessian / 2) goesLeft[MISSING_BIN] = 1;
  }

  /** Levels in order of their effect, then a run from either end (Fisher 1958; Ke et al. 2017). */
  tryLevels(feature: MatrixFeature): void {
    const { histogram, total } = this;
    const leafEffect = total.gradient / total.hessian;
    const levels: { bin: number; gradient: number; hessian: number; effect: number }[] = [];
    for (let bin = 0; bin < feature.counts.length; bin++) {
      const gradient = histogram[feature.offset + 2 * bin]!;
      const hessian = histogram[feature.offset + 2 * bin + 1]!;
      if (hessian < MIN_LEVEL_HESSIAN) continue;
      const effect = (gradient - leafEffect * hessian) / (hessian + LEVEL_SMOOTHING);
      levels.push({ bin, gradient, hessian, effect });
    }
    levels.sort((a, b) => a.effect - b.effect);
    const cost = LEVEL_COST * Math.max(levels.length - 2, 0);

    for (const order of [levels, levels.toReversed()]) {
      let gradient = 0;
      let hessian = 0;
      let bestGain = 0;
      let bestCount = 0;
      for (let count = 1; count <= order.length; count++) {
        gradient += order[count - 1]!.gradient;
        hessian += order[count - 1]!.hessian;
        const gain = this.gainOf(gradient, hessian) - cost;
        if (gain > bestGain) {
          bestGain = gain;
          bestCount = count;
        }
      }
      if (!this.improves(bestGain)) continue;
      const goesLeft = new Uint8Array(feature.counts.length);
      for (const { bin } of order.slice(0, bestCount)) goesLeft[bin] = 1;
      this.keep(feature, bestGain, goesLeft);
    }
  }

  /** Starts from the sums already on the left. */
  private scanThresholds({ offset, counts }: MatrixFeature, gradient: number, hessian: number) {
    const { histogram } = this;
    let bestGain = 0;
    let lastBin = 0;
    for (let bin = 1; bin < counts.length; bin++) {
      const binHessian = histogram[offset + 2 * bin + 1]!;
      if (binHessian < EMPTY_HESSIAN) continue;
      gradient += histogram[offset + 2 * bin]!;
      hessian += binHessian;
      const gain = this.gainOf(gradient, hessian);
      if (gain > bestGain) {
        bestGain = gain;
        lastBin = bin;
      }
    }
    return { gain: bestGain, lastBin };
  }

  private gainOf(leftGradient: number, leftHessian: number): number {
    const rightGradient = this.total.gradient - leftGradient;
    const rightHessian = this.total.hessian - leftHessian;
    if (leftHessian < MIN_LEAF_HESSIAN || rightHessian < MIN_LEAF_HESSIAN) return 0;
    return (
      (leftGradient * leftGradient) / (leftHessian + this.l2) +
      (rightGradient * rightGradient) / (rightHessian + this.l2) -
      this.unsplitScore
    );
  }

  private improves(gain: number): boolean {
    return gain > (this.best?.gain ?? 0);
  }

  private keep(feature: MatrixFeature, gain: number, goesLeft: Uint8Array): Split {
    const left = { gradient: 0, hessian: 0 };
    for (let bin = 0; bin < goesLeft.length; bin++) {
      if (goesLeft[bin] === 0) continue;
      left.gradient += this.histogram[feature.offset + 2 * bin]!;
      left.hessian += this.histogram[feature.offset + 2 * bin + 1]!;
    }
    this.best = { feature, gain, goesLeft, left };
    return this.best;
  }

  private sumsOf({ offset }: MatrixFeature, bin: number): Sums {
    return {
      gradient: this.histogram[offset + 2 * bin]!,
      hessian: this.histogram[offset + 2 * bin + 1]!,
    };
  }
}
