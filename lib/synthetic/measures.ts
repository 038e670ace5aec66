export interface Measure {
  label: string;
  unit: string;
  decimals: number;
  /** The value in a well person. */
  usual: number;
  /** If so, `perSeverity`, `spread` and the shifts of diagnoses apply to its logarithm. */
  skewed?: boolean;
  perSeverity: number;
  /** Standard deviations between patients, between admissions and between readings. */
  spread: [number, number, number];
  possible: [number, number];
  /** A laboratory's reference range. */
  normal?: [number, number];
}

// prettier-ignore
export const LABS = {
  creatinine:       { label: 'Creatinine',        unit: 'mg/dL',  decimals: 1, usual: 0.76, skewed: true, perSeverity: 0.24, spread: [0.2, 0.2, 0.06],   possible: [0.3, 12],  normal: [0.5, 1.2] },
  urea_nitrogen:    { label: 'Urea nitrogen',     unit: 'mg/dL',  decimals: 0, usual: 14,   skewed: true, perSeverity: 0.2,  spread: [0.2, 0.22, 0.08],  possible: [3, 160],   normal: [6, 20] },
  sodium:           { label: 'Sodium',            unit: 'mEq/L',  decimals: 0, usual: 139,                perSeverity: 0,    spread: [2, 2.6, 1.4],      possible: [115, 162], normal: [135, 145] },
  potassium:        { label: 'Potassium',         unit: 'mEq/L',  decimals: 1, usual: 4,                  perSeverity: 0.1,  spread: [0.2, 0.3, 0.28],   possible: [2.4, 7.5], normal: [3.5, 5.1] },
  bicarbonate:      { label: 'Bicarbonate',       unit: 'mEq/L',  decimals: 0, usual: 26,                 perSeverity: -1.8, spread: [1.5, 2, 1.3],      possible: [5, 45],    normal: [22, 30] },
  glucose:          { label: 'Glucose',           unit: 'mg/dL',  decimals: 0, usual: 102,  skewed: true, perSeverity: 0.1,  spread: [0.1, 0.1, 0.16],   possible: [40, 900],  normal: [70, 100] },
  haemoglobin:      { label: 'Haemoglobin',       unit: 'g/dL',   decimals: 1, usual: 12.4,               perSeverity: -0.4, spread: [1.1, 1, 0.35],     possible: [4.5, 18.5], normal: [12, 17] },
  platelets:        { label: 'Platelet count',    unit: 'K/uL',   decimals: 0, usual: 240,  skewed: true, perSeverity: -0.12, spread: [0.25, 0.2, 0.08], possible: [8, 900],   normal: [150, 400] },
  white_cell_count: { label: 'White cell count',  unit: 'K/uL',   decimals: 1, usual: 7.4,  skewed: true, perSeverity: 0.2,  spread: [0.18, 0.24, 0.12], possible: [0.5, 60],  normal: [4, 11] },
  lactate:          { label: 'Lactate',           unit: 'mmol/L', decimals: 1, usual: 1,    skewed: true, perSeverity: 0.38, spread: [0.1, 0.25, 0.18],  possible: [0.4, 20],  normal: [0.5, 2] },
  bilirubin:        { label: 'Total bilirubin',   unit: 'mg/dL',  decimals: 1, usual: 0.5,  skewed: true, perSeverity: 0.18, spread: [0.35, 0.3, 0.1],   possible: [0.1, 35],  normal: [0, 1.2] },
} satisfies Record<string, Measure>;

// prettier-ignore
export const VITALS = {
  heart_rate:             { label: 'Heart rate',             unit: 'bpm',      decimals: 0, usual: 76,   perSeverity: 8,    spread: [7, 8, 6],         possible: [35, 190] },
  respiratory_rate:       { label: 'Respiratory rate',       unit: 'insp/min', decimals: 0, usual: 16.5, perSeverity: 2.4,  spread: [1.5, 2.2, 2.2],   possible: [8, 50] },
  mean_arterial_pressure: { label: 'Mean arterial pressure', unit: 'mmHg',     decimals: 0, usual: 85,   perSeverity: -6.5, spread: [5, 5, 7],         possible: [35, 150] },
  oxygen_saturation:      { label: 'Oxygen saturation',      unit: '%',        decimals: 0, usual: 97.8, perSeverity: -1,   spread: [0.7, 0.9, 1.3],   possible: [65, 100] },
  temperature:            { label: 'Temperature',            unit: '°F',       decimals: 1, usual: 98.1, perSeverity: 0.15, spread: [0.25, 0.35, 0.5], possible: [93, 106] },
} satisfies Record<string, Measure>;

export type LabName = keyof typeof LABS;
export type VitalName = keyof typeof VITALS;
export type MeasureName = LabName | VitalName;

export const MEASURES: Record<MeasureName, Measure> = { ...LABS, ...VITALS };

/** How far something moves each measure, in that measure's own scale. */
export type Shifts = Partial<Record<MeasureName, number>>;
