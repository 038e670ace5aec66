import { expect, it } from 'vitest';
import { innerTests } from './inner-tests';

it.each([
  ['age + 2 * IF(rare, sbp, 0)', ['rare']],
  ['if(sbp > 140, 2, if(sbp > 120, 1, 0))', ['sbp > 140', 'sbp > 120']],
  ['if(sbp > 300, null, sbp)', []],
  ['labs.max(if(value > 2, 1, 0))', []],
  ['if(', []],
])('finds the tests of %s', (expression, tests) => {
  expect(innerTests(expression)).toEqual(tests);
});
