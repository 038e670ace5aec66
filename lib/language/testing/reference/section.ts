import type { ColumnType, Mapping, Table } from '@/lib/dataset/mapping';
import { checkStudy } from '@/lib/study/check/check';
import { studySpecSchema } from '@/lib/study/spec';
import { column, type Rows } from '@/lib/study/testing/hospital';
import { studyOf } from '@/lib/study/testing/in-memory';

export type Expected = number | boolean | string | null;

export interface Example {
  expression: string;
  /** For patients A, B and C. */
  values: [Expected, Expected, Expected];
  /** Otherwise it is an outcome, and sees the whole record. */
  isVariable?: boolean;
}

export interface Section {
  title: string;
  text: string;
  /** By name: a line of headings and then a line for each row, with cells between bars. */
  tables: Record<string, string>;
  codeLists?: Record<string, { label: string; codes: string[] }>;
  examples: Example[];
}

export const PATIENTS = ['A', 'B', 'C'];
export const INDEX = '2021-03-10';

export function example(expression: string, ...values: Example['values']): Example {
  return { expression, values };
}

export function variable(expression: string, ...values: Example['values']): Example {
  return { expression, values, isVariable: true };
}

const TYPES: Record<string, ColumnType> = {
  ...{ time: 'time', end: 'time', known: 'time', born: 'time', died: 'time' },
  ...{ code: 'code', system: 'text', ward: 'text', value: 'number', dose: 'number' },
  ...{ ancestor_concept_id: 'code', descendant_concept_id: 'code' },
};

function table(name: string, one: string, many: string, names: string[]): Table {
  const roles = names.filter((each) =>
    ['time', 'end', 'known', 'code', 'system', 'value'].includes(each),
  );
  const isKnownLater = (each: string) => each === 'end' || each === 'died';
  return {
    name,
    storedAs: name,
    noun: { one, many },
    roles: { person: 'id', ...Object.fromEntries(roles.map((role) => [role, role])) },
    columns: [
      column('id', 'code', { closed: 'identifier' }),
      ...names.map((each) => column(each, TYPES[each], isKnownLater(each) ? { known: each } : {})),
    ],
  };
}

/** The invented dataset of every example. */
const MAPPING: Mapping = {
  formatVersion: 1,
  layout: 'tables',
  personTable: 'patients',
  tables: [
    table('patients', 'patient', 'patients', ['born', 'died']),
    table('stays', 'stay', 'stays', ['time', 'end', 'ward']),
    table('labs', 'laboratory result', 'laboratory results', ['time', 'known', 'code', 'value']),
    table('pressures', 'reading', 'readings', ['time', 'value']),
    table('diagnoses', 'diagnosis', 'diagnoses', ['time', 'code', 'system']),
    table('drugs', 'prescription', 'prescriptions', ['time', 'end', 'code', 'dose']),
    {
      ...table('concept_ancestor', 'link', 'links', [
        'ancestor_concept_id',
        'descendant_concept_id',
      ]),
      roles: {},
    },
  ],
  concepts: [
    { name: 'birth_date', label: 'date of birth', kind: 'attribute', expression: 'patients.born' },
    { name: 'death_date', label: 'date of death', kind: 'attribute', expression: 'patients.died' },
    {
      name: 'creatinine',
      label: 'creatinine',
      kind: 'measurement',
      unit: 'mg/dL',
      expression: 'labs.where(code == "creatinine" and not missing(value))',
    },
    {
      name: 'mean_arterial_pressure',
      label: 'mean arterial pressure',
      kind: 'measurement',
      unit: 'mmHg',
      expression: 'pressures.where(not missing(value))',
    },
  ],
};

export function cellsIn(table: string): string[][] {
  const lines = table.trim().split('\n');
  return lines.map((line) => line.split('|').map((cell) => cell.trim()));
}

function rowsOf({ tables }: Section): Rows {
  const rows: Rows = { patients: PATIENTS.map((id) => ({ id })) };
  for (const [name, text] of Object.entries(tables)) {
    const [headings, ...lines] = cellsIn(text);
    const valueOf = (cell: string, place: number) => {
      if (cell === '') return null;
      return TYPES[headings[place]] === 'number' ? Number(cell) : cell;
    };
    rows[name] = lines.map((cells) =>
      Object.fromEntries(cells.map((cell, place) => [headings[place], valueOf(cell, place)])),
    );
  }
  return rows;
}

const COHORT = { entry: 'patients', index: `date("${INDEX}")` };

export function valuesOf(section: Section, { expression, isVariable }: Example) {
  const study = studyOf(MAPPING, rowsOf(section), COHORT, { codeLists: section.codeLists });
  return isVariable ? study.variable(expression) : study.outcome(expression);
}

export function readingOf({ codeLists }: Section, { expression, isVariable }: Example): string {
  const asked = { [isVariable ? 'variables' : 'outcomes']: { asked: expression } };
  const spec = studySpecSchema.parse({ cohort: COHORT, codeLists, ...asked });
  const { problems, reading } = checkStudy(spec, MAPPING);
  if (problems[0]) throw new Error(`${expression}: ${problems[0].message}`);
  return reading.names.asked.text;
}
