import { inverseLogit } from '../logit';
import { seededRandom } from '../random';

export type Draws = ReturnType<typeof drawsFrom>;

export function drawsFrom(seed: number) {
  const { uniform } = seededRandom(seed);
  return {
    uniform,
    /** Standard normal (Box and Muller 1958). */
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
    below: (size: number) => Math.floor(uniform() * size),
    event: (logOdds: number) => uniform() < inverseLogit(logOdds),
  };
}
