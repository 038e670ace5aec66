import type { Column, ColumnType, Mapping, Table } from '@/lib/dataset/mapping';

function table(name: string, types: Record<string, ColumnType>, roles: Table['roles']): Table {
  const columns = Object.entries(types).map(([column, type]): Column => ({
    name: column,
    type,
    source: { kind: 'stored', name: column },
    ...(column === 'mrn' && { closed: 'identifier' }),
  }));
  return { name, storedAs: name, noun: { one: 'row', many: 'rows' }, columns, roles };
}

/** Three linked tables with local codes, mapped as far as an import maps them. */
export const CLINIC: Mapping = {
  formatVersion: 1,
  layout: 'tables',
  personTable: 'people',
  tables: [
    table(
      'people',
      { mrn: 'code', gender: 'text', dob: 'time', weight: 'text' },
      { person: 'mrn' },
    ),
    table(
      'labs',
      { mrn: 'code', taken: 'time', test: 'text', result: 'number', units: 'text' },
      { person: 'mrn', time: 'taken', code: 'test', value: 'result', unit: 'units' },
    ),
    table(
      'visits',
      { mrn: 'code', admitted: 'time', discharged: 'time', ward: 'text' },
      { person: 'mrn', time: 'admitted', end: 'discharged' },
    ),
  ],
  concepts: [
    {
      name: 'creatinine',
      label: 'creatinine',
      kind: 'measurement',
      expression: 'labs.where(code in ["CREA"])',
      unit: 'mg/dL',
    },
  ],
};

/** A copy of a mapping with a change made to it in place. */
export function changed(change: (mapping: Mapping) => unknown, from: Mapping = CLINIC): Mapping {
  const mapping = structuredClone(from);
  change(mapping);
  return mapping;
}
