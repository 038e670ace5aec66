import { indexOfLargest } from '../features';
import { shared } from '../shared-array';
import type { BinnedFeature } from './binning';

/** A feature is sparse when its commonest bin holds this share of the rows. */
const SPARSE_SHARE = 0.8;

/** A histogram starts with room for one feature whose sums nobody reads. */
const SCRATCH_CELLS = 2 * 256;

export interface MatrixFeature extends BinnedFeature {
  /** Where its bins start in a histogram, which has two cells a bin: gradient, then hessian. */
  offset: number;
  isSparse: boolean;
  commonestBin: number;
}

/**
 * The binned features, laid out for the histogram loops. Many clinical columns are nearly
 * constant, and for those a training row lists only the bins that are not the commonest.
 */
export interface BinMatrix {
  features: MatrixFeature[];
  histogramLength: number;
  /** Row r's histogram cells are those of `sparseCells` from `sparseStarts[r]` to the next start. */
  sparseStarts: Int32Array;
  sparseCells: Int32Array;
}

export function binMatrixOf(binned: BinnedFeature[], trainingRows: number): BinMatrix {
  const features: MatrixFeature[] = [];
  let histogramLength = SCRATCH_CELLS;
  let sparseLength = 0;
  for (const feature of binned) {
    const commonestBin = indexOfLargest(feature.counts);
    const commonestRows = feature.counts[commonestBin]!;
    const isSparse = commonestRows >= SPARSE_SHARE * trainingRows;
    features.push({ ...feature, offset: histogramLength, isSparse, commonestBin });
    histogramLength += 2 * feature.counts.length;
    if (isSparse) sparseLength += trainingRows - commonestRows;
  }

  const sparse = features.filter((feature) => feature.isSparse);
  const sparseStarts = shared.integers(trainingRows + 1);
  const sparseCells = shared.integers(sparseLength);
  let filled = 0;
  for (let row = 0; row < trainingRows; row++) {
    for (const { bins, offset, commonestBin } of sparse) {
      const bin = bins[row]!;
      if (bin !== commonestBin) sparseCells[filled++] = offset + 2 * bin;
    }
    sparseStarts[row + 1] = filled;
  }
  return { features, histogramLength, sparseStarts, sparseCells };
}
