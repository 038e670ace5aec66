import { expect, it } from 'vitest';
import { checkStudy } from '../check/check';
import { finishedPart } from './sound-part';
import { expressionOf, studySpecSchema } from '../spec';
import { HOSPITAL } from '../testing/hospital';

it.each([
  ['', ['age >= 18']],
  ['age < `…`', ['age >= 18']],
  ['sex != "`…`"', ['sex != "`…`"', 'age >= 18']],
  ['agee < 65', undefined],
])('with %j as a criterion, the live count applies %j', (include, applied) => {
  const criteria = [{ include }, { include: 'age >= 18' }];
  const spec = studySpecSchema.parse({ cohort: { entry: 'stays', criteria } });
  const counted = finishedPart(spec, checkStudy(spec, HOSPITAL).problems);
  expect(counted?.cohort.criteria.map(expressionOf)).toEqual(applied);
});
