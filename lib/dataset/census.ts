/** Exact counts taken at import. They stay in the vault's care until the gate releases them. */
export interface Census {
  patients: number;
  tables: Record<string, TableCensus>;
  /** Shown as they are, so they name tables and columns but hold no value and no count. */
  warnings: string[];
}

export interface TableCensus {
  rows: number;
  /** Distinct patients, or null for a dictionary. */
  patients: number | null;
}
