import { describe, expect, it } from 'vitest';
import { checkStudy } from '../../study/check/check';
import { studySpecSchema } from '../../study/spec';
import { suggestionsFor } from '../../study/forms/suggestions';
import { flatFile } from '../../study/testing/hospital';
import { mimicMapping } from '../../study/testing/mimic-mapping';

const mimic = mimicMapping();
const ICU = { entry: 'icustays.first_per(hadm_id)', index: 'entry.outtime' };

function read(written: object, mapping = mimic) {
  const { problems, reading } = checkStudy(studySpecSchema.parse(written), mapping);
  expect(problems).toEqual([]);
  return reading;
}

/** Pairs of lines: an expression, and then its reading. */
function pairs(text: string): [string, string][] {
  return text
    .trim()
    .split('\n\n')
    .map((pair) => pair.split('\n').map((line) => line.trim()) as [string, string]);
}

describe('the reading of', () => {
  it.each(
    pairs(`
    icustays.first_per(hadm_id)
    the first ICU stay of each admission

    icustays.where(los > 1).first_per(subject_id)
    the first ICU stay (where the length in days is more than 1), for each patient

    admissions.where(admission_type == "URGENT")
    each admission where the admission type is “URGENT”`),
  )('the entry %s', (entry, text) => {
    expect(read({ cohort: { entry } }).entry).toBe(text);
  });

  it.each([
    ['entry.outtime', 'the end of this ICU stay'],
    ['entry.intime + 24h', '24 hours after the start of this ICU stay'],
  ])('the index %s', (index, text) => {
    expect(read({ cohort: { ...ICU, index } }).index).toBe(text);
  });

  it.each(
    pairs(`
    age >= 18
    age is at least 18

    entry.outtime - entry.intime >= 24h
    the length of this ICU stay is at least 24 hours

    not admissions.where(deathtime <= index).exists()
    there is no admission where the time of death in hospital is no later than the index

    admissions.where(hadm_id == entry.hadm_id and deathtime <= entry.outtime).exists()
    the record of this ICU stay’s admission shows a time of death in hospital no later than the end of this ICU stay

    hospital_admission.where(hadm_id == entry.hadm_id and deathtime <= index).exists()
    the record of this ICU stay’s admission shows a time of death in hospital no later than the index

    creatinine.where(value > 2).before(48h).exists()
    there is at least one creatinine result above 2 mg/dL in the 48 hours up to the index

    not lactate.where(value >= 2 and value < 4).exists()
    there is no lactate result of at least 2 mmol/L and below 4 mmol/L

    age > 80 or if(age > 18, false, null)
    age is more than 80 or (the answer is no if age is more than 18, and otherwise unknown)

    not patients.where(gender == "F" or anchor_age > 80).exists() and age > 3
    the patient’s record does not show that (the sex is “F” or the age in the anchor year is more than 80) and age is more than 3

    labevents.where(flag == "abnormal").exists() and age > 3
    there is at least one laboratory result (where the abnormal result flag is “abnormal”) and age is more than 3

    age < 18 or age > 80 and sex == "F"
    age is less than 18 or (age is more than 80 and sex is “F”)

    not (age < 18 or sex == "F")
    it is not the case that (age is less than 18 or sex is “F”)

    not creatinine.before().last().value > 2
    the last creatinine at or before the index is at most 2 mg/dL

    first_careunit not in ["A", "B"]
    this ICU stay’s first care unit is neither “A” nor “B”

    missing(patients.dod)
    the patient’s date of death is not recorded

    los == null
    this ICU stay’s length in days is compared with null (which always gives unknown)

    age not in [1, null]
    age is not 1 (never true: null in the list makes that unknown)

    index <= date("2150-01-31")
    the index is no later than 00:00 on 31 January 2150`),
  )('the criterion %s', (include, text) => {
    expect(
      read({ cohort: { ...ICU, criteria: [{ include }] } }, { ...mimic, calendar: undefined })
        .criteria,
    ).toEqual([text]);
  });

  it.each(
    pairs(`
    creatinine.before(48h).last().value
    the last creatinine in the 48 hours up to the index

    labevents.where(itemid == 50912 and not missing(valuenum)).before(48h).last().valuenum
    the value of the last laboratory result in the 48 hours up to the index where the test code is 50912 and the numeric value is recorded

    days(entry.outtime - entry.intime)
    the length of this ICU stay in days

    days(index - entry.intime)
    the time in days from the start of this ICU stay to the index

    icustays.where(intime < entry.intime).count()
    the number of ICU stays where the ICU admission time is before the start of this ICU stay

    admissions.where(hadm_id != entry.hadm_id and admittime < entry.intime).count()
    the number of admissions other than this ICU stay’s admission where the hospital admission time is before the start of this ICU stay

    lactate.where(hadm_id == entry.hadm_id).before(1d).max()
    the highest lactate in the same admission as this ICU stay and in the 24 hours up to the index

    heart_failure.before().exists()
    any heart failure diagnosis (dated by hospital discharge time) at or before the index

    insulin.before(48h).exists()
    any insulin prescription starting in the 48 hours up to the index

    icustays.count()
    the number of ICU stays, as far as known at the index

    not missing(patients.dod)
    the patient’s date of death is recorded, as far as known at the index

    admissions.where(hadm_id == entry.hadm_id).first().discharge_location
    the discharge destination of this ICU stay’s admission, as far as known at the index

    max(age, 18) + 2 * (age - 1)
    (the higher of age and 18) plus (2 times (age minus 1))

    if(age < 40, 0, if(age < 65, 1, 2))
    0 if age is less than 40; otherwise 1 if age is less than 65; otherwise 2`),
  )('the variable %s', (x, text) => {
    expect(read({ cohort: ICU, variables: { x } }).names.x.text).toBe(text);
  });

  it.each(
    pairs(`
    icustays.after(30d).exists()
    any ICU stay starting in the 30 days after the index

    patients.where(dod <= index + 30d).exists()
    the patient’s record shows a date of death no later than 30 days after the index

    admissions.where(hadm_id == entry.hadm_id and not missing(deathtime)).exists()
    the record of this ICU stay’s admission shows a time of death in hospital

    diagnoses_icd.codes("icd10:E11*", "250.00").exists()
    any diagnosis where the ICD code starts with “E11” in ICD-10, or is exactly “250.00”

    creatinine.between(entry.intime, index).mean()
    the mean creatinine between the start of this ICU stay and the index inclusive

    creatinine.after(1d).max() at entry.intime
    the highest creatinine in the 24 hours after the start of this ICU stay

    age at entry.intime
    age as of the start of this ICU stay`),
  )('the outcome %s', (x, text) => {
    expect(read({ cohort: ICU, outcomes: { x } }).names.x.text).toBe(text);
  });

  it('a flat file, in its own names', () => {
    const written = {
      cohort: { criteria: [{ exclude: 'discharge_id in [11, 13, 14]' }] },
      variables: { went_to: 'category(discharge_id)' },
      outcomes: { early: 'readmitted == "<30"' },
    };
    expect(read(written, flatFile({ discharge_id: 'number', readmitted: 'text' }))).toMatchObject({
      entry: 'each record',
      index: null,
      criteria: ['discharge id is one of 11, 13 or 14'],
      names: {
        went_to: { text: 'discharge id as a category', kind: 'category' },
        early: { text: 'readmitted is “<30”', kind: 'boolean' },
      },
    });
  });

  it('a labelled variable, with its unit said once', () => {
    const { criteria } = read({
      cohort: { ...ICU, criteria: [{ include: 'last > 2' }] },
      variables: { last: 'creatinine.before().last().value' },
      labels: { last: 'Last creatinine (mg/dL)' },
    });
    expect(criteria).toEqual(['last creatinine (mg/dL) is more than 2']);
  });

  it.each(suggestionsFor(mimic).entries.slice(0, 4))(
    'every suggestion has no raw name: $label',
    (offered) => {
      const { entry, index } = offered;
      const { criteria, variables, outcomes } = suggestionsFor(mimic, entry);
      const expressions = [...variables, ...outcomes].map(({ expression }, n) => [
        `x${n}`,
        expression,
      ]);
      const reading = read({
        cohort: { entry, index, criteria },
        outcomes: Object.fromEntries(expressions),
      });
      const texts = Object.values(reading.names).map(({ text }) => text);
      const whole = [reading.entry, reading.index, ...reading.criteria, ...texts].join('\n');
      expect(whole).not.toMatch(/_|\b(id|dod|hadm|los|[a-z]+time)\b/);
    },
  );
});
