import type { BinMatrix, MatrixFeature } from './bin-matrix';
import { HistogramBuilder, type Sums } from './histogram';
import { bestSplit, type Split } from './split-search';
import { partitionRows, type Leaf, type TreeNode, type TreeSettings } from './tree';

interface GrowingLeaf extends Leaf {
  total: Sums;
  depth: number;
  histogram: Float64Array;
  split: Split | null;
}

/**
 * Grows trees best leaf first (Ke et al. 2017). It knows rows only by their derivatives, so any
 * loss or ensemble can use it, and it keeps its buffers from one tree to the next.
 */
export class TreeGrower {
  private readonly histograms: Float64Array[];
  private readonly rows: Int32Array;
  private readonly spareRows: Int32Array;

  constructor(
    private readonly matrix: BinMatrix,
    private readonly settings: TreeSettings,
    maxRows: number,
  ) {
    this.histograms = Array.from(
      { length: settings.maxLeaves },
      () => new Float64Array(matrix.histogramLength),
    );
    this.rows = new Int32Array(maxRows);
    this.spareRows = new Int32Array(maxRows);
  }

  /**
   * `derivatives` has two cells for each row of the matrix: gradient, then hessian. The leaves'
   * rows are overwritten when the next tree grows.
   */
  grow(
    rows: Int32Array,
    features: MatrixFeature[],
    derivatives: Float64Array,
  ): { root: TreeNode; leaves: Leaf[] } {
    const { maxLeaves, maxDepth = Infinity, l2 } = this.settings;
    const builder = new HistogramBuilder(this.matrix, features, derivatives);
    this.rows.set(rows);
    const first = this.leaf(this.rows.subarray(0, rows.length), sumOver(rows, derivatives), 0);
    builder.build(first.rows, first.total, first.histogram);
    first.split = bestSplit(features, first.histogram, first.total, l2);

    const leaves = [first];
    while (leaves.length < maxLeaves) {
      const parent = leaves.reduce((best, leaf) => (gainOf(leaf) > gainOf(best) ? leaf : best));
      if (!parent.split) break;
      const [smaller, larger] = this.divide(parent, parent.split);
      smaller.histogram = this.histograms[leaves.length]!;
      larger.histogram = parent.histogram;
      leaves.splice(leaves.indexOf(parent), 1, smaller, larger);
      if (leaves.length === maxLeaves || smaller.depth === maxDepth) continue;

      // Only the smaller child's rows are read: the larger has what is left of the parent's sums.
      builder.build(smaller.rows, smaller.total, smaller.histogram);
      builder.subtract(larger.histogram, smaller.histogram);
      smaller.split = bestSplit(features, smaller.histogram, smaller.total, l2);
      larger.split = bestSplit(features, larger.histogram, larger.total, l2);
    }
    return { root: first.node, leaves };
  }

  private leaf(rows: Int32Array, total: Sums, depth: number): GrowingLeaf {
    const value = -total.gradient / (total.hessian + this.settings.l2);
    const node = { value, cover: rows.length, branch: null };
    return { node, rows, total, depth, histogram: this.histograms[0]!, split: null };
  }

  /** Gives the parent its two children, and returns them, the smaller first. */
  private divide(parent: GrowingLeaf, split: Split): [GrowingLeaf, GrowingLeaf] {
    const { feature, goesLeft } = split;
    const leftCount = partitionRows(parent.rows, feature.bins, goesLeft, this.spareRows);
    const rightTotal = {
      gradient: parent.total.gradient - split.left.gradient,
      hessian: parent.total.hessian - split.left.hessian,
    };
    const left = this.leaf(parent.rows.subarray(0, leftCount), split.left, parent.depth + 1);
    const right = this.leaf(parent.rows.subarray(leftCount), rightTotal, parent.depth + 1);
    parent.node.branch = {
      feature: this.matrix.features.indexOf(feature),
      goesLeft,
      left: left.node,
      right: right.node,
    };
    return left.rows.length <= right.rows.length ? [left, right] : [right, left];
  }
}

function gainOf(leaf: GrowingLeaf): number {
  return leaf.split?.gain ?? 0;
}

function sumOver(rows: Int32Array, derivatives: Float64Array): Sums {
  let gradient = 0;
  let hessian = 0;
  for (let place = 0; place < rows.length; place++) {
    gradient += derivatives[2 * rows[place]!]!;
    hessian += derivatives[2 * rows[place]! + 1]!;
  }
  return { gradient, hessian };
}
