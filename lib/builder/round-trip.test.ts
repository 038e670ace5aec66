import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from '../language/syntax/parse';
import { print } from '../language/syntax/print';
import { anyLeaf, formsOver, node, noteForms, shapeOf } from '../language/testing/any-syntax';
import { readEntry, readSentence } from './read';
import { SUMMARIES } from './summaries';
import { anyEntry, anySentence } from './testing/any-sentence';
import { named } from './trees';
import { writeEntry, writeSentence } from './write';

const RUNS = { seed: 1, numRuns: 200 };
const KEYS = ['kind', 'is', 'mode', 'method'];
const prefixed = (key: string, forms: string) => forms.split(' ').map((form) => `${key}:${form}`);
const ROW_FORMS = [
  ...prefixed('kind', 'when column whole before after between overlapping ongoing earlier same'),
  ...prefixed('is', 'yes no recorded missing between in notIn matches == != < <= > >='),
];
const SENTENCE_FORMS = [
  ...ROW_FORMS,
  ...prefixed('kind', 'check group summary named difference'),
  ...prefixed('mode', 'all any none notAll'),
  ...SUMMARIES.map(({ id }) => `method:${id.split('.')[0]}`),
];
const ENTRY_FORMS = [...ROW_FORMS, ...prefixed('kind', 'every first last nth firstPer')];

/** Each is close to a form that the builder knows, and is not it. */
const NEAR_MISSES = [
  'x.where(index == entry.index).exists()',
  'x.where(a == entry.b and time <= entry.time).first()',
  'x.before(1d, 2d).between(a).ongoing(a).count()',
  'x.before(length: 1d).first(1)',
  'x.eras().nth(1, 2)',
  'x.max(a + 1).value',
  'x.first().value at a at b',
  'x >= 1 and y <= 2',
  'x >= 1 and x <= 2 and z',
  'not (x >= 1 and x <= 2)',
  'not not x not in [1]',
  'not x > 1',
  'matches(x)',
  'missing(x, y)',
  'days(a - b, c)',
  'coalesce(x, true, false)',
  'coalesce(coalesce(x, true), false)',
  'mortality()',
];
const nearMiss = fc.constantFrom(...NEAR_MISSES).map(parse);

/** The methods and functions that the builder reads, with any arguments at all. */
function knownCallsOver(part) {
  const nameFrom = (names: string) =>
    fc.constantFrom(...names.split(' ').map((each) => named(each).name));
  const args = fc.array(part, { maxLength: 2 });
  const name = nameFrom('where before between ongoing eras first nth first_per exists max');
  const over = (target) => node('method', { target, name, args });
  const call = node('call', { name: nameFrom('missing matches coalesce days'), args });
  return fc.oneof(over(part), over(over(part)), call);
}

describe.each([
  ['a sentence', anySentence, readSentence, writeSentence, SENTENCE_FORMS],
  ['an entry', anyEntry, readEntry, writeEntry, ENTRY_FORMS],
])('%s', (_, anyOne, read, write, forms) => {
  it('is the same when it is saved and read again', () => {
    const seen = new Set<string>();
    fc.assert(
      fc.property(anyOne, (made) => {
        noteForms(seen, made, KEYS);
        expect(shapeOf(read(parse(print(write(made)))))).toBe(shapeOf(made));
      }),
      RUNS,
    );
    expect(forms.filter((form) => !seen.has(form))).toEqual([]);
  });

  it('loses nothing of any tree', () => {
    const written = anyOne.map(write);
    const pieces = fc.oneof(anyLeaf, written, nearMiss);
    const trees = fc.oneof(written, knownCallsOver(pieces), fc.oneof(...formsOver(pieces)));
    fc.assert(
      fc.property(trees, (tree) => {
        expect(withNeededQuotes(write(read(tree)))).toBe(withNeededQuotes(tree));
      }),
      RUNS,
    );
  });

  it.each(NEAR_MISSES)('keeps %s', (text) => {
    expect(print(write(read(parse(text))))).toBe(text);
  });
});

/** Backticks change the meaning only of `index` and `entry`. */
function withNeededQuotes(tree: unknown): string {
  const shape = JSON.parse(shapeOf(tree), (_, value) => {
    const isWord = value?.kind === 'name' && /^(index|entry)$/i.test(value.name.text);
    if (isWord) return { word: value.name.text, isColumn: value.name.quoted };
    return value;
  });
  return JSON.stringify(shape, (key, value) => (key === 'quoted' ? undefined : value));
}
