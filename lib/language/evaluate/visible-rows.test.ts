import fc from 'fast-check';
import { expect, it } from 'vitest';
import { programFor } from '@/lib/study/cohort/program';
import { runCohort } from '@/lib/study/cohort/run';
import { studySpecSchema } from '@/lib/study/spec';
import { hospitalRows } from '@/lib/study/testing/arbitraries';
import { HOSPITAL } from '@/lib/study/testing/hospital';
import { readerOf } from '@/lib/study/testing/row-reader';

const SOURCES = [
  'labs',
  'creatinine',
  'labs.where(item != 7).with_value(value * 2).where(value > 1)',
  // These tests have other answers for another entry.
  'labs.where(value > entry.los)',
  'labs.where(stays.where(not missing(outtime)).count() > value)',
];

/** Each window, and the test of a row's time that says the same. */
const WINDOWS = [
  ['.before(1d)', 'time >= index - 1d and time <= index'],
  ['.before()', 'time <= index'],
  ['.after(36h)', 'time > index and time <= index + 36h'],
  ['.between(index - 12h, index + 12h)', 'time >= index - 12h and time <= index + 12h'],
  ['.between(index, index - 12h)', 'time >= index and time <= index - 12h'],
];

const ENDS = ['.count()', '.first().value', '.last().value', '.sum()'];

it('finds the same rows in a moving window as a test of each row’s time does', async () => {
  const moving = (amount) =>
    `checkpoints(index - 3d, index + 1d, 12h).sum(hours(time - index) * ((${amount}) at time))`;
  const parts = [SOURCES, WINDOWS, ENDS, ['variables', 'outcomes']].map((choices) =>
    fc.constantFrom(...choices),
  );
  let withRows = 0;
  await fc.assert(
    fc.asyncProperty(hospitalRows, ...parts, async (rows, source, [window, test], end, section) => {
      const spec = studySpecSchema.parse({
        cohort: { entry: 'stays' },
        [section]: {
          found: moving(source + window + end),
          tested: moving(`${source}.where(${test})${end}`),
        },
      });
      const names = ['found', 'tested'];
      const request = { names, outcomes: section === 'outcomes' ? names : [] };
      const { columns } = await runCohort(programFor(spec, HOSPITAL, request), readerOf(rows));
      expect(columns.get('found').values).toEqual(columns.get('tested').values);
      withRows += Number(columns.get('found').values.some(Boolean));
    }),
    { seed: 4, numRuns: 200 },
  );
  expect(withRows).toBeGreaterThan(50);
});
