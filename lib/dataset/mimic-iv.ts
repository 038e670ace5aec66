import { MIMIC_IV_CONCEPTS } from './mimic-iv-concepts';
import { HOSPITAL_TABLES } from './mimic-iv-hospital';
import { ICU_TABLES } from './mimic-iv-icu';
import { MIMIC_IV_LABELS } from './mimic-iv-labels';
import { ORDER_TABLES } from './mimic-iv-orders';
import type { Preset } from './preset';

/** The `hosp` and `icu` modules of MIMIC-IV (Johnson et al., Sci Data 2023;10:1). */
export const MIMIC_IV: Preset = {
  layout: 'mimic-iv',
  personTable: 'patients',
  tables: { ...HOSPITAL_TABLES, ...ORDER_TABLES, ...ICU_TABLES },
  labels: MIMIC_IV_LABELS,
  concepts: MIMIC_IV_CONCEPTS,
};
