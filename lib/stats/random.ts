import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export interface Random {
  /** From 0, and below 1. */
  uniform(): number;
  /** `count` different whole numbers below `size`, in rising order. */
  choose(count: number, size: number): number[];
}

/** A seed's numbered streams do not overlap. */
export function seededRandom(seed: number, stream = 0): Random {
  const generator = xoroshiro128plus(seed);
  // Stream 0 jumps too: the first draws of neighbouring seeds are alike until the state is mixed.
  for (let jumps = 0; jumps <= stream; jumps++) generator.jump();

  return {
    uniform: () => uniformFloat64(generator),
    choose(count, size) {
      const pool = Array.from({ length: size }, (_, index) => index);
      for (let place = 0; place < count; place++) {
        const other = uniformInt(generator, place, size - 1);
        [pool[place], pool[other]] = [pool[other]!, pool[place]!];
      }
      return pool.slice(0, count).sort((a, b) => a - b);
    },
  };
}
