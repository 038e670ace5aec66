import { expect, it } from 'vitest';
import { checkStudy } from './check';
import { studySpecSchema } from '../spec';
import { flatFile } from '../testing/hospital';

const file = flatFile({ first: 'number', last: 'number', ill: 'number', ward: 'text' });
const variables = { high: 'first > 5' };
const problemsOf = (asked: object) =>
  checkStudy(studySpecSchema.parse({ variables, analyses: { asked } }), file).problems.map(
    ({ message }) => message,
  );
const paired = (...pair: string[]) => ({ kind: 'describe', variables: [], pairs: [pair] });
const tested = (test: string, cutOff?: number) => ({
  kind: 'accuracy',
  test,
  outcome: 'ill',
  cutOff,
});

it.each([paired('first', 'last'), tested('first'), tested('first', 5), tested('high')])(
  'accepts %j',
  (asked) => expect(problemsOf(asked)).toEqual([]),
);

it.each([
  [paired('first', 'high'), 'cannot be paired'],
  [paired('first', 'FIRST'), 'listed twice'],
  [tested('ward'), 'is a category'],
  [tested('high', 5), 'must be a number'],
])('refuses %j', (asked, cause) => {
  expect(problemsOf(asked)).toEqual([expect.stringContaining(cause)]);
});
