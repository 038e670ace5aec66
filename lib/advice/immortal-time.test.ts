import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { hasSharedData, sharedPath } from '@/server/testing/shared-data';
import { OMOP } from '../dataset/presets/omop';
import { SYNTHEA } from '../dataset/presets/synthea';
import { presetMapping } from '../dataset/presets/testing';
import { SKILLS } from '../language/skills';
import { checkStudy } from '../study/check/check';
import { studySpecSchema } from '../study/spec';
import { readStudyFile } from '../study/study-file';
import { HOSPITAL } from '../study/testing/hospital';
import { studyOf } from '../study/testing/in-memory';
import { mimicMapping } from '../study/testing/mimic-mapping';
import { immortalTime } from './immortal-time';
import { furthest } from './moments';
import { withRemedy } from './remedy';
import { surveyOf } from './survey';

const MIMIC = mimicMapping();
const [ARRIVAL, DAY_ONE, LEAVING] = ['entry.intime', 'entry.intime + 24h', 'entry.outtime'];

function adviceOn(written: object, mapping = MIMIC) {
  const spec = studySpecSchema.parse(written);
  expect(checkStudy(spec, mapping).problems).toEqual([]);
  return { spec, advice: immortalTime(surveyOf(spec, mapping)) };
}

const withCriterion = (index: string, include: string) =>
  adviceOn({ cohort: { entry: 'icustays', index, criteria: [{ label: 'Tested', include }] } });

describe('a criterion', () => {
  it.each([
    [ARRIVAL, 'age >= 18 and sex == "F"'],
    [ARRIVAL, 'creatinine.before(48h).last().value > 2'],
    [ARRIVAL, 'icustays.where(intime < entry.intime).count() == 0'],
    [ARRIVAL, 'missing(death_date) or death_date > index'],
    [ARRIVAL, 'heart_failure.first().time <= index'],
    [ARRIVAL, 'admissions.where(hadm_id == entry.hadm_id and admission_type == "URGENT").exists()'],
    [ARRIVAL, 'prescriptions.ongoing().exists()'],
    [ARRIVAL, 'insulin.union(heparin).eras(2d).before(30d).exists()'],
    [ARRIVAL, 'history >= 365d and charlson < 3 and egfr > 30'],
    [DAY_ONE, 'entry.outtime - entry.intime >= 24h'],
    [DAY_ONE, 'hours(outtime - intime) > 12'],
    [DAY_ONE, 'lactate.after(24h).exists() at entry.intime'],
    [LEAVING, 'entry.outtime - entry.intime >= 24h and los < 30'],
    [LEAVING, 'admissions.where(hadm_id == entry.hadm_id and deathtime <= entry.outtime).exists()'],
    [LEAVING, 'chartevents.where(stay_id == entry.stay_id).exists()'],
    [LEAVING, 'lactate.between(entry.intime, entry.intime + 24h).exists()'],
    [LEAVING, 'creatinine.between(intime, outtime).max(creatinine.before(7d).min() at time) > 1'],
  ])('raises no alarm at %s: %s', (index, include) => {
    expect(withCriterion(index, include).advice).toEqual([]);
  });

  it.each([
    [ARRIVAL, 'vancomycin.after(48h).exists()', 'in the 48 hours after', '48 hours later'],
    [ARRIVAL, 'outtime - intime >= 24h', 'in the 24 hours after', '24 hours later'],
    [DAY_ONE, 'days(outtime - intime) >= 3', 'in the 48 hours after', '48 hours later'],
    [ARRIVAL, 'los > 2', 'up to the end of the ICU stay', 'to the end of the ICU stay'],
    [LEAVING, 'missing(death_date) or death_date > index + 30d', 'the 30 days', '30 days later'],
    [LEAVING, 'insulin.where(time < index + 7d).exists()', 'in the 7 days', '7 days later'],
    [LEAVING, 'not mortality(within: 90d)', 'in the 90 days after', '90 days later'],
    [LEAVING, 'follow_up >= 365d', 'in the year after', '1 year later'],
    [LEAVING, 'insulin.time_to_event(within: 7d).event', 'in the 7 days', '7 days later'],
    [ARRIVAL, 'diabetes.exists()', 'at any time after', undefined],
    [ARRIVAL, 'missing(patients.dod)', 'at any time after', undefined],
    [ARRIVAL, 'insulin.last().time <= index', 'at any time after', undefined],
    [LEAVING, 'sepsis.where(hadm_id == entry.hadm_id).exists()', 'same admission', undefined],
    [
      LEAVING,
      'admissions.where(hadm_id == entry.hadm_id and missing(deathtime)).exists()',
      'same admission',
      undefined,
    ],
  ])('looks ahead at %s: %s', (index, include, reach, move) => {
    const { spec, advice } = withCriterion(index, include);
    expect(advice).toMatchObject([{ about: { part: 'criterion', position: 0 } }]);
    const [{ message, remedy }] = advice;
    expect(message).toContain('“Tested”');
    expect(message).toContain(reach);
    expect(remedy?.action).toBe(move && `Move the index ${move}`);
    if (remedy) expect(adviceOn(withRemedy(spec, remedy)).advice).toEqual([]);
  });

  it('looks ahead through an outcome, and never through a variable', () => {
    const { advice } = adviceOn({
      cohort: { entry: 'icustays', criteria: [{ include: 'so_far' }, { include: 'ever' }] },
      variables: { so_far: 'insulin.exists()' },
      outcomes: { ever: 'insulin.exists()' },
    });
    expect(advice).toMatchObject([{ about: { position: 1 } }]);
  });

  it('keeps the same patients once the index is at the landmark', async () => {
    const times = ['01 00:00', '01 00:01', '03 00:00', '03 00:01'];
    const rows = {
      stays: times.map((_, id) => ({ id, intime: '2021-03-01' })),
      labs: times.map((time, id) => ({ id, taken: `2021-03-${time}` })),
    };
    const cohort = { entry: 'stays', criteria: [{ include: 'labs.after(48h).exists()' }] };
    const { spec, advice } = adviceOn({ cohort }, HOSPITAL);
    const moved = withRemedy(spec, advice[0].remedy).cohort;
    expect(moved.index).toBe('entry.time + 48h');
    expect(await studyOf(HOSPITAL, rows, moved).kept(...moved.criteria)).toEqual(['1', '2']);
  });
});

it('takes a skill in a criterion to look ahead only if it is an outcome', () => {
  const skills = SKILLS.filter(({ isHelper }) => !isHelper);
  const outcomes = Object.fromEntries(skills.map(({ name }) => [name, name]));
  const spec = studySpecSchema.parse({ cohort: { entry: 'icustays' }, outcomes });
  const surveyed = surveyOf(spec, MIMIC).outcomes;
  const ahead = surveyed.filter(({ windows }) => furthest(windows)).map(({ name }) => name);
  expect(ahead).toEqual(skills.filter(({ isOutcome }) => isOutcome).map(({ name }) => name));
});

describe('the entry', () => {
  it.each([
    [{ entry: 'icustays.first_per(hadm_id)', index: LEAVING }, 0],
    [{ entry: 'icustays.where(los > 2)', index: LEAVING }, 0],
    [{ entry: 'diabetes.first()', keep: 'first' }, 0],
    [{ entry: 'icustays.where(los > 2)' }, 1],
    [{ entry: 'icustays.last()' }, 1],
    [{ entry: 'icustays', keep: 'last' }, 1],
    [{ entry: 'diabetes.where(insulin.exists()).first()' }, 1],
    [{ entry: 'insulin.first()', index: 'entry.time - 30d' }, 1],
  ])('%j raises %i alarms', (cohort, count) => {
    const { spec, advice } = adviceOn({ cohort });
    expect(advice.map(({ about }) => about.part)).toEqual(Array(count).fill('entry'));
    const remedy = advice[0]?.remedy;
    if (remedy) expect(adviceOn(withRemedy(spec, remedy)).advice).toEqual([]);
  });
});

it('warns of one outcome compared by another, and not of a Table 1 by its outcome', () => {
  const grouped = (...variables: string[]) =>
    adviceOn({
      cohort: { entry: 'icustays' },
      outcomes: { treated: 'insulin.after(7d).exists()', died: 'not missing(death_date)' },
      analyses: { table: { kind: 'describe', variables, by: 'treated' } },
    }).advice;
  expect(grouped('age', 'treated')).toEqual([]);
  expect(grouped('age', 'died')[0].message).toMatch(
    /^“Died” is compared between groups of “Treated”/,
  );
});

it.skipIf(!hasSharedData).each([
  ['icu-readmission', () => MIMIC],
  ['gi-bleed', () => presetMapping(OMOP)],
  ['prediabetes', () => presetMapping(SYNTHEA)],
])('raises no alarm in the ordinary study %s', (name, mappingOf) => {
  const written = readStudyFile(readFileSync(sharedPath('studies', `${name}.yaml`), 'utf8'));
  expect(adviceOn(written, mappingOf()).advice).toEqual([]);
});

describe('statistical analyses', () => {
  const messagesOf = (index, outcomes, analysis) => {
    const spec = studySpecSchema.parse({
      cohort: { entry: 'icustays', index },
      outcomes: { died: 'death_date.time_to_event(within: 30d).event', ...outcomes },
      analyses: { analysis: { outcome: 'died', ...analysis } },
    });
    return immortalTime(surveyOf(spec, MIMIC)).map(({ message }) => message);
  };

  it.each([
    { kind: 'effect', exposure: 'treated', covariates: [] },
    { kind: 'association', model: 'logistic', terms: ['treated'] },
    { kind: 'survival', time: 'los', by: 'treated' },
  ])('explains why %j may not compare by a later treatment', (analysis) => {
    expect(messagesOf(ARRIVAL, { treated: 'heparin.after(48h).exists()' }, analysis)).toEqual([
      expect.stringMatching(/compared by “Treated”.*in the 48 hours after the index/),
    ]);
  });

  it.each([
    [DAY_ONE, 'days(entry.outtime - entry.intime)', 1],
    [DAY_ONE, 'days(entry.outtime - index)', 0],
    [DAY_ONE, `days(entry.outtime - (${DAY_ONE}))`, 0],
    [ARRIVAL, 'days(entry.outtime - entry.intime)', 0],
  ])('with the index at %s, gives the clock %s %i warnings', (index, clock, count) => {
    expect(messagesOf(index, { clock }, { kind: 'survival', time: 'clock' })).toHaveLength(count);
  });
});
