import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkStudy } from '../check/check';
import { programFor } from './program';
import { runCohort } from './run';
import { requestOf } from '../roles';
import { changesBeyondApproval } from '../scope';
import { studySpecSchema } from '../spec';
import { hospitalRows } from '../testing/arbitraries';
import { flatFile, HOSPITAL } from '../testing/hospital';
import { readerOf } from '../testing/row-reader';

const VARIABLES = {
  high: 'creatinine.before(24h).last().value > 1.2',
  risen: 'creatinine.before().max() > creatinine.before().first().value',
  doubled: 'creatinine.with_value(value * 2).before(2d).mean() > 2',
  ended: 'stays.before().sum(los) > 1',
  failing: 'heart_failure.before().exists()',
  left: 'not missing(entry.outtime)',
  long: 'entry.los > 1',
};

function study(settings = {}, more = {}) {
  const watch = { kind: 'surveillance', findings: Object.keys(VARIABLES), ...settings };
  const cohort = { entry: 'stays' };
  return studySpecSchema.parse({ cohort, variables: VARIABLES, analyses: { watch }, ...more });
}

/** For each finding, a letter for each checkpoint of each entry: no, Yes or unknown. */
async function replay(spec, rows, size = undefined) {
  const program = programFor(spec, HOSPITAL, requestOf(spec));
  const { replays } = await runCohort(program, readerOf(rows), { size });
  const [states] = replays.values();
  const letters = (cells) => Array.from(cells, (cell) => 'nY?'[cell]).join('');
  return Object.fromEntries([...states].map(([name, cells]) => [name, letters(cells)]));
}

describe('a replay', () => {
  const lab = (taken, stored, valuenum) => ({
    id: '1',
    item: '50912',
    taken: `2021-03-01 ${taken}`,
    stored: `2021-03-01 ${stored}`,
    valuenum,
  });
  const stay = { id: '1', stay_id: 's', intime: '2021-03-01', outtime: '2021-03-01 14:00' };

  it('sees a result when it was reported, and a stay’s end when it came', async () => {
    const rows = {
      patients: [{ id: '1' }],
      stays: [stay],
      labs: [lab('01:00', '04:00', 1), lab('07:00', '08:01', 2)],
      diagnoses: [{ id: '1', stay_id: 's', icd: 'I50.1', version: 10 }],
    };
    expect(await replay(study({ for: '16h' }), rows)).toMatchObject({
      high: '?nnYY',
      left: 'nnnnY',
      failing: 'nnnnY',
    });
  });

  const schedule = { every: '12h', for: '48h' };
  const seeded = { seed: 9, numRuns: 40 };

  it('gives at each checkpoint what a variable gives at that index, in any batches', async () => {
    const sizes = fc.constantFrom({ people: 1, cells: 1 }, { people: 100, cells: 1e6 });
    await fc.assert(
      fc.asyncProperty(hospitalRows, sizes, fc.nat(4), async (rows, size, step) => {
        const all = await replay(study(schedule), rows, size);
        const moved = study(
          {},
          { cohort: { entry: 'stays', index: `entry.intime + ${12 * step}h` } },
        );
        const request = { names: Object.keys(VARIABLES), outcomes: [] };
        const { columns } = await runCohort(programFor(moved, HOSPITAL, request), readerOf(rows));
        for (const [name, { values }] of columns) {
          const atStep = all[name].split('').filter((_, cell) => cell % 5 === step);
          expect(atStep, name).toEqual(Array.from(values, (value) => 'nY'[value] ?? '?'));
        }
      }),
      seeded,
    );
  });

  it('is not changed at a checkpoint by rows that became known later', async () => {
    let changedLater = 0;
    await fc.assert(
      fc.asyncProperty(hospitalRows, async (made) => {
        const stays = made.stays.map((each) => ({ ...each, intime: '2021-03-01 00:00' }));
        const rows = { ...made, stays };
        const isKnown = ({ taken, stored }) => (stored ?? taken ?? '9') <= '2021-03-02 00:00';
        const whole = await replay(study(schedule), rows);
        const cut = await replay(study(schedule), { ...rows, labs: rows.labs.filter(isKnown) });
        const toHour24 = (letters) => letters.replace(/(...)../g, '$1');
        for (const name of Object.keys(whole)) {
          expect(toHour24(cut[name]), name).toBe(toHour24(whole[name]));
          changedLater += Number(cut[name] !== whole[name]);
        }
      }),
      seeded,
    );
    expect(changedLater).toBeGreaterThan(5);
  });
});

describe('the checker', () => {
  const problemsOf = (spec, mapping = HOSPITAL) =>
    checkStudy(spec, mapping).problems.map(({ message }) => message);

  it.each([
    [{ findings: ['age'] }, /"age" must be yes\/no/],
    [{ findings: ['back'] }, /"back" is an outcome/],
    [{ while: 'back' }, /"back" is an outcome/],
    [{ findings: ['fever'] }, /needs the concept "temperature"/],
    [{ findings: [] }, /at least one finding/],
    [{ every: '0h' }, /some time apart/],
    [{ every: '1h', for: '3d' }, /every hour for 3 days number 73/],
  ])('refuses %j', (settings, message) => {
    const outcomes = { back: 'stays.after(30d).exists()' };
    expect(problemsOf(study(settings, { outcomes }))).toEqual([expect.stringMatching(message)]);
  });

  it('takes whichever built-in findings the dataset can run', async () => {
    const spec = study({ findings: undefined });
    expect(problemsOf(spec)).toEqual([]);
    const rows = { patients: [], stays: [], labs: [], diagnoses: [] };
    expect(Object.keys(await replay(spec, rows))).toEqual([
      'acute_kidney_injury',
      'severe_kidney_injury',
    ]);
  });

  it('refuses a file with no times', () => {
    const spec = studySpecSchema.parse({ analyses: { watch: { kind: 'surveillance' } } });
    expect(problemsOf(spec, flatFile({ x: 'number' }))).toEqual([expect.stringContaining('timed')]);
  });
});

it('needs an amendment for checkpoints that were not approved, and none for fewer', () => {
  expect(changesBeyondApproval(study(), study({ every: '12h', for: '1d' }))).toEqual([]);
  expect(changesBeyondApproval(study(), study({ every: '6h' }))).toEqual([
    'Checkpoints every 6 hours for 48 hours are not in the approved protocol.',
  ]);
});
