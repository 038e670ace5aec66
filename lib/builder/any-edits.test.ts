// Clicks at random among what the builder offers, as its panels do.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parse } from '../language/syntax/parse';
import { print } from '../language/syntax/print';
import { noteForms } from '../language/testing/any-syntax';
import { checkStudy } from '../study/check/check';
import { MAX_CRITERIA, studySpecSchema } from '../study/spec';
import { amountOf, AT_LEAST_ONE, NONE } from './amounts';
import { isYesOrNo, mayStand, startCheck, withAmount, withSubject, withSummary } from './edits';
import { withEntry, withEntrySource } from './entry';
import { columnName, openColumns, startNarrowing, whensFor, withNarrowing } from './narrowings';
import { readEntry } from './read';
import {
  operandsOf,
  operatorOf,
  operatorsFor,
  qualityOfColumn,
  qualityOfValue,
  relationOf,
  startRelation,
  withOperator,
} from './relations';
import { subjectsFor } from './subjects';
import { formOf, formsFor, startSummary, SUMMARIES, withColumn } from './summaries';
import { checkOf, ICU, lexicon, lexicons, MIMIC, placeOf } from './testing/places';
import { duration, isBlank } from './trees';
import { writeTest } from './write';

const SOURCES = [
  ...['creatinine', 'lactate', 'diabetes', 'furosemide', 'icustays', 'admissions', 'patients'],
  ...['labevents', 'labevents.codes("50983").where(not missing(value))', 'prescriptions'],
].map(parse);

/** Each call takes the next of some random numbers. */
function chooserOf(numbers: number[]) {
  let place = 0;
  return (options) => options[numbers[place++ % numbers.length] % options.length];
}
const choosers = fc.array(fc.nat(), { minLength: 60, maxLength: 60 }).map(chooserOf);

function filledIn(relation, quality) {
  const usual = { number: '2', time: 'birth_date', duration: '2d', category: '"a"' };
  const [code] = quality.labels?.keys() ?? [];
  const known = quality.isNumeric ? code : code && JSON.stringify(code);
  const filler = parse(known ?? usual[quality.kind] ?? 'true');
  const operands = operandsOf(relation).map((each) => (isBlank(each) ? filler : each));
  return relationOf(operatorOf(relation), operands);
}

function withRowsFilledIn({ source, narrowings }, outer) {
  const fill = (each) => filledIn(each.relation, qualityOfColumn(source, each.column, outer));
  const filled = narrowings.map((each) => (each.column ? { ...each, relation: fill(each) } : each));
  return { source, narrowings: filled };
}

function withCheckFilledIn(check) {
  const { value } = check;
  const relation = filledIn(check.relation, qualityOfValue(value, lexicon));
  if (value.kind !== 'summary') return { ...check, relation };
  const args = value.summary.args.map((arg) => (isBlank(arg) ? parse('65') : arg));
  const rows = withRowsFilledIn(value.rows, lexicon);
  return { ...check, relation, value: { ...value, rows, summary: { ...value.summary, args } } };
}

function rowEdits(rows, { lexicon: outer, use }, choose) {
  const table = outer.tableOf(rows.source);
  const whens = whensFor(table, outer, use !== 'variables');
  const column = columnName(table, choose(openColumns(table)));
  return [
    withNarrowing(rows, startNarrowing(rows, column, outer)),
    whens.length > 0 && withNarrowing(rows, { kind: 'when', when: choose(whens) }),
    { ...rows, narrowings: rows.narrowings.slice(1) },
  ].filter(Boolean);
}

function editsOf(check, place, subjects, choose) {
  const { value, relation } = check;
  const quality = qualityOfValue(value, lexicon);
  const subject = () => withSubject(check, choose(choose([SOURCES, SOURCES, subjects])), place);
  const ask = () => {
    if (amountOf(check)) return check;
    if (!isYesOrNo(check, lexicon)) return { ...check, relation: startRelation(quality) };
    return { ...check, relation: withOperator(relation, choose(operatorsFor(quality))) };
  };
  if (value.kind !== 'summary') return [subject, ask];

  const table = lexicon.tableOf(value.rows.source);
  const forms = formsFor(table).filter(({ id, group }) => {
    if (group === 'How many') return mayStand(place) && id !== 'exists';
    return group !== 'Followed over time' || place.use !== 'variables';
  });
  const summarise = () =>
    withSummary(check, startSummary(choose(forms), table, value.summary), place);
  const readColumn = () => {
    const { picks, takes, group } = formOf(value.summary);
    if (amountOf(check) || (!picks && takes !== 'column')) return check;
    const columns = openColumns(table).filter(
      ({ type }) => group !== 'Their values' || type === 'number',
    );
    const column = columnName(table, choose(columns));
    return withSummary(check, withColumn(value.summary, column, table), place);
  };
  const count = () => withAmount(check, choose([NONE, AT_LEAST_ONE, { operator: '<=', count: 2 }]));
  const narrow = () => {
    const rows = choose(rowEdits(value.rows, place, choose));
    return { ...check, value: { ...value, rows } };
  };
  const summaries = forms.length > 0 ? [summarise, summarise] : [];
  return [subject, ask, ask, readColumn, count, narrow, narrow, ...summaries];
}

function problemsOf(written: object): string[] {
  return checkStudy(studySpecSchema.parse(written), MIMIC).problems.map(({ message }) => message);
}

/** Many to a study, since most of the cost of checking one is in setting out. */
function mistakesIn(texts: string[], use: string): string[] {
  if (texts.length === 0) return [];
  const some = texts.slice(0, MAX_CRITERIA);
  const written =
    use === 'criteria'
      ? { cohort: { ...ICU, criteria: some.map((include) => ({ include })) } }
      : { cohort: ICU, [use]: { ...some } };
  const { problems } = checkStudy(studySpecSchema.parse(written), MIMIC);
  return [
    ...problems.map(
      ({ path, message }) => `${some[path.findLast(Number.isInteger) ?? path[1]]}: ${message}`,
    ),
    ...mistakesIn(texts.slice(MAX_CRITERIA), use),
  ];
}

it.each(['criteria', 'outcomes', 'variables'])('any edits of %s leave them sound', (use) => {
  const place = placeOf(use);
  const subjects = subjectsFor(lexicon, use).map(({ syntax }) => syntax);
  const seen = new Set<string>();
  const texts = new Set<string>();
  fc.assert(
    fc.property(choosers, (choose) => {
      let check = startCheck(choose(choose([SOURCES, SOURCES, subjects])), place);
      for (let step = 0; step < 8; step++) {
        const edited = choose(editsOf(check, place, subjects, choose))();
        const filled = withCheckFilledIn(edited);
        const text = print(writeTest(filled));
        noteForms(seen, filled, ['kind', 'is', 'method']);
        texts.add(text);
        check = checkOf(print(writeTest(choose([edited, filled]))));
      }
    }),
    { seed: 1, numRuns: 120, endOnFailure: true },
  );
  expect(mistakesIn([...texts], use)).toEqual([]);

  const methods = SUMMARIES.map(({ id }) => id.split('.')[0]).filter(
    (method) => use !== 'criteria' || method !== 'count_distinct',
  );
  const wanted = [
    ...methods.flatMap((each) =>
      use === 'variables' && each === 'time_to_event' ? [] : `method:${each}`,
    ),
    ...['before', 'between', 'ongoing', 'earlier', 'same', 'named'].map((each) => `kind:${each}`),
    ...['yes', 'no', 'missing', 'recorded', '==', '>=', 'between'].map((each) => `is:${each}`),
  ];
  expect(wanted.filter((form) => !seen.has(form))).toEqual([]);
});

it('any edits of the entry leave it and its index sound', () => {
  const outer = lexicons.entry;
  const place = { lexicon: outer, use: 'entry' };
  const timed = SOURCES.filter((source) => outer.tableOf(source).roles.time);
  const picks = [{ kind: 'every' }, { kind: 'last' }, { kind: 'nth', place: parse('2') }];
  const indexes = new Set<string | undefined>();
  fc.assert(
    fc.property(choosers, (choose) => {
      const index = choose(['entry.outtime', 'entry.intime + 24h', 'entry.end']);
      let cohort = { ...ICU, index };
      for (let step = 0; step < 6; step++) {
        const entry = readEntry(parse(cohort.entry));
        const edits = [
          withEntrySource(entry, choose(timed), outer),
          { ...entry, rows: choose(rowEdits(entry.rows, place, choose)) },
          { ...entry, pick: choose(picks) },
          { ...entry, eraGap: entry.eraGap ? undefined : duration('30d') },
        ];
        const edited = choose(edits);
        cohort = withEntry(cohort, edited, outer);
        const rows = withRowsFilledIn(edited.rows, outer);
        const filled = withEntry(cohort, { ...edited, rows }, outer);
        expect(problemsOf({ cohort: filled }), filled.entry).toEqual([]);
        indexes.add(filled.index);
      }
    }),
    { seed: 1, numRuns: 30, endOnFailure: true },
  );
  expect([...indexes]).toEqual(
    expect.arrayContaining([undefined, 'entry.outtime', 'entry.end', 'entry.time + 24h']),
  );
});
