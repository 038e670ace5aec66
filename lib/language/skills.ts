/** A named expression over concepts, so that it runs on any dataset that binds them. */
export interface Skill {
  name: string;
  /** Raised whenever the expression's results may change. */
  version: number;
  /** How it reads inside a sentence. */
  label: string;
  description: string;
  expression: string;
  unit?: string;
}

export const SKILLS: readonly Skill[] = [
  {
    name: 'age',
    version: 1,
    label: 'age',
    description: 'Age in completed years at the index.',
    expression: 'completed_years(birth_date, index)',
    unit: 'years',
  },
];
