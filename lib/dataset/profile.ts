import type { Layout, Mapping } from './mapping';

/** What documents, prompts and pages may say about a dataset. */
export interface DatasetProfile {
  name: string;
  version: number;
  layout: Layout;
  calendar?: Mapping['calendar'];
  synthetic: boolean;
  /** Why an admin marked it open. Null means that it is protected. */
  openReason: string | null;
  /** The fewest distinct patients that a released figure may describe. */
  minimumCell: number;
}

export const LAYOUT_NAMES: Record<Layout, string> = {
  flat: 'flat file',
  redcap: 'REDCap',
  tables: 'linked tables',
  'mimic-iv': 'MIMIC-IV',
  omop: 'OMOP CDM',
  inspire: 'INSPIRE',
  synthea: 'Synthea',
};

/** For a list of choices, which has no room for badges. */
export function nameWithTraits({ name, synthetic, openReason }: DatasetProfile): string {
  const traits = [...(synthetic ? ['synthetic'] : []), openReason === null ? 'protected' : 'open'];
  return `${name} (${traits.join(', ')})`;
}
