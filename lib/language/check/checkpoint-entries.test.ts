import { describe, expect, it } from 'vitest';
import { checkStudy } from '../../study/check/check';
import { programFor } from '../../study/cohort/program';
import { planCohort } from '../../study/cohort/run';
import { studySpecSchema } from '../../study/spec';
import { HOSPITAL } from '../../study/testing/hospital';
import { studyOf } from '../../study/testing/in-memory';
import { mostCheckpointsIn } from './checkpoint-entries';

const [FROM, TO] = ['stays.first().time', 'stays.first().end'];
const WEEK = `checkpoints(${FROM}, min(${TO}, ${FROM} + 7d), 12h)`;
const specOf = (entry: string) => studySpecSchema.parse({ cohort: { entry } });
const programOf = (entry: string) =>
  programFor(specOf(entry), HOSPITAL, { names: [], outcomes: [] });

describe('checkpoints as entries', () => {
  it.each([
    [WEEK, 15],
    [`${WEEK}.where(labs.before(1d).exists() at time)`, 15],
    [`${WEEK}.first()`, 1],
    [`${WEEK}.union(labs, ${WEEK})`, 30],
    [`checkpoints(${FROM} + 1d, ${FROM} + 1d + 2d, 1d)`, 3],
    [`checkpoints(${FROM} + 1d, ${FROM} + 3d, 1d)`, 3],
    [`checkpoints(${TO} - 2d, ${TO}, 1d)`, 3],
    ['checkpoints(index, index + 2d, 1d) at patients.born', 3],
    ['checkpoints(date("2021-01-01"), min(patients.died, date("2021-01-11")), 1d)', 11],
    ['stays.where(checkpoints(time, end, 1h).count() > 2)', 0],
  ])('%s gives a patient at most %i', (entry, most) => {
    expect(mostCheckpointsIn(programOf(entry).entry.term)).toBe(most);
  });

  it.each([
    `checkpoints(${FROM}, ${TO}, 12h)`,
    `checkpoints(${FROM}, ${TO}, 12h).last()`,
    `labs.union(checkpoints(${FROM}, ${TO} + 1d, 12h)).eras(1d)`,
    `checkpoints(${FROM}, max(${TO}, ${FROM} + 7d), 12h)`,
    `checkpoints(${FROM}, min(${TO}, ${FROM} + 5000h), 1h)`,
    `checkpoints(${FROM}, ${FROM} + 7d, stays.count() * 1min)`,
  ])('refuses %s, which could drop a patient unseen', (entry) => {
    const { problems } = checkStudy(specOf(entry), HOSPITAL);
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringContaining('limit the period'),
    ]);
  });

  it('keeps a patient whose stay is very long or has no end', async () => {
    const stays = [
      { id: 'A', intime: '2001-01-01', outtime: '2021-01-01' },
      { id: 'B', intime: '2001-01-01' },
      { id: 'C', intime: '2001-01-01', outtime: '2001-01-02' },
    ];
    const kept = await studyOf(HOSPITAL, { stays }, { entry: WEEK }).kept();
    expect(kept.join('')).toBe('A'.repeat(15) + 'B'.repeat(15) + 'CCC');
  });

  it('makes batches smaller, and refuses too many in all before reading a row', async () => {
    const program = programOf(`checkpoints(${FROM}, ${FROM} + 4999h, 1h)`);
    const planFor = (length: number) =>
      planCohort(program, { people: async () => Array.from({ length }, (_, id) => `${id}`) });
    expect((await planFor(5000)).ranges[0].count).toBe(100);
    await expect(planFor(5001)).rejects.toThrow('more than 25 million entries');
  });
});
