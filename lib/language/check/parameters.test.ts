import { describe, expect, it } from 'vitest';
import { HOSPITAL } from '../../study/testing/hospital';
import { checkExpression } from './check';
import { Definitions, type Source } from './definitions';
import { describeValue } from '../english/english';
import { createCompiler } from '../evaluate/evaluate';
import { libraryScope } from './library';
import { checkWithParameters, SkillCalls } from './parameters';
import type { Scope } from './scope';

const SCALED: Source = {
  origin: 'skill',
  name: 'scaled',
  label: 'scaled time',
  expression: '(hours(length) * factor) at index',
  parameters: [
    { name: 'length', label: 'period', default: '1h' },
    { name: 'factor', default: '2', choices: ['2', '3'] },
  ],
};

function scopeWithSkill(): Scope {
  const library = libraryScope(HOSPITAL);
  const calls = new SkillCalls(HOSPITAL);
  const definitions = new Definitions((source, depth) =>
    checkWithParameters(source, library, depth),
  );
  return {
    ...library,
    callSkill: (name, given, depth) =>
      definitions.refer(calls.of(SCALED, name, given), name, depth),
  };
}

const check = (text: string) => checkExpression(text, scopeWithSkill());

describe('a skill’s parameters', () => {
  it.each([
    ['scaled()', 2],
    ['scaled(factor: 3, LENGTH: 2h)', 6],
    ['scaled(length: 2h) + scaled(length: 3h)', 10],
    ['scaled(length: null)', null],
    ['checkpoints(index, index + 2h, 1h).sum(scaled(length: time - date("1970-01-01")))', 6],
  ])('%s is %s', (text, value) => {
    const evaluate = createCompiler({ tables: new Map(), hasHorizon: false })(check(text), false);
    expect(evaluate({ person: 0, row: 0, index: 0 })).toBe(value);
  });

  it('read in the skill’s own order', () => {
    expect(describeValue(check('scaled(factor: 3, length: 2h)'), HOSPITAL)).toBe(
      'scaled time (period: 2 hours; factor: 3)',
    );
  });

  it('make one definition of equal calls', () => {
    const { left, right } = check('scaled(length: 2h) + scaled( length:2h )');
    expect(left.definition).toBe(right.definition);
  });

  it.each([
    ['scaled(length: 2)', 'must be a duration, such as 1h, and not a number'],
    ['scaled(factor: 4)', 'must be 2 or 3'],
    ['scaled(lenght: 2h)', 'Did you mean "length"?'],
    ['scaled(length: index - patients.born)', 'cannot be measured from the index'],
  ])('%s: %s', (text, message) => {
    expect(() => check(text)).toThrow(message);
  });
});
