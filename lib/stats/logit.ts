export function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}

export function inverseLogit(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** The negative log likelihood of a 0/1 outcome, without overflow at extreme odds. */
export function logLoss(logOdds: number, outcome: number): number {
  return Math.max(logOdds, 0) - outcome * logOdds + Math.log1p(Math.exp(-Math.abs(logOdds)));
}
