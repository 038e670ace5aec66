/** ICD-9-CM and ICD-10-CM codes without their dots, and a short title. */
export const DIAGNOSES = {
  hypertension: ['4019', 'I10', 'Hypertension'],
  diabetes: ['25000', 'E119', 'Type 2 diabetes'],
  prediabetes: ['79021', 'R7303', 'Prediabetes'],
  high_cholesterol: ['2724', 'E785', 'Raised lipids'],
  coronary_disease: ['41401', 'I2510', 'Coronary artery disease'],
  heart_failure: ['4280', 'I509', 'Heart failure'],
  atrial_fibrillation: ['42731', 'I4891', 'Atrial fibrillation'],
  chronic_kidney_disease: ['5859', 'N189', 'Chronic kidney disease'],
  copd: ['496', 'J449', 'Chronic obstructive pulmonary disease'],
  anaemia: ['2859', 'D649', 'Anaemia'],
  cirrhosis: ['5715', 'K7460', 'Cirrhosis'],

  sepsis: ['0389', 'A419', 'Sepsis'],
  pneumonia: ['486', 'J189', 'Pneumonia'],
  urinary_infection: ['5990', 'N390', 'Urinary tract infection'],
  acute_heart_failure: ['42823', 'I5023', 'Decompensated heart failure'],
  myocardial_infarction: ['41071', 'I214', 'Myocardial infarction without ST elevation'],
  copd_exacerbation: ['49121', 'J441', 'Exacerbation of COPD'],
  gastrointestinal_bleed: ['5789', 'K922', 'Gastrointestinal bleed'],
  stroke: ['43491', 'I639', 'Ischaemic stroke'],
  ketoacidosis: ['25012', 'E1110', 'Diabetic ketoacidosis'],
  hip_fracture: ['8208', 'S72009A', 'Hip fracture'],
  aortic_stenosis: ['4241', 'I350', 'Aortic valve disease'],
  knee_arthritis: ['71536', 'M179', 'Osteoarthritis of the knee'],
  colon_cancer: ['1539', 'C189', 'Colon cancer'],

  acute_kidney_injury: ['5849', 'N179', 'Acute kidney injury'],
  septic_shock: ['78552', 'R6521', 'Septic shock'],
  respiratory_failure: ['51881', 'J9600', 'Acute respiratory failure'],
} satisfies Record<string, [icd9: string, icd10: string, title: string]>;

export type DiagnosisName = keyof typeof DIAGNOSES;

export function icdCodeOf(name: DiagnosisName, version: 9 | 10): string {
  return DIAGNOSES[name][version === 9 ? 0 : 1];
}
