// Sentences and entries of every form. Where two would be written alike, only one is made.
import fc from 'fast-check';
import { parse } from '../../language/syntax/parse';
import { SUMMARIES, settingsFor } from '../summaries';
import { BLANK, named } from '../trees';

const of = fc.constantFrom;
const trees = (...texts: string[]) => of(...texts.map(parse));
const maybe = (part) => fc.option(part, { nil: undefined, freq: 2 });
const some = (part, minLength = 1) => fc.array(part, { minLength, maxLength: 3 });
const kind = (kinds: string, parts = {}) => fc.record({ kind: of(...kinds.split(' ')), ...parts });

const operand = fc.oneof(trees('2', '-1.5', '"a \\"b\\""', '48h', 'index - 1d'), of(BLANK));
const moment = trees('index', 'entry.end + 2d', 'date("2020-01-31")');
const length = trees('48h', '30d', '2 * 7d');
const name = of('value', 'ward', 'two words', 'index', 'a`b');

const relation = fc.oneof(
  fc.record({ is: of('yes', 'no', 'recorded', 'missing') }),
  fc.record({ is: of('==', '!=', '<', '<=', '>', '>='), operand }),
  fc.record({ is: of('between'), low: operand, high: operand }),
  fc.record({ is: of('in', 'notIn', 'matches'), items: some(operand) }),
);

const window = fc.oneof(
  kind('before after', { length: maybe(length) }),
  kind('between overlapping', { from: moment, to: moment }),
  kind('ongoing'),
);
const test = fc.oneof(
  kind('when', { when: fc.oneof(kind('earlier'), kind('same', { column: name })) }),
  kind('column', { column: name.map(named), relation }),
  kind('whole', { syntax: trees('a > 1 or b', 'end - time > 1d', 'not a > 1') }),
);
const link = fc.oneof(
  fc.tuple(kind('when', { when: window })),
  some(test).map((tests) => tests.map((each, place) => (place ? { ...each, joined: true } : each))),
);

/** "At least" and then "at most", of one thing, is read as "between". */
const isRange = ([low, high, ...more]) =>
  more.length === 0 && low?.relation?.is === '>=' && high?.relation?.is === '<=';

const rows = fc.record({
  source: trees('labs', '`my labs`', 'a.union(b)', 'labs.codes("1").where(not missing(value))'),
  narrowings: some(
    link.filter((each) => !isRange(each)),
    0,
  ).map((links) => links.flat()),
});

const summary = of(...SUMMARIES).chain(({ id, takes, picks }) => {
  const [method, answer] = id.split('.');
  const settings = settingsFor(method).map((setting) => ({
    name: setting.name,
    value: parse('1h'),
  }));
  const args = {
    column: fc.array(name.map(named), { maxLength: 1 }),
    number: fc.tuple(trees('2', '-65')),
  };
  return fc.record({
    method: of(method),
    args: args[takes] ?? of([]),
    settings: fc.subarray(settings),
    column: picks ? name : of(answer),
  });
});

const at = maybe(moment);
const value = fc.oneof(
  { weight: 4, arbitrary: kind('summary', { rows, summary, at }) },
  kind('named', {
    name: name.map(named),
    settings: fc.array(fc.record({ name, value: operand }), { maxLength: 2 }),
    at,
  }),
  kind('column', { syntax: trees('entry.los', 'patients.`date of death`'), at }),
  kind('difference', { from: moment, to: moment, unit: maybe(of('days', 'hours')), at }),
  kind('whole', { syntax: trees('a / b', 'if(a, 1, 2)', 'x.minutes_below(1, of: y)') }),
);
const check = kind('check', { value, relation });

const groupOf = (part) =>
  kind('group', {
    mode: of('all', 'any', 'none', 'notAll'),
    parts: some(part, 2).filter((parts) => !isRange(parts)),
  });

export const anySentence = fc.record({
  test: fc.oneof(check, groupOf(fc.oneof(check, check, groupOf(check)))),
  unknown: maybe(fc.boolean()),
});

export const anyEntry = fc.record({
  rows,
  eraGap: maybe(length),
  pick: fc.oneof(
    kind('every first last'),
    kind('nth', { place: trees('2') }),
    kind('firstPer', { column: name.map(named) }),
  ),
});
