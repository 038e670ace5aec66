import { seededRandom, type Random } from '../../stats/random';
import type { Path, PathRequest } from '../path';
import type { BoostingRecipe } from '../recipes';
import { TREE_COUNTS } from '../settings';
import type { BinMatrix, MatrixFeature } from './bin-matrix';
import { TreeGrower } from './grower';
import { routeRows, type TreeNode } from './tree';

/** Fewer predictors than this leave a tree no interactions to find. */
const MIN_COLUMNS = 2;

/**
 * Newton boosting of the log loss (Friedman 2001; Chen and Guestrin 2016), at each of
 * `TREE_COUNTS`. Its state is every row's odds: with those, rather than log odds, a tree costs one
 * exponential a leaf instead of one a row.
 */
export function* boostingPath(
  matrix: BinMatrix,
  recipe: BoostingRecipe,
  seed: number,
  { outcome, rows, heldOut, from }: PathRequest,
): Path {
  const events = rows.reduce((sum, row) => sum + outcome[row]!, 0);
  const odds =
    from?.state.slice() ??
    new Float64Array(Math.max(outcome.length, heldOut.end)).fill(events / (rows.length - events));
  const derivatives = new Float64Array(2 * outcome.length);
  const grower = new TreeGrower(matrix, recipe.tree, rows.length);
  const heldOutRows = new Int32Array(heldOut.end - heldOut.start).map(
    (_, place) => heldOut.start + place,
  );
  const scale = (node: TreeNode, reached: Int32Array) =>
    multiply(odds, reached, Math.exp(recipe.learningRate * node.value));

  for (let step = from?.steps ?? 0; step < TREE_COUNTS.length; step++) {
    // A stream for each step, so that stopping at a checkpoint changes nothing.
    const random = seededRandom(seed, step);
    for (let tree = TREE_COUNTS[step - 1] ?? 0; tree < TREE_COUNTS[step]!; tree++) {
      setDerivatives(rows, odds, outcome, derivatives);
      const features = sampleFeatures(matrix.features, recipe.columnShare, random);
      const { root, leaves } = grower.grow(rows, features, derivatives);
      for (const leaf of leaves) scale(leaf.node, leaf.rows);
      for (const leaf of routeRows(root, matrix.features, heldOutRows)) scale(leaf.node, leaf.rows);
    }
    yield { logOdds: odds.subarray(heldOut.start, heldOut.end).map(Math.log), state: odds };
  }
}

function sampleFeatures(features: MatrixFeature[], share: number, random: Random): MatrixFeature[] {
  const wanted = Math.max(Math.ceil(share * features.length), MIN_COLUMNS);
  if (wanted >= features.length) return features;
  return random.choose(wanted, features.length).map((index) => features[index]!);
}

function setDerivatives(
  rows: Int32Array,
  odds: Float64Array,
  outcome: Uint8Array,
  derivatives: Float64Array,
): void {
  for (let place = 0; place < rows.length; place++) {
    const row = rows[place]!;
    const risk = 1 - 1 / (1 + odds[row]!);
    derivatives[2 * row] = risk - outcome[row]!;
    derivatives[2 * row + 1] = risk * (1 - risk);
  }
}

function multiply(odds: Float64Array, rows: Int32Array, factor: number): void {
  for (let place = 0; place < rows.length; place++) odds[rows[place]!]! *= factor;
}
