import { indexOfLargest } from '../features';
import { shared } from '../shared-array';
import type { BinnedFeature } from './binning';

/** A feature is sparse when its commonest bin holds this share of the rows. */
const SPARSE_SHARE = 0.8;

export interface MatrixFeature extends BinnedFeature {
  /** Where its bins start in a histogram, which has two cells a bin: gradient, then hessian. */
  offset: number;
  /** Its place within a row of `dense`, or -1 if it is sparse. */
  densePlace: number;
  commonestBin: number;
}

/**
 * The training rows' bins again, row by row, as the histogram loop reads them. Many clinical
 * columns are nearly constant, and those list only the rows outside their commonest bin.
 */
export interface BinMatrix {
  features: MatrixFeature[];
  histogramLength: number;
  dense: Uint8Array;
  denseWidth: number;
  /** Row r's histogram cells are those of `sparseCells` from `sparseStarts[r]` to the next start. */
  sparseStarts: Int32Array;
  sparseCells: Int32Array;
}

export function binMatrixOf(binned: BinnedFeature[], trainingRows: number): BinMatrix {
  const features: MatrixFeature[] = [];
  let histogramLength = 0;
  let denseWidth = 0;
  let sparseLength = 0;
  for (const feature of binned) {
    const commonestBin = indexOfLargest(feature.counts);
    const commonestRows = feature.counts[commonestBin]!;
    const isSparse = commonestRows >= SPARSE_SHARE * trainingRows;
    const densePlace = isSparse ? -1 : denseWidth++;
    features.push({ ...feature, offset: histogramLength, densePlace, commonestBin });
    histogramLength += 2 * feature.counts.length;
    if (isSparse) sparseLength += trainingRows - commonestRows;
  }

  const dense = shared.bytes(trainingRows * denseWidth);
  const sparseStarts = shared.integers(trainingRows + 1);
  const sparseCells = shared.integers(sparseLength);
  let filled = 0;
  for (let row = 0; row < trainingRows; row++) {
    for (const { bins, offset, densePlace, commonestBin } of features) {
      const bin = bins[row]!;
      if (densePlace >= 0) dense[row * denseWidth + densePlace] = bin;
      else if (bin !== commonestBin) sparseCells[filled++] = offset + 2 * bin;
    }
    sparseStarts[row + 1] = filled;
  }
  return { features, histogramLength, dense, denseWidth, sparseStarts, sparseCells };
}
