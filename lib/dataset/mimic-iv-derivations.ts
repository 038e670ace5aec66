import type { PresetTable } from './preset';

type Derived = NonNullable<PresetTable['derived']>[string];

export function firstFilledTime(...columns: string[]): Derived {
  return { type: 'time', source: { kind: 'firstFilled', columns } };
}

/** Billing codes are assigned when the admission ends. */
export const DISCHARGE_TIME: Derived = {
  type: 'time',
  source: { kind: 'lookup', table: 'admissions', on: 'hadm_id', column: 'dischtime' },
};

export const ICD_SYSTEM: Derived = {
  type: 'text',
  source: { kind: 'prefixed', prefix: 'icd', column: 'icd_version' },
};
