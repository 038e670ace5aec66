import type { PresetConcept } from './preset';

function attribute(name: string, label: string, column: string): PresetConcept {
  const expression = `patients.${column}`;
  return { name, label, kind: 'attribute', expression, reads: ['patients', column] };
}

function measurementIn(table: string) {
  return (name: string, label: string, unit: string, ...items: number[]): PresetConcept => {
    const test = items.length === 1 ? `== ${items[0]}` : `in [${items.join(', ')}]`;
    const expression = `${table}.where(itemid ${test} and not missing(valuenum))`;
    const reads: PresetConcept['reads'] = [table, 'itemid', 'valuenum'];
    return { name, label, kind: 'measurement', expression, unit, reads };
  };
}

const laboratory = measurementIn('labevents');
const vitalSign = measurementIn('chartevents');

function quoted(codes: string[]): string {
  return codes.map((code) => `"${code}"`).join(', ');
}

function condition(name: string, label: string, icd10: string, icd9: string): PresetConcept {
  const codes = [
    ...icd10.split(' ').map((code) => `icd10:${code}`),
    ...icd9.split(' ').map((code) => `icd9:${code}`),
  ];
  return {
    name,
    label: `${label} diagnosis`,
    kind: 'condition',
    expression: `diagnoses_icd.codes(${quoted(codes)})`,
    reads: ['diagnoses_icd', 'icd_code', 'icd_system'],
  };
}

function drug(name: string, ...spellings: string[]): PresetConcept {
  return {
    name,
    label: `${name} prescription`,
    kind: 'drug',
    expression: `prescriptions.codes(${quoted(spellings)})`,
    reads: ['prescriptions', 'drug'],
  };
}

export const MIMIC_IV_CONCEPTS: PresetConcept[] = [
  attribute('birth_date', 'date of birth', 'birth_date'),
  attribute('sex', 'sex', 'gender'),

  laboratory('creatinine', 'creatinine', 'mg/dL', 50912),
  laboratory('urea_nitrogen', 'urea nitrogen', 'mg/dL', 51006),
  laboratory('sodium', 'sodium', 'mmol/L', 50983),
  laboratory('potassium', 'potassium', 'mmol/L', 50971),
  laboratory('bicarbonate', 'bicarbonate', 'mmol/L', 50882),
  laboratory('glucose', 'glucose', 'mg/dL', 50931),
  laboratory('haemoglobin', 'haemoglobin', 'g/dL', 51222),
  laboratory('platelets', 'platelet count', '×10⁹/L', 51265),
  laboratory('white_cell_count', 'white cell count', '×10⁹/L', 51301, 51300),
  laboratory('lactate', 'lactate', 'mmol/L', 50813),
  laboratory('bilirubin', 'total bilirubin', 'mg/dL', 50885),

  vitalSign('heart_rate', 'heart rate', 'beats/min', 220045),
  vitalSign('respiratory_rate', 'respiratory rate', 'breaths/min', 220210, 224690),
  vitalSign('mean_arterial_pressure', 'mean arterial pressure', 'mmHg', 220052, 220181, 225312),
  vitalSign('oxygen_saturation', 'oxygen saturation', '%', 220277),
  // Nine in ten temperatures are charted in Fahrenheit, and a concept never mixes units.
  vitalSign('temperature', 'temperature charted in Fahrenheit', '°F', 223761),
  vitalSign('temperature_celsius', 'temperature charted in Celsius', '°C', 223762),

  condition('heart_failure', 'heart failure', 'I50*', '428*'),
  condition('diabetes', 'diabetes', 'E08* E09* E10* E11* E13*', '249* 250*'),
  condition('chronic_kidney_disease', 'chronic kidney disease', 'N18*', '585*'),
  condition('copd', 'COPD', 'J41* J42* J43* J44*', '491* 492* 496*'),
  // Flutter has codes of its own under I48.
  condition('atrial_fibrillation', 'atrial fibrillation', 'I480 I481* I482* I4891', '42731'),
  condition('hypertension', 'hypertension', 'I10* I11* I12* I13* I15*', '401* 402* 403* 404* 405*'),
  condition('sepsis', 'sepsis', 'A40* A41* R652*', '038* 99591 99592 78552'),

  drug('furosemide', 'furosemide*'),
  drug('insulin', 'insulin*'),
  drug('vancomycin', 'vancomycin*'),
  drug('norepinephrine', 'norepinephrine*'),
  // A prefix would take in line flushes.
  drug('heparin', 'heparin', 'heparin sodium*'),
];
