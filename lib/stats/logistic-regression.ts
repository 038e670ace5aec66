import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import type { Estimate } from '../study/results';
import { Z_95 } from './distributions';
import { inverseLogit, logLoss } from './logit';

export interface LogisticProblem {
  /** Columns without missing values. The intercept is added. */
  terms: ArrayLike<number>[];
  outcome: ArrayLike<number>;
  /** Added to each row's log odds, with no coefficient. */
  offset?: ArrayLike<number>;
  /** With this, intervals use the sandwich variance, clustered by patient (Liang and Zeger 1986). */
  patient?: ArrayLike<number>;
}

const MAX_ITERATIONS = 50;
const MAX_HALVINGS = 30;
const CONVERGED_STEP = 1e-8;
/** A term counts as collinear when the earlier ones leave less than this share of it unexplained. */
const MIN_INDEPENDENT_SHARE = 1e-10;

/**
 * Unpenalised logistic regression on a few terms: each coefficient with its Wald 95% interval,
 * the intercept first. Null when terms are collinear or separate the outcomes.
 */
export function logisticRegression(problem: LogisticProblem): Estimate[] | null {
  const columns = [new Float64Array(problem.outcome.length).fill(1), ...problem.terms];
  let fit = fitAt(Matrix.zeros(columns.length, 1), columns, problem);

  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const inverse = invert(crossProducts(columns, fit.weight));
    if (!inverse) return null;
    const gradient = columns.map((column) => dot(column, fit.residual));
    const step = inverse.mmul(Matrix.columnVector(gradient));

    if (step.norm() < CONVERGED_STEP) {
      const covariance = problem.patient
        ? sandwich(inverse, columns, fit.residual, problem.patient)
        : inverse;
      return waldEstimates(fit.coefficients.add(step), covariance);
    }

    let next = fitAt(Matrix.add(fit.coefficients, step), columns, problem);
    for (let halving = 0; halving < MAX_HALVINGS && next.loss > fit.loss * (1 + 1e-10); halving++) {
      next = fitAt(Matrix.add(fit.coefficients, step.div(2)), columns, problem);
    }
    fit = next;
  }
  return null;
}

function fitAt(coefficients: Matrix, columns: ArrayLike<number>[], problem: LogisticProblem) {
  const { outcome, offset } = problem;
  const residual = new Float64Array(outcome.length);
  const weight = new Float64Array(outcome.length);
  let loss = 0;
  for (let row = 0; row < outcome.length; row++) {
    let logOdds = offset?.[row] ?? 0;
    for (let term = 0; term < columns.length; term++) {
      logOdds += coefficients.get(term, 0) * columns[term]![row]!;
    }
    // Taking one from the other would round to zero under separation, and look like convergence.
    const risk = inverseLogit(logOdds);
    const chanceOfNone = inverseLogit(-logOdds);
    residual[row] = outcome[row] === 1 ? chanceOfNone : -risk;
    weight[row] = risk * chanceOfNone;
    loss += logLoss(logOdds, outcome[row]!);
  }
  return { coefficients, residual, weight, loss };
}

function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let row = 0; row < a.length; row++) sum += a[row]! * b[row]!;
  return sum;
}

function crossProducts(columns: ArrayLike<number>[], weight: Float64Array): Matrix {
  const products = new Matrix(columns.length, columns.length);
  columns.forEach((column, first) => {
    const weighted = weight.map((value, row) => value * column[row]!);
    for (let second = 0; second <= first; second++) {
      const product = dot(weighted, columns[second]!);
      products.set(first, second, product).set(second, first, product);
    }
  });
  return products;
}

function invert(information: Matrix): Matrix | null {
  if (!information.to1DArray().every(Number.isFinite)) return null;
  const cholesky = new CholeskyDecomposition(information);
  const independent = cholesky.lowerTriangularMatrix
    .diag()
    .every((pivot, term) => pivot ** 2 > MIN_INDEPENDENT_SHARE * information.get(term, term));
  if (!cholesky.isPositiveDefinite() || !independent) return null;
  return cholesky.solve(Matrix.eye(information.rows));
}

function sandwich(
  inverse: Matrix,
  columns: ArrayLike<number>[],
  residual: Float64Array,
  patient: ArrayLike<number>,
): Matrix {
  const places = new Map<number, number>();
  for (let row = 0; row < patient.length; row++) {
    if (!places.has(patient[row]!)) places.set(patient[row]!, places.size);
  }
  const scores = columns.map((column) => {
    const sums = new Float64Array(places.size);
    for (let row = 0; row < patient.length; row++) {
      sums[places.get(patient[row]!)!]! += column[row]! * residual[row]!;
    }
    return sums;
  });
  const unbiased = new Float64Array(places.size).fill(places.size / (places.size - 1));
  return inverse.mmul(crossProducts(scores, unbiased)).mmul(inverse);
}

function waldEstimates(coefficients: Matrix, covariance: Matrix): Estimate[] | null {
  const estimates = coefficients.getColumn(0).map((estimate, term) => {
    const margin = Z_95 * Math.sqrt(covariance.get(term, term));
    return { estimate, low: estimate - margin, high: estimate + margin };
  });
  return estimates.every(({ low }) => Number.isFinite(low)) ? estimates : null;
}
