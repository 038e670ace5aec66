import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { parse as parseCsv } from 'csv-parse/sync';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import type { StoredDataset } from '@/lib/dataset/mapping';
import { checkStudy } from '@/lib/study/check';
import type { Frame } from '@/lib/study/frame';
import { studySpecSchema } from '@/lib/study/spec';
import { hospitalRows, hospitalStudy, REQUEST } from '@/lib/study/testing/arbitraries';
import { flatFile, HOSPITAL } from '@/lib/study/testing/hospital';
import { cellsOf, frameOf, peopleOf } from '@/lib/study/testing/in-memory';
import { hasSharedData, sharedPath } from '@/server/testing/shared-data';
import { importSource } from '../import/import-source';
import { extractFrame } from './extract';
import { storeRows } from './testing/store-rows';

const study = (written: object) => studySpecSchema.parse(written);
const asking = (...names: string[]) => ({ names, outcomes: [] });

function attritionOf({ selection }: Frame): number[] {
  return Array.from(
    { length: selection.unknown.length + 1 },
    (_, step) => selection.removedAt.filter((removed) => removed === 0 || removed > step).length,
  );
}

describe('extractFrame', () => {
  it('gives what every row in one batch would, whatever is filtered in SQL or batched', async () => {
    const studies = fc.array(fc.tuple(hospitalStudy, fc.constantFrom(1, 300, 1e6)), {
      minLength: 8,
      maxLength: 8,
    });
    let entries = 0;
    await fc.assert(
      fc.asyncProperty(hospitalRows, studies, async (rows, cases) => {
        const dataset = await storeRows(HOSPITAL, rows);
        for (const [spec, batchCells] of cases) {
          const frame = await extractFrame(dataset, spec, REQUEST, {}, batchCells);
          expect(frame).toEqual(await frameOf(HOSPITAL, rows, spec, REQUEST));
          entries += frame.person.length;
        }
      }),
      { seed: 1, numRuns: 12, endOnFailure: true },
    );
    expect(entries).toBeGreaterThan(100);
  });

  it('numbers the people of a flat file by row, and keeps awkward names and text as they are', async () => {
    const mapping = flatFile({ 'a "b"; --': 'text', dose: 'number' });
    const awkward = `'); DROP TABLE data; --\\ "NULL" {a,b}`;
    const data = Array.from({ length: 12 }, (_, row) => ({
      'a "b"; --': row % 5 === 0 ? awkward : 'plain',
      dose: row / 10,
    }));
    const dataset = await storeRows(mapping, { data });
    const entry = `data.where(\`a "b"; --\` == ${JSON.stringify(awkward)})`;
    for (const batchCells of [1, 1000]) {
      const request = asking('A "B"; --', 'dose');
      const frame = await extractFrame(
        dataset,
        study({ cohort: { entry } }),
        request,
        {},
        batchCells,
      );
      expect(frame.personIds).toEqual(['1', '6', '11']);
      expect(cellsOf(frame.columns.get('dose'))).toEqual([0, 0.5, 1]);
      expect(cellsOf(frame.columns.get('A "B"; --'))).toEqual([awkward, awkward, awkward]);
    }
  });

  it('looks a column up within the patient, and never multiplies a row', async () => {
    const dataset = await storeRows(HOSPITAL, {
      patients: [{ id: 'A' }, { id: 'B' }],
      stays: [
        { id: 'A', stay_id: 's1', outtime: '2021-01-05' },
        { id: 'A', stay_id: 's1', outtime: '2021-01-09' },
      ],
      diagnoses: [
        { id: 'A', stay_id: 's1' },
        { id: 'B', stay_id: 's1' },
      ],
    });
    const variables = {
      rows: 'diagnoses.count()',
      day: 'days(diagnoses.max(time) - date("2021-01-01"))',
    };
    const spec = study({ cohort: { entry: 'patients' }, variables });
    const frame = await extractFrame(dataset, spec, asking('rows', 'day'));
    expect(cellsOf(frame.columns.get('rows'))).toEqual([1, 1]);
    expect(cellsOf(frame.columns.get('day'))).toEqual([4, null]);
  });

  it('gives an empty frame when nobody has an entry', async () => {
    const spec = study({ cohort: { entry: 'stays', criteria: [{ include: 'age > 1' }] } });
    const frame = await extractFrame(await storeRows(HOSPITAL, {}), spec, asking('age', 'sex'));
    expect(attritionOf(frame)).toEqual([0, 0]);
    expect(frame.columns.get('sex')).toEqual({
      kind: 'category',
      levels: [],
      codes: new Int32Array(),
    });
  });

  it('refuses problems in the cohort and in what is asked for, and no others', async () => {
    const dataset = await storeRows(HOSPITAL, { stays: [{ id: 'A', intime: '2021-01-01' }] });
    const spec = study({ cohort: { entry: 'stays' }, variables: { broken: 'creatinin.count()' } });
    expect(peopleOf(await extractFrame(dataset, spec, asking('age')))).toEqual(['A']);
    await expect(extractFrame(dataset, spec, asking('broken'))).rejects.toMatchObject({
      name: 'Refusal',
      message: expect.stringContaining('Did you mean "creatinine"?'),
    });
    await expect(extractFrame(dataset, spec, asking('stay_id'))).rejects.toThrow('identifier');
    await expect(extractFrame(dataset, study({}), asking())).rejects.toThrow(
      'Cohort entry: Choose',
    );
  });

  it('reports progress, and stops when told to', async () => {
    const stays = ['A', 'B', 'C', 'D'].map((id) => ({ id, intime: '2021-01-01' }));
    const dataset = await storeRows(HOSPITAL, { stays });
    const spec = study({ cohort: { entry: 'stays' } });
    const fractions: number[] = [];
    await extractFrame(
      dataset,
      spec,
      asking(),
      { onProgress: ({ fraction }) => fractions.push(fraction) },
      1,
    );
    expect(fractions).toEqual([0, 0.25, 0.5, 0.75, 1]);

    const stopper = new AbortController();
    const control = { signal: stopper.signal, onProgress: () => stopper.abort() };
    await expect(extractFrame(dataset, spec, asking(), control, 1)).rejects.toMatchObject({
      name: 'AbortError',
    });
  });
});

function sharedStudy(name: string) {
  return study(parseYaml(readFileSync(sharedPath('studies', name), 'utf8')));
}

function sharedRows(...parts: string[]): Record<string, string>[] {
  const bytes = readFileSync(sharedPath(...parts));
  return parseCsv(parts.at(-1).endsWith('.gz') ? gunzipSync(bytes) : bytes, { columns: true });
}

describe.skipIf(!hasSharedData)('the MIMIC-IV demo', () => {
  let dataset: StoredDataset;
  beforeAll(async () => {
    const { mapping } = await importSource({
      path: sharedPath('data/mimic-iv-demo'),
      schema: 'mimic',
    });
    dataset = { schema: 'mimic', mapping };
  });

  const demoRows = (file: string) => sharedRows('data/mimic-iv-demo', `${file}.csv.gz`);
  const byPatientAndStart = (a, b) =>
    a.subject_id.localeCompare(b.subject_id) || a.intime.localeCompare(b.intime);

  it('gives the known ICU readmission cohort', async () => {
    const spec = sharedStudy('icu-readmission.yaml');
    expect(checkStudy(spec, dataset.mapping).problems).toEqual([]);
    const frame = await extractFrame(dataset, spec, asking('readmitted'));
    expect(attritionOf(frame)).toEqual([128, 128, 107, 99]);
    expect(new Set(frame.person).size).toBe(80);
    expect(cellsOf(frame.columns.get('readmitted')).filter(Boolean)).toHaveLength(14);
  });

  it('finds the last creatinine that a direct reading of the files does', async () => {
    const labs = demoRows('hosp/labevents').filter((lab) => lab.itemid === '50912' && lab.valuenum);
    const clock = (time: string) => Date.parse(`${time.replace(' ', 'T')}Z`);
    const expected = demoRows('icu/icustays')
      .sort(byPatientAndStart)
      .map(({ subject_id, outtime }) => {
        const last = labs
          .filter((lab) => lab.subject_id === subject_id && lab.charttime <= outtime)
          .filter((lab) => (lab.storetime || lab.charttime) <= outtime)
          .filter((lab) => clock(outtime) - clock(lab.charttime) <= 48 * 3_600_000)
          .sort((a, b) => a.charttime.localeCompare(b.charttime))
          .at(-1);
        return last ? Number(last.valuenum) : null;
      });
    const spec = study({
      cohort: { entry: 'icustays', index: 'entry.outtime' },
      variables: { last: 'creatinine.before(48h).last().value' },
    });
    const frame = await extractFrame(dataset, spec, asking('last'));
    expect(cellsOf(frame.columns.get('last'))).toEqual(expected);
  });

  it('agrees with mimic-code on age at admission and the highest creatinine of day 1', async () => {
    const spec = study({
      cohort: { entry: 'icustays' },
      outcomes: {
        admitted_at: 'age at admissions.where(hadm_id == entry.hadm_id).first().time',
        highest: 'creatinine.between(index - 6h, index + 24h).max()',
      },
    });
    const frame = await extractFrame(dataset, spec, asking('admitted_at', 'highest'));
    const stays = demoRows('icu/icustays').sort(byPatientAndStart);
    const reference = sharedRows('reference/mimic-demo-stays.csv');
    const ours = (name: string) => {
      const cells = cellsOf(frame.columns.get(name));
      return reference.map((row) => cells[stays.findIndex((stay) => stay.stay_id === row.stay_id)]);
    };
    const theirs = (name: string) => reference.map((row) => (row[name] ? Number(row[name]) : null));
    expect(ours('admitted_at')).toEqual(theirs('age'));
    expect(ours('highest')).toEqual(theirs('day1_creatinine_max'));
  });

  it('can read every concept', async () => {
    const outcomes = Object.fromEntries(
      dataset.mapping.concepts.map(({ name, kind }) => [
        `has_${name}`,
        kind === 'attribute' ? `not missing(${name})` : `${name}.exists()`,
      ]),
    );
    const spec = study({ cohort: { entry: 'patients' }, outcomes });
    const { columns } = await extractFrame(dataset, spec, asking(...Object.keys(outcomes)));
    expect([...columns].filter(([, column]) => !cellsOf(column).includes(true))).toEqual([]);
  });
});

describe.skipIf(!hasSharedData)('diabetes-130', () => {
  it('gives the known readmission cohort', async () => {
    const path = sharedPath('data/diabetes-130/diabetic_data.csv.gz');
    const { mapping } = await importSource({
      path,
      schema: 'diabetes',
      personColumn: 'patient_nbr',
    });
    const spec = sharedStudy('diabetes-readmission.yaml');
    expect(checkStudy(spec, mapping).problems).toEqual([]);
    const { predictors, outcome } = spec.analyses.model;
    const request = { names: predictors, outcomes: [outcome] };
    const frame = await extractFrame({ schema: 'diabetes', mapping }, spec, request);
    expect(attritionOf(frame)).toEqual([101_766, 99_343]);
    expect(new Set(frame.person).size).toBe(69_990);
    expect(cellsOf(frame.outcomes.get(outcome)).filter(Boolean)).toHaveLength(11_314);
    expect(frame.columns.get('insulin')).toMatchObject({ levels: ['Down', 'No', 'Steady', 'Up'] });
  });
});
