import type { Column, ColumnType, Mapping, Table } from '@/lib/dataset/mapping';

type Cell = string | number | boolean | null;
/** Rows by table. Times are written as `2021-03-01` or `2021-03-01 10:00`. */
export type Rows = Record<string, Record<string, Cell>[]>;

export function column(name: string, type: ColumnType, more: Partial<Column> = {}): Column {
  return { name, type, source: { kind: 'stored', name }, ...more };
}

const id = column('id', 'code', { closed: 'identifier' });
const stayId = column('stay_id', 'code', { closed: 'identifier' });

function table(name: string, noun: [string, string], roles: Table['roles'], columns: Column[]) {
  return { name, storedAs: name, noun: { one: noun[0], many: noun[1] }, roles, columns };
}

/** A small hospital with one table of each sort. */
export const HOSPITAL: Mapping = {
  formatVersion: 1,
  layout: 'mimic-iv',
  personTable: 'patients',
  tables: [
    table('patients', ['patient', 'patients'], { person: 'id' }, [
      id,
      column('gender', 'text'),
      column('born', 'time'),
      column('died', 'time', { known: 'died' }),
      column('surname', 'text', { closed: 'identifier' }),
    ]),
    table('stays', ['ICU stay', 'ICU stays'], { person: 'id', time: 'intime', end: 'outtime' }, [
      id,
      stayId,
      column('intime', 'time'),
      column('outtime', 'time', { known: 'outtime' }),
      column('los', 'number', { known: 'outtime' }),
      column('ward', 'text'),
      column('planned', 'boolean'),
    ]),
    table(
      'labs',
      ['laboratory result', 'laboratory results'],
      { person: 'id', time: 'taken', known: 'stored', code: 'item', value: 'valuenum' },
      [
        id,
        column('item', 'code'),
        column('taken', 'time'),
        column('stored', 'time'),
        column('value', 'text'),
        column('valuenum', 'number'),
        column('comment', 'text', { closed: 'freeText' }),
        column('tube', 'number', { closed: 'identifier' }),
      ],
    ),
    table(
      'diagnoses',
      ['diagnosis', 'diagnoses'],
      { person: 'id', time: 'billed', code: 'icd', system: 'icd_system' },
      [
        id,
        stayId,
        column('icd', 'code'),
        column('version', 'number'),
        column('icd_system', 'text', {
          source: { kind: 'prefixed', prefix: 'icd', column: 'version' },
        }),
        column('billed', 'time', {
          source: { kind: 'lookup', table: 'stays', on: 'stay_id', column: 'outtime' },
        }),
      ],
    ),
    table('items', ['test', 'tests'], { code: 'item' }, [column('item', 'code')]),
  ],
  concepts: [
    { name: 'birth_date', label: 'date of birth', kind: 'attribute', expression: 'patients.born' },
    { name: 'sex', label: 'sex', kind: 'attribute', expression: 'patients.gender' },
    {
      name: 'creatinine',
      label: 'creatinine',
      kind: 'measurement',
      unit: 'mg/dL',
      expression: 'labs.where(item == 50912 and not missing(value))',
    },
    {
      name: 'heart_failure',
      label: 'heart failure diagnosis',
      kind: 'condition',
      expression: 'diagnoses.codes("icd10:I50*", "icd9:428*")',
    },
  ],
};

/** A flat file with no person column. */
export function flatFile(columns: Record<string, ColumnType>): Mapping {
  const made = Object.entries(columns).map(([name, type]) => column(name, type));
  const tables = [table('data', ['record', 'records'], {}, made)];
  return { formatVersion: 1, layout: 'flat', tables, concepts: [] };
}
