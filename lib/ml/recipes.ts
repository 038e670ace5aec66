import type { Effort } from '../study/spec';
import { PENALTIES, TREE_COUNTS } from './settings';
import type { TreeSettings } from './trees/tree';

export interface LogisticRecipe {
  model: 'logistic';
  splines: boolean;
}

export interface BoostingRecipe {
  model: 'boosting';
  learningRate: number;
  /** The share of predictors that each tree may use. */
  columnShare: number;
  tree: TreeSettings;
}

/** A candidate model, but for its penalty or number of trees, which cross-validation settles. */
export type Recipe = LogisticRecipe | BoostingRecipe;

export interface TreeShape {
  maxLeaves: number;
  maxDepth?: number;
  columnShare: number;
  l2: number;
}

const PAIRS: TreeShape = { maxLeaves: 4, maxDepth: 2, columnShare: 0.5, l2: 5 };
const MIDDLING: TreeShape = { maxLeaves: 15, columnShare: 0.3, l2: 20 };

const QUICK_SHAPES = [PAIRS, MIDDLING];

const STANDARD_SHAPES: TreeShape[] = [
  PAIRS,
  { maxLeaves: 8, columnShare: 0.3, l2: 10 },
  { maxLeaves: 16, maxDepth: 4, columnShare: 0.5, l2: 10 },
  { maxLeaves: 31, columnShare: 0.3, l2: 50 },
];

const THOROUGH_SHAPES: TreeShape[] = [
  ...STANDARD_SHAPES,
  MIDDLING,
  { maxLeaves: 2, maxDepth: 1, columnShare: 0.5, l2: 1 },
  { maxLeaves: 6, columnShare: 0.2, l2: 2 },
  { maxLeaves: 8, maxDepth: 3, columnShare: 0.8, l2: 2 },
  { maxLeaves: 12, columnShare: 0.15, l2: 10 },
  { maxLeaves: 24, columnShare: 0.2, l2: 100 },
  { maxLeaves: 32, maxDepth: 5, columnShare: 0.8, l2: 20 },
  { maxLeaves: 63, columnShare: 0.3, l2: 100 },
];

export const TREE_SHAPES: Record<Effort, TreeShape[]> = {
  quick: QUICK_SHAPES,
  standard: STANDARD_SHAPES,
  thorough: THOROUGH_SHAPES,
};

/** A small tree fits little noise, so it can take a longer step, and half as many are needed. */
export const SMALL_TREE_LEAVES = 8;

export const LEARNING_RATES: Record<Effort, { small: number; large: number }> = {
  quick: { small: 0.2, large: 0.1 },
  standard: { small: 0.1, large: 0.05 },
  thorough: { small: 0.06, large: 0.03 },
};

export const TRIES_SPLINES: Record<Effort, boolean> = {
  quick: false,
  standard: true,
  thorough: true,
};

/** Simplest first, which is how ties in cross-validation are settled. */
export function recipesFor(effort: Effort, hasContinuousPredictor: boolean): Recipe[] {
  const recipes: Recipe[] = [{ model: 'logistic', splines: false }];
  if (TRIES_SPLINES[effort] && hasContinuousPredictor) {
    recipes.push({ model: 'logistic', splines: true });
  }
  const { small, large } = LEARNING_RATES[effort];
  for (const { columnShare, ...tree } of TREE_SHAPES[effort]) {
    const learningRate = tree.maxLeaves <= SMALL_TREE_LEAVES ? small : large;
    recipes.push({ model: 'boosting', learningRate, columnShare, tree });
  }
  return recipes;
}

export function pathLength(recipe: Recipe): number {
  return recipe.model === 'logistic' ? PENALTIES.length : TREE_COUNTS.length;
}

/** A recipe's settings at one step of its path, in words. */
export function describeRecipe(recipe: Recipe, step: number): string {
  if (recipe.model === 'logistic') {
    const terms = recipe.splines ? 'restricted cubic splines' : 'linear terms';
    return `${terms}, L2 penalty ${PENALTIES[step]}`;
  }
  const { maxLeaves, maxDepth, l2 } = recipe.tree;
  return [
    maxDepth === undefined ? `${maxLeaves} leaves` : `depth ${maxDepth}`,
    `learning rate ${recipe.learningRate}`,
    `${Math.round(recipe.columnShare * 100)}% of predictors per tree`,
    `L2 penalty ${l2}`,
    `${TREE_COUNTS[step]} trees`,
  ].join(', ');
}
