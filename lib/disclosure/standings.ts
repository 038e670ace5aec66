import { LEAK_AUROC, LEAK_R_SQUARED } from '../ml/evaluation/settings';
import { standingsSchema, type Standings } from '../study/standings';
import { SCORE_DECIMALS } from './model-rules';
import type { Threshold } from './policy';

const NEAR_PERFECT = Math.min(LEAK_AUROC, LEAK_R_SQUARED);

/** A near-perfect model may yet be withheld, and its score would tell a few errors from none. */
export function discloseStandings(leaderboard: Standings, { access }: Threshold): Standings {
  const rows = standingsSchema.parse(leaderboard);
  if (access !== 'open' && rows.some(({ score }) => score >= NEAR_PERFECT)) return [];
  return rows.map((row) => ({ ...row, score: Number(row.score.toFixed(SCORE_DECIMALS)) }));
}
