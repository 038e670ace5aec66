import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { parse as parseCsv } from 'csv-parse/sync';
import { beforeAll, describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import type { StoredDataset } from '@/lib/dataset/mapping';
import { checkStudy } from '@/lib/study/check';
import { studySpecSchema } from '@/lib/study/spec';
import { suggestionsFor } from '@/lib/study/suggestions';
import { mimicMapping } from '@/lib/study/testing/mimic-mapping';
import { attritionOf, cellsOf } from '@/lib/study/testing/in-memory';
import { hasSharedData, sharedPath } from '@/server/testing/shared-data';
import { importSource } from '../import/import-source';
import { extractFrame } from './extract';

const study = (written: object) => studySpecSchema.parse(written);
const asking = (...names: string[]) => ({ names, outcomes: [] });
const clock = (time: string) => Date.parse(`${time.replace(' ', 'T')}Z`);
const DAY = 86_400_000;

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
    const expected = demoRows('icu/icustays')
      .sort(byPatientAndStart)
      .map(({ subject_id, outtime }) => {
        const last = labs
          .filter((lab) => lab.subject_id === subject_id && lab.charttime <= outtime)
          .filter((lab) => (lab.storetime || lab.charttime) <= outtime)
          .filter((lab) => clock(outtime) - clock(lab.charttime) <= 2 * DAY)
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

  const DAY_1 = 'between(index - 6h, index + 24h)';
  const URINE = '226559, 226560, 226561, 226584, 226563, 226564, 226565, 226567, 226557, 226558';
  const PARTS = {
    level: 'creatinine.before().last().value',
    low_48h: 'creatinine.before(48h).min()',
    low_7d: 'creatinine.before(7d).min()',
    risen: 'level >= low_48h + 0.3 or level >= 1.5 * low_7d',
    stage:
      'if(level >= 3 * low_7d or level >= 4 and risen, 3, if(level >= 2 * low_7d, 2, if(risen, 1, 0)))',
    pressures:
      'mean_arterial_pressure.where(stay_id == entry.stay_id and value > 0 and value < 300)',
  };

  it.each([
    ['age', 'age at admissions.where(hadm_id == entry.hadm_id).first().time'],
    ['day1_creatinine_max', `creatinine.${DAY_1}.max()`],
    ['day1_platelets_min', `platelets.${DAY_1}.min()`],
    ['day1_bilirubin_max', `bilirubin.${DAY_1}.max()`],
    [
      'day1_urine_ml',
      `outputevents.where(stay_id == entry.stay_id and itemid in [${URINE}, 227488, 227489])
         .between(index, index + 24h).sum(if(itemid == 227488, -value, value))`,
    ],
    // Arterial and cuff pressures that were charted together are averaged first.
    ['day1_map_min', `pressures.${DAY_1}.min(pressures.before(0h).mean() at time)`],
    ['kdigo_creatinine_max', 'creatinine.between(entry.intime, entry.outtime).max(stage at time)'],
  ])('agrees with mimic-code on %s for each stay', async (name, ours) => {
    const spec = study({ cohort: { entry: 'icustays' }, outcomes: { ...PARTS, ours } });
    const cells = cellsOf((await extractFrame(dataset, spec, asking('ours'))).columns.get('ours'));
    const stays = demoRows('icu/icustays').sort(byPatientAndStart);
    const byStay = new Map(stays.map(({ stay_id }, place) => [stay_id, cells[place]]));
    const reference = sharedRows('reference/mimic-demo-stays.csv');
    expect(reference).toHaveLength(69);
    expect(reference.map(({ stay_id }) => [stay_id, byStay.get(stay_id)])).toEqual(
      reference.map((row) => [row.stay_id, row[name] ? Number(row[name]) : null]),
    );
  });

  async function suggested({ entry, index }) {
    const { criteria, variables, outcomes } = suggestionsFor(dataset.mapping, entry);
    const byName = (pieces) => Object.fromEntries(pieces.map((p) => [p.name, p.expression]));
    const tests = criteria.map(({ label, include }) => [label, include]);
    const spec = study({
      cohort: { entry, index },
      variables: byName(variables),
      outcomes: { ...byName(outcomes), ...Object.fromEntries(tests) },
    });
    const names = Object.keys({ ...spec.variables, ...spec.outcomes });
    const { columns } = await extractFrame(dataset, spec, asking(...names));
    return Object.fromEntries(names.map((name) => [name, cellsOf(columns.get(name))]));
  }

  const stays = suggestionsFor(mimicMapping()).entries.slice(0, 4);
  it.each(stays)('has suggestions that tell entries apart, for: $label', async (entry) => {
    const pieces = Object.entries(await suggested(entry));
    expect(pieces.length).toBeGreaterThan(40);
    const constant = pieces.filter(([, cells]) => new Set(cells).size < 2).map(([name]) => name);
    // Everyone is an adult, and the longest ICU stay is under 21 days.
    const isIcu = entry.entry.startsWith('icu_stay');
    expect(constant).toEqual(isIcu ? ['Adults', 'Stay of 30 days or less'] : ['Adults']);
  });

  it('has suggestions that agree with a direct reading of the files', async () => {
    const ours = await suggested({ entry: 'admissions', index: 'entry.admittime + 24h' });
    const all = demoRows('hosp/admissions').sort(
      (a, b) => a.subject_id.localeCompare(b.subject_id) || a.admittime.localeCompare(b.admittime),
    );
    const deaths = new Map(demoRows('hosp/patients').map((row) => [row.subject_id, row.dod]));
    const expected = all.map(({ subject_id, admittime, dischtime, deathtime }) => {
      const start = clock(admittime);
      const others = all.filter((row) => row.subject_id === subject_id);
      const gaps = others.map((row) => (clock(row.admittime) - start) / DAY);
      return {
        stay_days: Math.min(1, (clock(dischtime) - start) / DAY),
        earlier_admissions: gaps.filter((gap) => gap < 0).length,
        readmission_30d: gaps.some((gap) => gap > 1 && gap <= 31),
        death_in_hospital: deathtime !== '',
        death_30d: clock(`${deaths.get(subject_id)} 00:00`) <= start + 31 * DAY,
      };
    });
    for (const name of Object.keys(expected[0])) {
      expect(ours[name], name).toEqual(expected.map((row) => row[name]));
    }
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
