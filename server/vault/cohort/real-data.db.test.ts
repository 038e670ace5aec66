import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { parse as parseCsv } from 'csv-parse/sync';
import { beforeAll, describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import type { StoredDataset } from '@/lib/dataset/mapping';
import { checkStudy } from '@/lib/study/check/check';
import { studySpecSchema } from '@/lib/study/spec';
import { suggestionsFor } from '@/lib/study/forms/suggestions';
import { mimicMapping } from '@/lib/study/testing/mimic-mapping';
import { attritionOf, cellsOf } from '@/lib/study/testing/in-memory';
import { hasSharedData, sharedPath } from '@/server/testing/shared-data';
import { importSource } from '../import/import-source';
import { tallyStudy } from '../summaries/study';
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

  it('shows at least 20 of the built-in findings at 24 hours, and low platelets as the files have it', async () => {
    const spec = study({
      cohort: { entry: 'icustays' },
      analyses: { watch: { kind: 'surveillance' } },
    });
    const { analyses } = await tallyStudy(dataset, spec, { access: 'open', minimumCell: 11 });
    const atDayOne = analyses.get('watch').courses.map(({ name, states }) => [name, states[6]]);
    expect(atDayOne).toHaveLength(30);
    expect(atDayOne.filter(([, { present }]) => present.entries > 0).length).toBeGreaterThanOrEqual(
      20,
    );

    const counts = demoRows('hosp/labevents').filter(
      (lab) => lab.itemid === '51265' && lab.valuenum > 0,
    );
    const latest = demoRows('icu/icustays').map(({ subject_id, intime }) => {
      const now = clock(intime) + DAY;
      return counts
        .filter(
          (lab) => lab.subject_id === subject_id && clock(lab.storetime || lab.charttime) <= now,
        )
        .filter(({ charttime }) => clock(charttime) <= now && now - clock(charttime) <= 2 * DAY)
        .sort((a, b) => a.charttime.localeCompare(b.charttime))
        .at(-1)?.valuenum;
    });
    expect(Object.fromEntries(atDayOne).thrombocytopenia).toMatchObject({
      present: { entries: latest.filter((count) => count < 100).length },
      unknown: { entries: latest.filter((count) => count === undefined).length },
    });
  });

  // The comparison is slow, so where there is a PostgreSQL server it is not repeated on PGlite.
  const isRepeat = process.env.WARDLAB_TEST_DATABASE_URL && !process.env.WARDLAB_TEST_SERVER;

  // docs/methods/skills-agreement.md gives these counts, and the cause of each difference.
  describe.skipIf(isRepeat)('against mimic-code', () => {
    const DAY_1 = 'between(entry.intime - 6h, entry.intime + 24h)';
    const STAY = 'between(entry.intime, entry.outtime)';
    const OWN = 'where(stay_id == entry.stay_id)';
    const ADMISSION = 'admissions.where(hadm_id == entry.hadm_id).first()';
    const ORGANS = ['respiration', 'coagulation', 'liver', 'cardiovascular', 'cns', 'renal'];
    const SCORES = ['sofa', ...ORGANS.map((organ) => `sofa_${organ}`)];
    const afterADay = (expression: string) => `${expression} at (entry.intime + 24h)`;

    const outcomes = {
      age_admitted: `age at ${ADMISSION}.time`,
      comorbidity: `charlson at ${ADMISSION}.end`,
      comorbidity_with_age: `charlson_with_age at ${ADMISSION}.end`,
      creatinine_max: `creatinine.${DAY_1}.max()`,
      platelets_min: `platelets.${DAY_1}.min()`,
      bilirubin_max: `bilirubin.${DAY_1}.max()`,
      map_min: `mean_arterial_pressure.${OWN}.${DAY_1}.min()`,
      urine_ml: `urine_output.${OWN}.between(entry.intime, entry.intime + 24h).sum()`,
      creatinine_stage: `creatinine.${STAY}.max(kdigo_creatinine_stage at time)`,
      urine_stage: `urine_output.${STAY}.max(kdigo_urine_stage at time)`,
      septic: 'if(sepsis3 at entry.outtime, 1, 0)',
      onset_minutes: 'round(60 * hours((sepsis3_time at entry.outtime) - entry.intime))',
      ...Object.fromEntries(
        SCORES.flatMap((score) => [
          [`${score}_24h`, afterADay(score)],
          [`${score}_30h`, afterADay(`${score}(window: 30h)`)],
        ]),
      ),
      // Its first-day score gives no points to a ventilated patient with a ratio of 200 to 399.
      their_respiration: afterADay('sofa_respiration(window: 30h, mild_on_ventilator: false)'),
      their_sofa: afterADay('sofa(window: 30h, mild_on_ventilator: false)'),
    };

    let agreeing: (name: string, column: string) => number;
    beforeAll(async () => {
      const spec = study({ cohort: { entry: 'icustays' }, outcomes });
      const { columns } = await extractFrame(dataset, spec, asking(...Object.keys(outcomes)));
      const stays = demoRows('icu/icustays').sort(byPatientAndStart);
      const reference = sharedRows('reference/mimic-demo-stays.csv').map((row) => {
        const place = stays.findIndex(({ stay_id }) => stay_id === row.stay_id);
        const onset = clock(row.suspected_infection_time) - clock(stays[place].intime);
        const onset_minutes = row.suspected_infection_time && String(Math.round(onset / 60_000));
        return { ...row, onset_minutes, place };
      });
      expect(reference).toHaveLength(69);
      agreeing = (name, column) => {
        const ours = cellsOf(columns.get(name));
        const theirs = (row) => (row[column] === '' ? null : Number(row[column]));
        return reference.filter((row) => ours[row.place] === theirs(row)).length;
      };
    });

    it.each([
      ['age_admitted', 'age'],
      ['comorbidity', 'charlson'],
      ['comorbidity_with_age', 'charlson_with_age'],
      ['creatinine_max', 'day1_creatinine_max'],
      ['platelets_min', 'day1_platelets_min'],
      ['bilirubin_max', 'day1_bilirubin_max'],
      ['map_min', 'day1_map_min'],
      ['urine_ml', 'day1_urine_ml'],
      ['creatinine_stage', 'kdigo_creatinine_max'],
    ])('agrees on %s for all 69 stays', (name, column) => {
      expect(agreeing(name, column)).toBe(69);
    });

    it.each([
      ['urine_stage', 'kdigo_urine_max'],
      ['septic', 'sepsis3'],
      ['onset_minutes', 'onset_minutes'],
      ['sofa_coagulation_30h', 'day1_sofa_coagulation'],
      ['sofa_liver_30h', 'day1_sofa_liver'],
      ['sofa_cardiovascular_30h', 'day1_sofa_cardiovascular'],
      ['sofa_cns_30h', 'day1_sofa_cns'],
      ['sofa_renal_30h', 'day1_sofa_renal'],
    ])('agrees on %s for at least 95 in 100 stays', (name, column) => {
      expect(agreeing(name, column) / 69).toBeGreaterThanOrEqual(0.95);
    });

    it('misses 95 in 100 on respiration and the total, by the points that it omits', () => {
      expect(agreeing('sofa_respiration_30h', 'day1_sofa_respiration')).toBe(65);
      expect(agreeing('their_respiration', 'day1_sofa_respiration')).toBe(69);
      expect(agreeing('sofa_30h', 'day1_sofa')).toBe(64);
      expect(agreeing('their_sofa', 'day1_sofa')).toBe(68);
    });

    it('agrees less on SOFA without the 6 hours before entry', () => {
      const counts = SCORES.map((score) => [score, agreeing(`${score}_24h`, `day1_${score}`)]);
      expect(Object.fromEntries(counts)).toEqual({
        sofa: 59,
        sofa_respiration: 65,
        sofa_coagulation: 68,
        sofa_liver: 59,
        sofa_cardiovascular: 68,
        sofa_cns: 69,
        sofa_renal: 64,
      });
    });
  });

  it('converts temperatures, and sees a culture that was taken but not yet reported', async () => {
    const spec = study({
      cohort: { entry: 'icustays', index: 'entry.intime + 24h' },
      variables: {
        coldest: 'temperature.before().min()',
        hottest: 'temperature.before().max()',
        taken: 'culture.before(24h).exists()',
        reported: 'microbiologyevents.before(24h).exists()',
      },
    });
    const { columns } = await extractFrame(dataset, spec, asking(...Object.keys(spec.variables)));
    const known = (name: string) => cellsOf(columns.get(name)).filter(Boolean);
    expect(Math.min(...known('coldest'))).toBeGreaterThan(30);
    expect(Math.max(...known('hottest'))).toBeLessThan(42);
    expect(known('taken').length).toBeGreaterThan(known('reported').length);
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
        readmission_30d: others
          .map((row) => (clock(row.admittime) - clock(dischtime)) / DAY)
          .some((gap) => gap > 0 && gap <= 30),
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
