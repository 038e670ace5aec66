import { describe, expect, it } from 'vitest';
import { parse } from '../language/syntax/parse';
import { amountOf, amountWords } from './amounts';
import { readEntry, readTest } from './read';
import { qualityOfColumn, qualityOfValue, relationWords } from './relations';
import type { Rows } from './sentence';
import { TIME_TO_EVENT } from './summaries';
import { checkOf, lexicon, lexicons, rowsOf } from './testing/places';
import { mayBeUnknown } from './unknowns';
import {
  followUpWords,
  pickWords,
  sourceWords,
  summaryWords,
  valueWords,
  whenWords,
} from './words';

function narrowingWords({ source, narrowings }: Rows, outer): string[] {
  const within = outer.within(source);
  return narrowings.map((each) => {
    if (each.kind === 'when') return whenWords(each.when, outer.tableOf(source), outer);
    if (each.kind === 'whole') return within.words(each.syntax, true);
    return relationWords(each.relation, qualityOfColumn(source, each.column, outer), within);
  });
}

/** The parts that can be clicked, in order. */
function partsOf(text: string): string {
  const check = checkOf(text);
  const { value, relation } = check;
  const amount = amountOf(check);
  const isAsked = !amount && relation.is !== 'yes';
  const asked = isAsked && relationWords(relation, qualityOfValue(value, lexicon), lexicon);
  const join = (...parts) => [...parts, asked].filter(Boolean).join(' | ');
  if (value.kind !== 'summary') return join(valueWords(value, lexicon));

  const { rows, summary } = value;
  const moved = lexicon.movedTo(value.at);
  const { lead, rows: noun } = summaryWords(summary, rows.source, lexicon);
  return join(
    amount ? amountWords(amount) : lead,
    amount ? sourceWords(rows.source, lexicon).one : noun,
    ...narrowingWords(rows, moved),
    summary.method === TIME_TO_EVENT && followUpWords(summary, moved),
  );
}

describe('the words of', () => {
  it.each(
    rowsOf(`
    age >= 18 and age <= 65
    age | between 18 and 65 years

    sex not in ["F", "M"]
    sex | none of F or M

    entry.end - entry.time < 24h
    the length of this ICU stay | less than 24 hours

    not diabetes.before().exists()
    no | diabetes diagnosis | at any time up to the index

    creatinine.where(value > 1.5).before(48h).exists()
    at least 1 | creatinine result | above 1.5 mg/dL | in the 48 hours up to the index

    icustays.after(30d).count() < 2
    fewer than 2 | ICU stay | starting in the 30 days after the index

    icustays.where(hadm_id == entry.hadm_id and time < entry.time).exists()
    at least 1 | ICU stay | in this same admission | starting before this ICU stay began

    furosemide.overlapping(entry.time, index).exists()
    at least 1 | furosemide prescription | under way at some time between the start of this ICU stay and the index

    lactate.after(1d).max() at entry.time >= 4
    the highest | lactate | in the 24 hours after the start of this ICU stay | at least 4 mmol/L

    missing(creatinine.nth(2).value)
    the 2nd | creatinine | unknown

    labevents.count_distinct(value)
    the number of different values among | laboratory results

    labevents.count_distinct()
    the number of different test code values among | laboratory results

    labevents.codes("50983").where(not missing(value) and unit == "mEq/L").max()
    the highest | laboratory result coded 50983 (only in mEq/L)

    lactate.minutes_above(2, hold: 1h)
    the minutes above 2 of (each held up to 1 hour) | lactate

    labevents.minutes_above(2, of: ref_range_upper)
    the minutes spent above 2 by the upper limit of normal of all laboratory results

    death_date.time_to_event(within: 90d).days
    the days until the | date of death | within 90 days after the index, with no earlier censoring

    furosemide.union(insulin).exists()
    at least 1 | furosemide prescription or insulin prescription

    admissions.time_to_event(within: 90d).days
    the days until the first | admission | within 90 days after the index, with no earlier censoring

    admissions.time_to_event(within: 90d, until: death_date).by_horizon
    follow-up finds any | admission | within 90 days after the index, unknown if cut short by date of death`),
  )('%s', (text, words) => {
    expect(partsOf(text)).toBe(words);
  });

  it.each([
    ['icustays', 'every'],
    ['icustays.first()', 'each patient’s first ever'],
    ['icustays.where(los > 2).first()', 'each patient’s first'],
    ['icustays.first_per(hadm_id)', 'each admission’s first'],
    ['furosemide.eras(30d).nth(3)', 'each patient’s 3rd era of'],
  ])('the entry %s', (text, words) => {
    expect(pickWords(readEntry(parse(text)), lexicons.entry)).toBe(words);
  });

  it('a pattern, which goes by codes and not by labels', () => {
    const quality = { kind: 'category', isNumeric: false, labels: new Map([['M', 'Male']]) };
    const items = [parse('"M"')];
    expect(relationWords({ is: 'in', items }, quality, lexicon)).toBe('Male');
    expect(relationWords({ is: 'matches', items }, quality, lexicon)).toBe('like M');
  });
});

it.each([
  [true, 'age >= 18'],
  [false, 'missing(age)'],
  [false, 'not diabetes.before(365d).exists()'],
  [false, 'lactate.between(entry.time - 6h, index).count() >= 2'],
  [true, 'lactate.between(entry.time, entry.end).exists()'],
  [true, 'lactate.between(entry.time, entry.end).first_per(hadm_id).exists()'],
  [true, 'lactate.before(1d).exists() at death_date'],
  [true, 'lactate.count() > age'],
  [true, 'not (age < 18 or diabetes.exists())'],
  [false, 'missing(death_date) or death_date > index + 1d'],
  [true, 'missing(death_date) or death_date > entry.end'],
  [true, 'missing(age) and age > 1'],
  [false, 'not missing(age) and age > 1'],
])('it is %s that %s may be unknown', (expected, text) => {
  expect(mayBeUnknown(readTest(parse(text)))).toBe(expected);
});
