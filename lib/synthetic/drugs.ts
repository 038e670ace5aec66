export interface Drug {
  name: string;
  dose: string;
  unit: string;
  route: string;
  /** The longest course, in days. Without it, the drug runs until discharge. */
  days?: number;
}

export const DRUGS = {
  amlodipine: { name: 'Amlodipine', dose: '5', unit: 'mg', route: 'PO' },
  apixaban: { name: 'Apixaban', dose: '5', unit: 'mg', route: 'PO' },
  aspirin: { name: 'Aspirin', dose: '81', unit: 'mg', route: 'PO' },
  atorvastatin: { name: 'Atorvastatin', dose: '40', unit: 'mg', route: 'PO' },
  cefazolin: { name: 'Cefazolin', dose: '2', unit: 'g', route: 'IV', days: 1 },
  ceftriaxone: { name: 'Ceftriaxone', dose: '1', unit: 'g', route: 'IV', days: 5 },
  furosemide: { name: 'Furosemide', dose: '40', unit: 'mg', route: 'IV' },
  heparin: { name: 'Heparin', dose: '5000', unit: 'UNIT', route: 'SC' },
  insulin: { name: 'Insulin', dose: '10', unit: 'UNIT', route: 'SC' },
  insulin_infusion: {
    name: 'Insulin Regular',
    dose: '100',
    unit: 'UNIT',
    route: 'IV DRIP',
    days: 1,
  },
  lactulose: { name: 'Lactulose', dose: '30', unit: 'mL', route: 'PO' },
  metoprolol: { name: 'Metoprolol Tartrate', dose: '25', unit: 'mg', route: 'PO' },
  morphine: { name: 'Morphine Sulfate', dose: '2', unit: 'mg', route: 'IV', days: 3 },
  norepinephrine: { name: 'Norepinephrine', dose: '8', unit: 'mg', route: 'IV DRIP' },
  pantoprazole: { name: 'Pantoprazole', dose: '40', unit: 'mg', route: 'IV' },
  piperacillin: { name: 'Piperacillin-Tazobactam', dose: '4.5', unit: 'g', route: 'IV', days: 7 },
  prednisone: { name: 'Prednisone', dose: '40', unit: 'mg', route: 'PO', days: 5 },
  tiotropium: { name: 'Tiotropium Bromide', dose: '18', unit: 'mcg', route: 'IH' },
  vancomycin: { name: 'Vancomycin', dose: '1000', unit: 'mg', route: 'IV', days: 4 },
} satisfies Record<string, Drug>;

export type DrugName = keyof typeof DRUGS;
