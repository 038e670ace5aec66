import { describe, expect, it } from 'vitest';
import { checkStudy, describeProblem } from '../study/check/check';
import { changesBeyondApproval } from '../study/scope';
import { studySpecSchema } from '../study/spec';
import { computeTheSame } from '../study/steps';
import { mimicMapping } from '../study/testing/mimic-mapping';
import { withLatestSkills, withPins } from './pins';
import { withRevisedSkills } from './testing/revised-skills';
import { answersOf } from './testing/test-patients';

const [first, second, alert] = withRevisedSkills();
const mimic = mimicMapping(['patients', 'admissions', 'icustays', 'labevents']);

function study(variables: object, skills?: object, more: object = {}) {
  return studySpecSchema.parse({ cohort: { entry: 'icu_stay' }, variables, skills, ...more });
}

const pinsOf = (...args: Parameters<typeof study>) => withPins(study(...args), mimic).skills;
const ALERT = { x: 'lactate_alert' };

describe('a pinned version', () => {
  const answer = async ({ definition, details }, pins?: object) =>
    (await answersOf(definition, details.patients, 'variables', pins))['Lactate of 3'];

  it('keeps running beside a later one', async () => {
    expect([await answer(first), await answer(second)]).toEqual(['false', 'true']);
  });

  it('holds inside another skill', async () => {
    expect([await answer(alert, { High_Lactate: 1 }), await answer(alert)]).toEqual(['0', '1']);
  });

  it.each([
    [{ high_lactate: 3 }, /^Skill "high_lactate": .*version 3 .* latest in this Wardlab is 2/],
    [{ charlsen: 1 }, /no skill called "charlsen"\. Did you mean "charlson"/],
    [{ age: 1, AGE: 1 }, /pinned twice/],
  ])('is a problem as %j', (pins, message) => {
    expect(checkStudy(study(ALERT, pins), mimic).problems.map(describeProblem)).toEqual([
      expect.stringMatching(message),
    ]);
  });
});

describe('pinning a study', () => {
  it('takes in skills used through others, in criteria and in analyses', () => {
    const more = {
      cohort: { entry: 'icu_stay', criteria: [{ include: 'history >= 365d' }] },
      analyses: { table: { kind: 'describe', variables: ['age'] } },
    };
    expect(pinsOf(ALERT, undefined, more)).toEqual({
      age: 1,
      high_lactate: 2,
      history: 1,
      lactate_alert: 1,
    });
  });

  it('passes over a name that is the study’s own', () => {
    expect(pinsOf({ age: '1', x: 'age' })).toBeUndefined();
  });

  it('never moves a pin, and drops only an unused one at the latest version', () => {
    expect(pinsOf(ALERT, { high_lactate: 1 })).toEqual({ high_lactate: 1, lactate_alert: 1 });
    expect(pinsOf({}, { high_lactate: 1, lactate_alert: 1 })).toEqual({ high_lactate: 1 });
    expect(pinsOf({ x: 'lactate_alert +' }, { lactate_alert: 1 })).toEqual({ lactate_alert: 1 });
  });

  it('keeps the pins of a protocol under review, used or not', () => {
    expect(withPins(study({}), mimic, { age: 1 }).skills).toEqual({ age: 1 });
  });

  it('updates to the latest when asked', () => {
    const updated = withLatestSkills(study(ALERT, { high_lactate: 1, age: 9, nothing: 1 }));
    expect(updated.skills).toEqual({ high_lactate: 2, age: 1 });
  });
});

describe('an approval and a run', () => {
  it.each([
    [{ high_lactate: 1 }, { high_lactate: 1, age: 1 }, true],
    [{ high_lactate: 2 }, undefined, true],
    [{ high_lactate: 1 }, { high_lactate: 2 }, false],
    [{ high_lactate: 1 }, undefined, false],
    [undefined, { HIGH_LACTATE: 1 }, false],
  ])('at %j cover %j: %s', (before, now, isCovered) => {
    const [approved, current] = [study(ALERT, before), study(ALERT, now)];
    expect(changesBeyondApproval(approved, current)).toEqual(
      isCovered ? [] : ['The skill “high_lactate” is at another version.'],
    );
    expect(computeTheSame(approved, current)).toBe(isCovered);
  });
});
