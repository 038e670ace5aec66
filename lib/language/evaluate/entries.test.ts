import { expect, it } from 'vitest';
import { programFor } from '../../study/cohort/program';
import { studySpecSchema } from '../../study/spec';
import { HOSPITAL } from '../../study/testing/hospital';
import { entryCollector } from './entries';
import { MAX_DERIVED_ROWS } from './row-store';

const DAY = 86_400_000;

function entriesOf(days: number) {
  const spec = studySpecSchema.parse({ cohort: { entry: 'labs.eras(1h)' } });
  const { term, needs } = programFor(spec, HOSPITAL, { names: [], outcomes: [] }).entry;
  const times = new Float64Array(days).map((_, day) => day * DAY);
  const columns = new Map([...needs[0].columns].map((name) => [name, times]));
  const { collect, finish } = entryCollector(
    term,
    new Map([['labs', { starts: Int32Array.of(0, days), columns }]]),
  );
  collect(0);
  return finish().person.length;
}

it('refuses an entry of more eras than it can hold, rather than lose the patient', () => {
  expect(entriesOf(3)).toBe(3);
  expect(() => entriesOf(MAX_DERIVED_ROWS + 1)).toThrow('over a million rows of one patient');
});
