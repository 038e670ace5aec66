import { expect, it } from 'vitest';
import { nearIdenticalRuns } from './near-identical';

function asking(count, testAt, { minutes = 1, askerAt = () => 'one' } = {}) {
  return Array.from({ length: count }, (_, place) => ({
    asker: askerAt(place),
    at: new Date(place * minutes * 60_000),
    spec: { cohort: { criteria: [{ label: `Try ${place}`, include: testAt(place) }] } },
  }));
}

const sizes = (queries) => nearIdenticalRuns(queries).map(({ variants }) => variants);
const walking = (place) => `weight > ${80 + place / 10}`;

it('finds a threshold, a window or a code that is walked thirty times in a day', () => {
  expect(sizes(asking(30, walking))).toEqual([30]);
  expect(sizes(asking(31, (place) => `labs.before(${place}h).exists()`))).toEqual([31]);
  expect(sizes(asking(32, (place) => `ward == "Ward ${'x'.repeat(place)}"`))).toEqual([32]);
});

it('passes over fewer, slower, repeated, different and other people’s queries', () => {
  expect(sizes(asking(29, walking))).toEqual([]);
  expect(sizes(asking(60, walking, { minutes: 60 }))).toEqual([]);
  expect(sizes(asking(60, (place) => walking(place % 5)))).toEqual([]);
  expect(sizes(asking(60, (place) => `item${place} > 1`))).toEqual([]);
  expect(sizes(asking(58, walking, { askerAt: (place) => String(place % 2) }))).toEqual([]);
});

it('finds five forms of a criterion that removes now nobody and now a few', () => {
  const removing = (testAt, ...counts) =>
    asking(counts.length, testAt).map((query, place) => ({ ...query, removed: [counts[place]] }));
  expect(sizes(removing(walking, 0, null, null, 0, null))).toEqual([5]);
  expect(sizes(removing(walking, 0, null, null, 0, 40))).toEqual([]);
  expect(sizes(removing(walking, 0, 0, 0, 0, 0))).toEqual([]);
  expect(sizes(removing(walking, null, null, null, null, null))).toEqual([]);
  expect(sizes(removing((place) => `code == "E${place}"`, 0, null, null, 0, null))).toEqual([]);
});

it('finds a checklist’s cut-off that is walked', () => {
  const drafts = asking(30, () => 'true').map((query, place) => {
    const card = { kind: 'checklist', pinned: [walking(place)] };
    return { ...query, spec: { ...query.spec, analyses: { card } } };
  });
  expect(sizes(drafts)).toEqual([30]);
});
