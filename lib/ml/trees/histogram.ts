import type { BinMatrix, MatrixFeature } from './bin-matrix';

/** The loss's derivatives, summed over some rows. */
export interface Sums {
  gradient: number;
  hessian: number;
}

/** Sums derivatives by bin for the features that one tree may use. Other cells mean nothing. */
export class HistogramBuilder {
  private readonly dense: FourFeatures[];
  private readonly sparse: MatrixFeature[];

  /** `derivatives` has two cells a row: gradient, then hessian. */
  constructor(
    private readonly matrix: BinMatrix,
    private readonly features: MatrixFeature[],
    private readonly derivatives: Float64Array,
  ) {
    this.dense = inFours(features.filter((feature) => !feature.isSparse));
    this.sparse = features.filter((feature) => feature.isSparse);
  }

  build(rows: Int32Array, total: Sums, histogram: Float64Array): void {
    const { dense, sparse, derivatives } = this;
    histogram.fill(0);
    for (const four of dense) addFour(four, rows, derivatives, histogram);
    if (sparse.length > 0) addSparse(this.matrix, rows, derivatives, histogram);
    for (const feature of sparse) fillCommonestBin(feature, total, histogram);
  }

  /** Turns a parent's histogram into that of the child whose sibling is given. */
  subtract(parent: Float64Array, sibling: Float64Array): void {
    for (const { offset, counts } of this.features) {
      const end = offset + 2 * counts.length;
      for (let cell = offset; cell < end; cell++) parent[cell]! -= sibling[cell]!;
    }
  }
}

type FourFeatures = [MatrixFeature, MatrixFeature, MatrixFeature, MatrixFeature];

/** The last four are made up with copies that add to the histogram's scratch cells. */
function inFours(features: MatrixFeature[]): FourFeatures[] {
  const fours: FourFeatures[] = [];
  for (let first = 0; first < features.length; first += 4) {
    const at = (place: number) => features[first + place] ?? { ...features[first]!, offset: 0 };
    fours.push([at(0), at(1), at(2), at(3)]);
  }
  return fours;
}

/** The engine's hot loop. Written out, it is twice as fast as a loop over the features. */
function addFour(
  [a, b, c, d]: FourFeatures,
  rows: Int32Array,
  derivatives: Float64Array,
  histogram: Float64Array,
): void {
  const { bins: binsA, offset: offsetA } = a;
  const { bins: binsB, offset: offsetB } = b;
  const { bins: binsC, offset: offsetC } = c;
  const { bins: binsD, offset: offsetD } = d;
  for (let place = 0; place < rows.length; place++) {
    const row = rows[place]!;
    const gradient = derivatives[2 * row]!;
    const hessian = derivatives[2 * row + 1]!;
    const cellA = offsetA + 2 * binsA[row]!;
    const cellB = offsetB + 2 * binsB[row]!;
    const cellC = offsetC + 2 * binsC[row]!;
    const cellD = offsetD + 2 * binsD[row]!;
    histogram[cellA]! += gradient;
    histogram[cellA + 1]! += hessian;
    histogram[cellB]! += gradient;
    histogram[cellB + 1]! += hessian;
    histogram[cellC]! += gradient;
    histogram[cellC + 1]! += hessian;
    histogram[cellD]! += gradient;
    histogram[cellD + 1]! += hessian;
  }
}

function addSparse(
  { sparseStarts, sparseCells }: BinMatrix,
  rows: Int32Array,
  derivatives: Float64Array,
  histogram: Float64Array,
): void {
  for (let place = 0; place < rows.length; place++) {
    const row = rows[place]!;
    const end = sparseStarts[row + 1]!;
    for (let index = sparseStarts[row]!; index < end; index++) {
      const cell = sparseCells[index]!;
      histogram[cell]! += derivatives[2 * row]!;
      histogram[cell + 1]! += derivatives[2 * row + 1]!;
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
