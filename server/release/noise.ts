import { createHmac } from 'node:crypto';
import type { Noise } from '@/lib/disclosure/policy';

/**
 * Cell-key noise: it depends on the statistic and the patients, never on the wording of the query,
 * the person asking or the time, so asking again draws nothing new to average.
 */
export function keyedNoise(secret: string): Noise {
  return (statistic, fingerprint) => {
    const digest = createHmac('sha256', secret).update(`${statistic}:${fingerprint}`).digest();
    const uniform = (place: number) => digest.readUInt32BE(4 * place) / 2 ** 31 - 1;
    // Three uniform draws sum to a bell of unit variance that never passes 3.
    return uniform(0) + uniform(1) + uniform(2);
  };
}
