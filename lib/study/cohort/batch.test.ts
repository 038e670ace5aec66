import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkStudy } from '../check/check';
import { studySpecSchema } from '../spec';
import { hospitalRows, hospitalStudy, REQUEST, typedExpression } from '../testing/arbitraries';
import { flatFile, HOSPITAL } from '../testing/hospital';
import { attritionOf, cellsOf, frameOf, peopleOf } from '../testing/in-memory';

const study = (written: object) => studySpecSchema.parse(written);
const NOTHING = { names: [], outcomes: [] };

describe('criteria', () => {
  const file = flatFile({ dose: 'number' });
  const rows = { data: [{ dose: 1 }, { dose: 5 }, { dose: null }, { dose: 9 }] };

  it.each([
    [[{ include: 'dose > 2' }], ['2', '4'], [4, 2], [1]],
    [[{ exclude: 'dose > 2' }], ['1', '3'], [4, 2], [1]],
    [[{ exclude: 'dose > 8' }, { include: 'dose > 2' }], ['2'], [4, 3, 1], [1, 1]],
    [[{ include: 'dose > 2' }, { exclude: 'dose > 8' }], ['2'], [4, 2, 1], [1, 0]],
  ])('%j keep rows %j, by steps %j with %j unknown', async (criteria, kept, steps, unknown) => {
    const frame = await frameOf(file, rows, study({ cohort: { criteria } }), NOTHING);
    expect(peopleOf(frame)).toEqual(kept);
    expect(attritionOf(frame)).toEqual(steps);
    expect(frame.selection.unknown.map(({ length }) => length)).toEqual(unknown);
  });
});

describe('entries', () => {
  const rows = {
    patients: [{ id: 'A' }, { id: 'B' }, { id: 'C' }],
    stays: [
      { id: 'B', intime: '2021-01-09', outtime: '2021-01-10', ward: 'SICU', los: 1 },
      { id: 'A', intime: '2021-01-05', outtime: '2021-01-07', ward: 'MICU', los: 2 },
      { id: 'A', intime: '2021-01-01', outtime: '2021-01-04', ward: 'MICU', los: 3 },
    ],
  };

  it.each([
    ['stays', ['A', 'A', 'B']],
    ['stays.first()', ['A', 'B']],
    ['stays.where(ward == "SICU").last()', ['B']],
    ['patients', ['A', 'B', 'C']],
  ])('%s gives %j', async (entry, people) => {
    const frame = await frameOf(HOSPITAL, rows, study({ cohort: { entry } }), NOTHING);
    expect(peopleOf(frame)).toEqual(people);
  });

  it('hides a later column from an analysis, unless it is the outcome', async () => {
    const request = { names: ['los'], outcomes: ['los'] };
    const frame = await frameOf(HOSPITAL, rows, study({ cohort: { entry: 'stays' } }), request);
    expect(cellsOf(frame.columns.get('los'))).toEqual([null, null, null]);
    expect(cellsOf(frame.outcomes.get('los'))).toEqual([3, 2, 1]);
  });
});

describe('keep', () => {
  const rows = {
    stays: [
      { id: 'A', intime: '2021-01-01', outtime: '2021-01-20', ward: 'MICU', los: 1 },
      { id: 'A', intime: '2021-01-02', outtime: '2021-01-10', ward: 'MICU', los: 2 },
      { id: 'A', intime: '2021-01-03', outtime: '2021-01-10', ward: 'SICU', los: 3 },
      { id: 'A', intime: '2021-01-04', outtime: '2021-01-20', ward: 'SICU', los: 4 },
      { id: 'A', intime: '2021-01-05', outtime: null, ward: 'SICU', los: 5 },
      { id: 'B', intime: '2021-01-06', outtime: null, ward: 'MICU', los: 6 },
    ],
  };
  const request = { names: [], outcomes: ['los'] };

  it.each([
    [{ keep: 'all' }, [1, 2, 3, 4, 5, 6], [6], []],
    [{ keep: 'first' }, [1, 6], [6, 2], [0]],
    [{ keep: 'last' }, [5, 6], [6, 2], [0]],
    [{ keep: 'first', criteria: [{ include: 'ward == "SICU"' }] }, [3], [6, 3, 1], [0, 0]],
    [{ keep: 'first', index: 'entry.outtime' }, [2], [6, 1], [2]],
    [{ keep: 'last', index: 'entry.outtime' }, [4], [6, 1], [2]],
  ])('%j keeps stays %j, by steps %j with %j unknown', async (cohort, kept, steps, unknown) => {
    const spec = study({ cohort: { entry: 'stays', ...cohort } });
    const frame = await frameOf(HOSPITAL, rows, spec, request);
    expect(cellsOf(frame.outcomes.get('los'))).toEqual(kept);
    expect(attritionOf(frame)).toEqual(steps);
    expect(frame.selection.unknown.map(({ length }) => length)).toEqual(unknown);
  });
});

describe('for any rows', () => {
  it('runs and reads whatever the checker accepts, and never gives an infinity', async () => {
    let known = 0;
    await fc.assert(
      fc.asyncProperty(hospitalRows, typedExpression, async (rows, expression) => {
        const spec = study({ cohort: { entry: 'stays' }, outcomes: { x: expression } });
        const { problems, reading } = checkStudy(spec, HOSPITAL);
        expect(problems).toEqual([]);
        expect(reading.names.x.text).not.toMatch(/undefined|NaN|\[object| {2}/);
        const frame = await frameOf(HOSPITAL, rows, spec, { names: ['x'], outcomes: [] });
        const cells = cellsOf(frame.columns.get('x')).filter((cell) => cell !== null);
        expect(cells.filter((cell) => Math.abs(Number(cell)) === Infinity)).toEqual([]);
        known += cells.length;
      }),
      { seed: 1, numRuns: 400 },
    );
    expect(known).toBeGreaterThan(1000);
  });

  const INDEX = '2021-03-03 00:00';
  const isKnown = (time) => Boolean(time) && time <= INDEX;

  /** The past of one hospital, with the future of another. */
  function withOtherFuture(rows, other) {
    const isPastLab = (lab) => isKnown(lab.stored ?? lab.taken);
    const isPastDiagnosis = ({ id, stay_id }) =>
      stay_id !== null &&
      isKnown(rows.stays.find((stay) => stay.id === id && stay.stay_id === stay_id)?.outtime);
    return {
      patients: rows.patients.map((row) =>
        isKnown(row.died) ? row : { ...row, died: '2030-01-01' },
      ),
      stays: rows.stays.map((stay) => ({
        ...stay,
        ...(isKnown(stay.outtime) ? {} : { outtime: '2030-01-01', los: 99 }),
        ...(isKnown(stay.intime) ? {} : { ward: 'other', planned: !stay.planned }),
      })),
      labs: [...rows.labs.filter(isPastLab), ...other.labs.filter((lab) => !isPastLab(lab))],
      diagnoses: [
        ...rows.diagnoses.filter(isPastDiagnosis),
        ...other.diagnoses.filter((diagnosis) => !isPastDiagnosis(diagnosis)),
      ],
    };
  }

  it('never changes a variable when what came after the index is changed', async () => {
    let outcomesChanged = 0;
    await fc.assert(
      fc.asyncProperty(hospitalRows, hospitalRows, hospitalStudy, async (rows, other, written) => {
        const cohort = { entry: 'stays', index: `date("${INDEX}")`, criteria: [] };
        const spec = { ...written, cohort };
        const real = await frameOf(HOSPITAL, rows, spec, REQUEST);
        const changed = await frameOf(HOSPITAL, withOtherFuture(rows, other), spec, REQUEST);
        expect(changed.columns).toEqual(real.columns);
        const outcomes = [real, changed].map((frame) => cellsOf(frame.outcomes.get('c')).join());
        if (outcomes[0] !== outcomes[1]) outcomesChanged++;
      }),
      { seed: 1, numRuns: 200 },
    );
    expect(outcomesChanged).toBeGreaterThan(40);
  });
});
