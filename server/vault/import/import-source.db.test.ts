import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import type { StoredDataset } from '@/lib/dataset/mapping';
import type { WorkControl } from '@/lib/progress';
import { isRefusal } from '@/lib/refusal';
import { studySpecSchema } from '@/lib/study/spec';
import { generatePatients } from '@/lib/synthetic/hospital';
import { HOSPITAL_DEATH, ICU_READMISSION, type PlantedRisk } from '@/lib/synthetic/planted-risks';
import { deathTerms, readmissionTerms } from '@/lib/synthetic/risk-terms';
import { hasSharedData, sharedPath } from '@/server/testing/shared-data';
import { extractFrame } from '../cohort/extract';
import { vaultPool } from '../connection';
import { writeSyntheticHospital } from '../synthetic/write-hospital';
import { zipOf } from './formats/testing/zips';
import { importSource } from './import-source';
import { folderOf } from './testing/files';

let imports = 0;

async function load(path: string, personColumn?: string, control?: WorkControl) {
  const schema = `import_${++imports}`;
  return { schema, ...(await importSource({ path, schema, personColumn }, control)) };
}

const loadCsv = (content: string | Buffer, personColumn?: string) =>
  load(folderOf({ 'ward.csv': content }), personColumn);

async function rowsOf({ schema, mapping }: StoredDataset, place = 0): Promise<unknown[][]> {
  const { storedAs, columns } = mapping.tables[place]!;
  const values = columns.flatMap(({ source, type }) =>
    source.kind === 'stored' ? [`"${source.name}"${type === 'time' ? '::text' : ''}`] : [],
  );
  const text = `SELECT _row, ${values.join(', ')} FROM ${schema}."${storedAs}" ORDER BY _row`;
  return (await vaultPool().query({ text, rowMode: 'array' })).rows;
}

async function lastSchemaExists(): Promise<boolean> {
  const found = 'SELECT 1 FROM pg_namespace WHERE nspname = $1';
  return (await vaultPool().query(found, [`import_${imports}`])).rowCount === 1;
}

async function expectRefusal(importing: Promise<unknown>, message: RegExp) {
  const error = await importing.then(
    () => new Error('It was imported'),
    (thrown: Error) => thrown,
  );
  expect(error.message).toMatch(message);
  expect(isRefusal(error)).toBe(true);
  expect(error.message).not.toMatch(/ZQ-|CANARY/i);
  expect(await lastSchemaExists()).toBe(false);
}

const longFile = (rows: number) =>
  `id,level\n${Array.from({ length: rows }, (_, row) => `ZQ-${row % 1000},${row}.5\n`).join('')}`;

describe('a flat file', () => {
  const CLEAN =
    'id,seen,level,died,ward\n001,2024-01-13 08:30,0.75,true,Médecine\n01,,?,false,None\n';

  it.each([
    ['as it is', CLEAN],
    ['gzipped under a plain name', gzipSync(CLEAN)],
    ['with a byte-order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
    ['in Latin-1', Buffer.from(CLEAN, 'latin1')],
    ['in UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
    ['with a title and a footnote', `CANARY study,,,,\n\n${CLEAN}\nNote: CANARY was left out\n`],
    ['with its names repeated', `${CLEAN}${CLEAN.split('\n')[0]}\n`],
    ['with tabs', CLEAN.replaceAll(',', '\t')],
    ['with semicolons and decimal commas', CLEAN.replaceAll(',', ';').replace('0.75', '0,75')],
    ['with Excel’s separator line', `sep=;\n${CLEAN.replaceAll(',', ';')}`],
    ['with quotes and spaces', CLEAN.replace(/[^,\n]+/g, ' "$&"')],
    ['with blank lines and spare separators', `${CLEAN.replaceAll('\n', ',\n\n')},,,,,\n`],
  ])('is stored in typed columns %s', async (_, content) => {
    const dataset = await loadCsv(content, 'ID');
    expect(await rowsOf(dataset)).toEqual([
      [1, '001', '2024-01-13 08:30:00', 0.75, true, 'Médecine'],
      [2, '01', null, null, false, 'None'],
    ]);
    expect(dataset.mapping.tables[0]).toMatchObject({ name: 'ward', roles: { person: 'id' } });
    expect(dataset.census).toMatchObject({
      patients: 2,
      tables: { ward: { rows: 2, patients: 2 } },
    });
  });

  it('is read from a zip, whose unpacked copy is removed however the import ends', async () => {
    const zipped = async (content: string) =>
      folderOf({ 'a.zip': await zipOf({ 'ward.csv': content }) });
    expect((await load(await zipped(CLEAN), 'id')).census.patients).toBe(2);
    await expectRefusal(load(join(await zipped('id,age\nZQ-1\n'), 'a.zip')), /too few fields/);
    expect(readdirSync(join(process.env.WARDLAB_HOME!, 'scratch'))).toEqual([]);
  });

  it('stores what the answers make of it', async () => {
    const path = folderOf({
      'ward.csv': 'id,BP,crp,seen\nA,120/80,<5,01/02/2024\n,99/60,7,\n,99/60,7,\n',
    });
    await expectRefusal(load(path, 'id'), /--blank-ids.*--dates day-first/s);
    const schema = `import_${++imports}`;
    const answers = {
      ...({ person: 'id', blankIds: 'fillDown', duplicates: 'drop', dates: 'dayFirst' } as const),
      columns: { bp: { pairs: 'split' }, crp: { limits: 'half' } } as const,
    };
    expect(await rowsOf({ schema, ...(await importSource({ path, schema, answers })) })).toEqual([
      [1, 'A', 120, 80, 2.5, '2024-02-01 00:00:00'],
      [2, 'A', 99, 60, 7, null],
    ]);
  });

  it('tells apart ids that are equal as numbers', async () => {
    const ids = ['001', '01', '1', '9007199254740992', '9007199254740993', '1'];
    const { census } = await loadCsv(`id,age\n${ids.map((id) => `${id},50\n`).join('')}`, 'id');
    expect(census.patients).toBe(5);
  });

  it('counts rows as patients if no column is named, and warns if ids repeat', async () => {
    const { census } = await loadCsv('patient_id,age\nZQ-1,54\nZQ-2,CANARY-1\nZQ-1,61\n');
    expect(census.patients).toBe(3);
    expect(census.warnings.join()).toMatch(/not plain numbers.*: age\..*ids repeat.*: patient_id/);
    expect(census.warnings.join()).not.toMatch(/ZQ-|CANARY|\d/);
  });

  it.each(['patient_id', 'record_id'])('warns if %s first repeats far down', async (name) => {
    const visit = Array.from({ length: 2500 }, (_, row) => `ZQ-${row},50\n`).join('');
    const warningsOf = async (rows) => (await loadCsv(`${name},age\n${rows}`)).census.warnings;
    expect((await warningsOf(visit + visit)).join()).toContain('ids repeat');
    expect((await warningsOf(`${visit},60\n,61\n`)).join()).not.toContain('ids repeat');
  });

  it.each([
    ['Unknown', /lines 3 and 4, column id: The patient’s id is missing/],
    ['-', /lines 3 and 4, column id: The patient’s id is missing/],
    ['1.23457E+11', /line 3, column id: a spreadsheet has rounded/],
    ['1,23457E+11', /line 3, column id: a spreadsheet has rounded/],
  ])('does not make one patient of everyone whose id is %s', async (id, message) => {
    await expectRefusal(loadCsv(`id;age\nZQ-1;50\n${id};60\n${id};70\n`, 'id'), message);
  });

  it('takes any column name', async () => {
    const long = 'é'.repeat(70);
    const dataset = await loadCsv(
      `,xmin,_row,"a""; DROP TABLE x; --",${long}a,${long}b,"two\nlines"\n1,2,3,4,5,6,7\n`,
    );
    expect(dataset.mapping.tables[0]!.columns.map(({ name }) => name)).toEqual([
      ...['column_1', 'xmin', 'column_3', 'a"; DROP TABLE x; --'],
      ...[`${long}a`, `${long}b`, 'two lines'],
    ]);
    expect(await rowsOf(dataset)).toEqual([[1, 1, 2, 3, 4, 5, 6, 7]]);
  });

  it('numbers rows across batches, with progress that only rises', async () => {
    const fractions: number[] = [];
    const dataset = await load(folderOf({ 'ward.csv': longFile(120_000) }), 'id', {
      onProgress: ({ fraction }) => fractions.push(fraction),
    });
    const { rows } = await vaultPool().query(
      `SELECT count(*)::int AS rows FROM ${dataset.schema}.ward WHERE level = _row - 0.5`,
    );
    expect([rows[0].rows, dataset.census.patients]).toEqual([120_000, 1000]);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
  });

  const wide = (count: number, cell: (column: number) => string) =>
    `${Array.from({ length: count }, (_, column) => cell(column)).join(',')}\n`;

  it.each<[string | Buffer, RegExp]>([
    ['', /ward.csv is empty/],
    ['id,age\n', /no rows/],
    ['id,age\nZQ-7731,54\nZQ-7733,47,CANARY-2\n', /ward.csv, line 3: There are too many fields/],
    ['id,age\nZQ-7731\n', /line 2: There are too few fields.*column 2/],
    ['id,age\nZQ-7731,"CANARY,1"x\n', /line 2, column 2: a double quote/],
    ['id,age\nZQ-7731,"CANARY\nZQ-7732,5\n', /ends inside a quote/],
    ['id,age\nZQ-7731,CANARY\0\n', /line 2: there is a NUL/],
    ['id,age\nZQ-7731,5\nTotal,5\n', /line 3: The table ends with .* a total/],
    ['id,level\n,CANARY/L\nZQ-1,5\nZQ-2,6\nZQ-3,7\n', /line 2: This looks like units/],
    ['ZQ-7731,54\nZQ-7732,CANARY-1\nZQ-7731,61\n', /looks like data/],
    ['ZQ-7732,CANARY-1\nZQ-7731,54\nZQ-7733,61\n', /looks like data/],
    ['Canary Jones,F,NA\nAda Smith,F,61\nBen Cole,M,47\n', /looks like data/],
    ['Canary Jones,Leeds\nAda Smith,York\n', /looks like data/],
    [Buffer.from('PK\x03\x04CANARY', 'latin1'), /is a zip archive/],
    [gzipSync(longFile(1000)).subarray(0, 2000), /cut short/],
    [wide(901, (column) => `c${column}`), /more than 900 columns/],
    [wide(900, (column) => `c_${column}`) + wide(900, () => 'CANARY word'), /too wide/],
    [`id,note\nZQ-1,${'CANARY '.repeat(200_000)}\n`, /line 2, column 2: the row is over the limit/],
  ])('is refused with no value in the message (%#)', async (content, message) => {
    await expectRefusal(loadCsv(content), message);
  });

  it('refuses a person column that is not there', async () => {
    await expectRefusal(loadCsv('patient_nbr,age\nZQ-1,5\n', 'patient'), /mean “patient_nbr”/);
  });

  it('finds the person column beneath a title', async () => {
    const content = 'CANARY study,,\nid,age,sex\nZQ-1,5,F\nZQ-2,6,F\nZQ-3,7,M\n';
    expect((await loadCsv(content, 'id')).census.patients).toBe(3);
  });

  it.each(['ZQ-0,<5,', 'ZQ-0,unknown,', 'ZQ-0,pending,60'])(
    'takes %s for a patient',
    async (row) => {
      const { census } = await loadCsv(`id,level,age\n${row}\nZQ-1,5,61\nZQ-2,6,62\nZQ-3,7,63\n`);
      expect(census.patients).toBe(4);
    },
  );

  it('leaves nothing after a bad last row', async () => {
    await expectRefusal(
      loadCsv(`${longFile(120_000)},1.5\n`, 'id'),
      /line 120002, column id: The patient’s id is missing/,
    );
  });

  it('leaves nothing when it is cancelled part of the way through', async () => {
    const cancel = new AbortController();
    const importing = load(folderOf({ 'ward.csv': longFile(250_000) }), 'id', {
      signal: cancel.signal,
      onProgress: ({ fraction }) => fraction > 0.4 && cancel.abort(),
    });
    await expect(importing).rejects.toMatchObject({ name: 'AbortError' });
    expect(await lastSchemaExists()).toBe(false);
  });

  it('never touches a schema that exists', async () => {
    const first = await loadCsv('id,age\nA,5\n');
    const path = folderOf({ 'ward.csv': 'id,age\nB,6\n' });
    await expect(importSource({ path, schema: first.schema })).rejects.toThrow(/42P06/);
    expect(await rowsOf(first)).toEqual([[1, 'A', 5]]);
  });
});

describe('a MIMIC-IV folder', () => {
  const PATIENTS = 'SUBJECT_ID,gender,dod\n01,F,2150-03-02\n1,M,\n';

  it('may have any letter case, missing tables, and extra columns and files', async () => {
    const dataset = await load(
      folderOf({
        'mimic/HOSP/Patients.CSV': PATIENTS,
        'mimic/icu/icustays.csv.gz': gzipSync(
          'subject_id,intime,bed,nurse_name\n1,2150-03-01,4,Canary\n2,2150-03-01,7,Jones\n',
        ),
        'mimic/hosp/d_labitems.csv': 'itemid,label\n50912,Creatinine\n',
        'mimic/hosp/extra.csv': 'a\n1\n',
      }),
    );
    expect(dataset.census.tables).toEqual({
      patients: { rows: 2, patients: 2 },
      d_labitems: { rows: 1, patients: null },
      icustays: { rows: 2, patients: 2 },
    });
    expect(dataset.census.warnings.join()).toMatch(/extra.csv.*not in the patients table/);
    expect(dataset.mapping.tables[2]!.columns.slice(2)).toMatchObject([
      { name: 'bed', type: 'number' },
      { name: 'nurse_name', closed: 'identifier' },
    ]);
    expect((await rowsOf(dataset))[0]!.slice(3)).toEqual(['2150-03-02 00:00:00']);
  });

  it('reads an id that was saved as 20001.0 as the 20001 of other tables', async () => {
    const labs = 'subject_id,hadm_id,itemid,charttime\n1,20001.0,50912.0,\n1,,50912,\n';
    const dataset = await load(folderOf({ 'patients.csv': PATIENTS, 'labevents.csv': labs }));
    expect(await rowsOf(dataset, 1)).toEqual([
      [1, '1', '20001', '50912', null],
      [2, '1', null, '50912', null],
    ]);
  });

  it.each([
    [
      'icustays.csv',
      'subject_id,intime\n1,CANARY\n',
      /icustays.csv, line 2, column intime: .* not a date/,
    ],
    ['icustays.csv', 'ZQ-1,CANARY\nZQ-2,CANARY\n', /has none of the columns/],
    ['icustays.csv', 'subject_id,stay_id,intime\n1,ZQ-1,\n1,ZQ-1,\n', /stay_id: rows 1 and 2/],
  ])('is refused whole for a fault in %s', async (name, content, message) => {
    await expectRefusal(load(folderOf({ 'patients.csv': PATIENTS, [name]: content })), message);
  });

  it('is refused if two files hold one table', async () => {
    const stays = 'subject_id,stay_id,intime\n1,1,\n';
    const files = {
      'patients.csv': PATIENTS,
      'icustays.csv': stays,
      'hosp/patients.csv.gz': PATIENTS,
    };
    await expectRefusal(load(folderOf(files)), /Keep one/);
  });

  it('refuses other folders and paths', async () => {
    await expectRefusal(load(folderOf({})), /no CSV file/);
    await expectRefusal(
      load(folderOf({ 'patients.csv': 'id\nA\n', 'b.csv': 'b\n1\n' })),
      /several tables/,
    );
    await expectRefusal(load(join(folderOf({}), 'gone.csv')), /no file or folder named gone.csv/);
  });

  it('shows a study the very terms from which the synthetic hospital drew its outcomes', async () => {
    const options = { patients: 200, seed: 3 };
    const folder = folderOf({});
    await writeSyntheticHospital(folder, options);
    const dataset = await load(folder);
    expect(dataset.census).toMatchObject({ patients: 200, warnings: [] });

    async function termsInStudy({ entry, index, exclude, terms, outcome }: PlantedRisk<string>) {
      const names = Object.keys(terms).map((name) => `term_${name}`);
      const spec = studySpecSchema.parse({
        title: 'Planted risk',
        dataset: 'synthetic',
        cohort: { entry, index, criteria: exclude ? [{ exclude }] : [] },
        variables: Object.fromEntries(
          Object.values(terms).map(({ expression }, place) => [names[place], expression]),
        ),
        outcomes: { outcome },
      });
      const frame = await extractFrame(dataset, spec, { names, outcomes: ['outcome'] });
      const columns = [
        ...names.map((name) => frame.columns.get(name)),
        frame.outcomes.get('outcome'),
      ];
      return Array.from(frame.person, (_, row) =>
        columns.map((column) => (column?.kind === 'category' ? undefined : column?.values[row])),
      );
    }
    const asNumbers = (terms: object, outcome: boolean) =>
      [...Object.values(terms), outcome].map((value) => Number(value ?? NaN));

    const patients = [...generatePatients(options)];
    expect(await termsInStudy(ICU_READMISSION)).toEqual(
      patients.flatMap((patient) => {
        const stays = patient.admissions.flatMap(({ icuStays }) => icuStays);
        return stays.flatMap((stay, place) => {
          const returned = (stays[place + 1]?.start ?? Infinity) - stay.end <= 30 * 86_400_000;
          return stay.end === patient.died
            ? []
            : [asNumbers(readmissionTerms(patient, stay), returned)];
        });
      }),
    );
    expect(await termsInStudy(HOSPITAL_DEATH)).toEqual(
      patients.flatMap((patient) =>
        patient.admissions.map((admission) =>
          asNumbers(deathTerms(patient, admission), admission.destination === 'died'),
        ),
      ),
    );
  });
});

describe.skipIf(!hasSharedData)('public data', () => {
  it('reads diabetes-130', async () => {
    const path = sharedPath('data/diabetes-130/diabetic_data.csv.gz');
    const { mapping, census } = await load(path, 'patient_nbr');
    expect(census.tables).toEqual({ diabetic_data: { rows: 101_766, patients: 71_518 } });
    const { columns } = mapping.tables[0]!;
    expect(columns.filter(({ closed }) => closed).map(({ name }) => name)).toEqual([
      'encounter_id',
      'patient_nbr',
    ]);
    expect(Object.fromEntries(columns.map(({ name, type }) => [name, type]))).toMatchObject({
      admission_type_id: 'number',
      diag_1: 'code',
      medical_specialty: 'text',
    });
  });

  it('reads VitalDB, with its byte-order mark and top-coded ages', async () => {
    const { census } = await load(sharedPath('data/vitaldb/clinical_data.csv.gz'), 'subjectid');
    expect(census.tables).toEqual({ clinical_data: { rows: 6388, patients: 6090 } });
    expect(census.warnings).toContain('Ages given only as over 89 were read as 90: age.');
  });
});
