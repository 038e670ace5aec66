import type { BinMatrix, MatrixFeature } from './bin-matrix';

/** The loss's derivatives, summed over some rows. */
export interface Sums {
  gradient: number;
  hessian: number;
}

/** Sums derivatives by bin for the features that one tree may use. Other cells mean nothing. */
export class HistogramBuilder {
  private readonly densePlaces: Int32Array;
  private readonly denseOffsets: Int32Array;
  private readonly sparse: MatrixFeature[];

  /** `derivatives` has two cells a row: gradient, then hessian. */
  constructor(
    private readonly matrix: BinMatrix,
    private readonly features: MatrixFeature[],
    private readonly derivatives: Float64Array,
  ) {
    const dense = features.filter((feature) => feature.densePlace >= 0);
    this.densePlaces = Int32Array.from(dense, (feature) => feature.densePlace);
    this.denseOffsets = Int32Array.from(dense, (feature) => feature.offset);
    this.sparse = features.filter((feature) => feature.densePlace < 0);
  }

  build(rows: Int32Array, total: Sums, histogram: Float64Array): void {
    histogram.fill(0);
    this.accumulate(rows, histogram);
    for (const feature of this.sparse) fillCommonestBin(feature, total, histogram);
  }

  /** Turns a parent's histogram into that of the child whose sibling is given. */
  subtract(parent: Float64Array, sibling: Float64Array): void {
    for (const { offset, counts } of this.features) {
      const end = offset + 2 * counts.length;
      for (let cell = offset; cell < end; cell++) parent[cell]! -= sibling[cell]!;
    }
  }

  /** The engine's hot loop. It touches nothing but flat arrays. */
  private accumulate(rows: Int32Array, histogram: Float64Array): void {
    const { dense, denseWidth, sparseStarts, sparseCells } = this.matrix;
    const { densePlaces, denseOffsets, derivatives } = this;
    const denseCount = densePlaces.length;
    for (let place = 0; place < rows.length; place++) {
      const row = rows[place]!;
      const gradient = derivatives[2 * row]!;
      const hessian = derivatives[2 * row + 1]!;
      const rowStart = row * denseWidth;
      for (let index = 0; index < denseCount; index++) {
        const cell = denseOffsets[index]! + 2 * dense[rowStart + densePlaces[index]!]!;
        histogram[cell]! += gradient;
        histogram[cell + 1]! += hessian;
      }
      const sparseEnd = sparseStarts[row + 1]!;
      for (let index = sparseStarts[row]!; index < sparseEnd; index++) {
        const cell = sparseCells[index]!;
        histogram[cell]! += gradient;
        histogram[cell + 1]! += hessian;
      }
    }
  }
}

function fillCommonestBin(feature: MatrixFeature, total: Sums, histogram: Float64Array): void {
  const { offset, counts, commonestBin } = feature;
  let { gradient, hessian } = total;
  for (let bin = 0; bin < counts.length; bin++) {
    gradient -= histogram[offset + 2 * bin]!;
    hessian -= histogram[offset + 2 * bin + 1]!;
  }
  histogram[offset + 2 * commonestBin] = gradient;
  histogram[offset + 2 * commonestBin + 1] = hessian;
}
