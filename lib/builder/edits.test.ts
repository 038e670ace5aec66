import { describe, expect, it } from 'vitest';
import { parse } from '../language/syntax/parse';
import { print } from '../language/syntax/print';
import { NONE } from './amounts';
import { startCheck, withAmount, withSubject, withSummary } from './edits';
import { startEntry, withEntry } from './entry';
import { literalFor, withOperator } from './relations';
import { startSummary, SUMMARIES, withColumn } from './summaries';
import { checkOf, lexicon, lexicons, placeOf, rowsOf } from './testing/places';
import { writeTest } from './write';

const textOf = (check) => print(writeTest(check));

it.each([
  ['criteria', 'age', 'age >= `…`'],
  ['criteria', 'diabetes', 'diabetes.before().exists()'],
  ['criteria', 'icustays', 'icustays.where(time < entry.time).exists()'],
  ['outcomes', 'icustays', 'icustays.after(30d).exists()'],
  ['variables', 'creatinine', 'creatinine.before().last().value'],
  ['variables', 'entry.end - entry.time', 'days(entry.end - entry.time)'],
])('among %s, %s begins as %s', (use, subject, text) => {
  expect(textOf(startCheck(parse(subject), placeOf(use)))).toBe(text);
});

describe('a new subject', () => {
  it.each(
    rowsOf(`
    diabetes.before(365d).count() >= 2
    furosemide
    furosemide.before(365d).count() >= 2

    creatinine.before(2d).max() > 2
    lactate
    lactate.before(2d).max() >= \`…\`

    creatinine.where(valuenum > 2 and (value < 1 or value > 9) and flag == "a").exists()
    lactate
    lactate.where(flag == "a").exists()

    creatinine.minutes_above(2, hold: 1h) > 30
    lactate
    lactate.minutes_above(\`…\`, hold: 1h) >= \`…\`

    missing(creatinine.last().value)
    lactate
    missing(lactate.last().value)

    furosemide.ongoing().exists()
    lactate
    lactate.before().exists()

    not icustays.time_to_event(within: 30d).event
    admissions
    not admissions.time_to_event(within: 30d).event

    not diabetes.before().exists()
    mortality
    not mortality

    mortality(within: 7d) at entry.time
    mortality
    mortality(within: 7d) at entry.time`),
  )('for %s, %s', (before, subject, after) => {
    expect(textOf(withSubject(checkOf(before), parse(subject), placeOf('criteria')))).toBe(after);
  });
});

describe('a new summary', () => {
  it.each(
    rowsOf(`
    lactate.max() > 2
    last
    lactate.last().value > 2

    lactate.count() > 2
    max
    lactate.max() >= \`…\`

    lactate.minutes_below(2, hold: 1h) > 30
    minutes_above
    lactate.minutes_above(2, hold: 1h) > 30

    not admissions.after(90d).exists()
    time_to_event.event
    not admissions.time_to_event(within: 90d).event

    admissions.between(index + 2d, index + 30d).exists()
    time_to_event.event
    admissions.between(index + 2d, index + 30d).time_to_event(within: 365d).event

    admissions.time_to_event(until: death_date).event
    time_to_event.by_horizon
    admissions.time_to_event(until: death_date, within: 365d).by_horizon`),
  )('for %s, %s', (before, id, after) => {
    const check = checkOf(before);
    const form = SUMMARIES.find((each) => each.id === id);
    const table = lexicon.tableOf(check.value.rows.source);
    const summary = startSummary(form, table, check.value.summary);
    expect(textOf(withSummary(check, summary, placeOf('outcomes')))).toBe(after);
  });

  it.each([
    ['admissions.last().insurance == "Other"', 'race', 'admissions.last().race == `…`'],
    ['labevents.count_distinct()', 'value', 'labevents.count_distinct(value)'],
    ['labevents.max(ref_range_upper)', 'value', 'labevents.max()'],
  ])('for %s, of its %s', (before, column, after) => {
    const check = checkOf(before);
    const table = lexicon.tableOf(check.value.rows.source);
    const summary = withColumn(check.value.summary, column, table);
    const place = placeOf(check.relation.is === 'yes' ? 'variables' : 'criteria');
    expect(textOf(withSummary(check, summary, place))).toBe(after);
  });

  it('keeps the test that was chosen before its level', () => {
    const check = checkOf('lactate.minutes_above(`…`) > 30');
    const summary = { ...check.value.summary, args: [parse('2')] };
    const next = withSummary(check, summary, placeOf('criteria'));
    expect(textOf(next)).toBe('lactate.minutes_above(2) > 30');
  });

  it('turns a horizon back into a window', () => {
    const check = checkOf('admissions.time_to_event(within: 90d).days');
    expect(textOf(withAmount(check, NONE))).toBe('not admissions.after(90d).exists()');
  });
});

it.each([
  ['x >= 18 and x <= 65', '<', 'x < 65'],
  ['x >= 18 and x <= 65', '>', 'x > 18'],
  ['x <= 65', 'between', 'x >= `…` and x <= 65'],
  ['x > 18', 'between', 'x >= 18 and x <= `…`'],
  ['x in [1, 2]', '!=', 'x not in [1, 2]'],
  ['matches(x, "E11*")', '==', 'x == `…`'],
  ['x == "Male"', 'matches', 'matches(x, `…`)'],
])('%s, asked as %s, is %s', (before, operator, after) => {
  const check = checkOf(before);
  expect(textOf({ ...check, relation: withOperator(check.relation, operator) })).toBe(after);
});

it('writes a category as its column stores it', () => {
  expect(print(literalFor('2', { isNumeric: true }))).toBe('2');
  expect(print(literalFor('2', { isNumeric: false }))).toBe('"2"');
});

it.each([
  ['entry.outtime', 'icustays', 'icustays', 'entry.outtime'],
  ['entry.outtime', 'admissions', 'admissions', 'entry.end'],
  ['intime + 24h', 'admissions', 'admissions', 'entry.time + 24h'],
  ['entry.outtime', 'diabetes', 'diabetes.first()', undefined],
])('the index %s of an ICU stay, with %s in its place', (old, source, entry, index) => {
  const next = startEntry(parse(source), lexicons.entry);
  const cohort = withEntry({ entry: 'icustays', index: old }, next, lexicons.entry);
  expect(cohort).toEqual({ entry, index });
});
