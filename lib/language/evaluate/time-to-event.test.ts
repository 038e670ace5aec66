import { describe, expect, it } from 'vitest';
import { HOSPITAL } from '../../study/testing/hospital';
import { studyOf } from '../../study/testing/in-memory';

/** One patient, whose index is 10:00 on 1 March. */
function patient(died: string | null, admitted?: string) {
  const stays = admitted ? [{ id: 'A', intime: admitted }] : [];
  const cohort = { entry: 'patients', index: 'date("2021-03-01 10:00")' };
  const study = studyOf(HOSPITAL, { patients: [{ id: 'A', died }], stays }, cohort);
  return async (followUp: string) => {
    const parts = ['event', 'days', 'by_horizon'];
    return (await Promise.all(parts.map((part) => study.outcome(`${followUp}.${part}`)))).flat();
  };
}

describe('a time to event whose times may be dates alone', () => {
  it.each([
    ['2021-03-01', [true, 0, true]],
    ['2021-03-01 09:00', [null, null, null]],
    ['2021-03-01 10:00', [null, null, null]],
    ['2021-03-01 22:00', [true, 0.5, true]],
    ['2021-02-28', [null, null, null]],
    [null, [false, 30, false]],
  ])('follows a death at %s: %j', async (died, expected) => {
    expect(await patient(died)('patients.died.time_to_event(within: 30d)')).toEqual(expected);
  });

  it.each([
    ['2021-03-11', '2021-03-11 22:00', [true, 10.5, true]],
    ['2021-03-01', '2021-03-01 22:00', [true, 0.5, true]],
    ['2021-03-11', '2021-03-12', [false, 230 / 24, null]],
    ['2021-03-11 10:00', '2021-03-11 22:00', [false, 10, null]],
    ['2021-03-31', '2021-03-31 22:00', [false, 30, false]],
    ['2021-02-28', '2021-03-01 22:00', [false, 0, null]],
  ])('censored by a death at %s, follows a stay at %s: %j', async (died, admitted, expected) => {
    for (const until of ['patients.died', 'min(patients.died, date("2030-01-01"))']) {
      const followUp = `stays.time_to_event(within: 30d, until: ${until})`;
      expect(await patient(died, admitted)(followUp)).toEqual(expected);
    }
  });

  it('takes a midnight that was worked out as that very moment', async () => {
    const followUp = 'stays.time_to_event(within: 30d, until: index + 14h)';
    expect(await patient(null, '2021-03-02 08:00')(followUp)).toEqual([false, 14 / 24, null]);
  });
});
