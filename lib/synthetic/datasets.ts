export const SYNTHETIC_LAYOUTS = ['mimic-iv', 'omop', 'inspire'] as const;
export type SyntheticLayout = (typeof SYNTHETIC_LAYOUTS)[number];

/** The datasets that the app can make. All three hold the same patients. */
export const SYNTHETIC_DATASETS: Record<SyntheticLayout, { name: string; suits: string }> = {
  'mimic-iv': { name: 'synthetic-hospital', suits: 'Readmission to intensive care' },
  omop: { name: 'synthetic-clinic', suits: 'From prediabetes to diabetes' },
  inspire: { name: 'synthetic-surgery', suits: 'Kidney injury after surgery' },
};

export const DEMO_PATIENTS = { patients: 5000, seed: 1 };

/** Past this, patients' ids would run into the range of admissions'. */
export const MAX_SYNTHETIC_PATIENTS = 9_999_999;
