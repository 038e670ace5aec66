import type { Scale } from '@/lib/dataset/mapping';
import { addDecimals } from '../decimal';

/** Factors are rounded, and 88.4 µmol/L must still come to exactly 1 mg/dL. */
const DIGITS = 12;

/** By the first scale that fits the row's unit. Unknown if none does. */
export function rescale(value: number, unit: string | null, scales: Scale[]): number | null {
  const scale = scales.find((each) => each.unit === undefined || each.unit === unit);
  if (!scale) return null;
  const { factor, offset = 0 } = scale;
  if (factor === 1 && offset === 0) return value;
  const result = addDecimals(value * factor, offset);
  return Number.isFinite(result) ? Number(result.toPrecision(DIGITS)) : null;
}
