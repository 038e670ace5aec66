import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from '../../language/syntax/parse';
import { namesIn, quoteName, quoteText, writeComparison } from './comparison';

const age = { label: 'Age', expression: 'age', kind: 'number' };
const ward = { label: 'Ward', expression: 'ward', kind: 'category' };
const smoker = { label: 'Smoker', expression: 'smoker', kind: 'boolean' };

describe('a comparison made with the form', () => {
  it.each([
    [age, 'atLeast', ' 18 ', 'age >= 18', 'Age is at least 18'],
    [age, 'below', '-0.5', 'age < -0.5', 'Age is below -0.5'],
    [age, 'is', '1, 2; 3', 'age in [1, 2, 3]', 'Age is 1, 2 or 3'],
    [age, 'isNot', '1; 2', 'not age in [1, 2]', 'Age is not 1 or 2'],
    [age, 'missing', 'left over', 'missing(age)', 'Age is not recorded'],
    [ward, 'is', 'Ear, nose', 'ward == "Ear, nose"', 'Ward is Ear, nose'],
    [ward, 'isNot', '<30', 'ward != "<30"', 'Ward is not <30'],
    [smoker, 'yes', '', 'smoker', 'Smoker'],
    [smoker, 'no', '', 'not smoker', 'Smoker is no'],
  ])('%j %s %j', (subject, operator, typed, expression, label) => {
    expect(writeComparison(subject, operator, typed)).toEqual({ expression, label });
  });

  it.each([
    ['is', '', 'Enter a value'],
    ['is', '1,5', 'point for decimals'],
    ['is', '1,000', 'point for decimals'],
    ['above', '18 years', 'no unit'],
    ['above', '1; 2', 'one number'],
    ['above', '1 or true', 'in digits'],
  ])('refuses a number that %s %j', (operator, typed, advice) => {
    expect(writeComparison(age, operator, typed).problem).toContain(advice);
  });

  it('keeps any text as text, and any name as a name', () => {
    const awkward = fc.string({ unit: fc.constantFrom(...'ain "\'\\`)-.é1'), minLength: 1 });
    fc.assert(
      fc.property(awkward, (text) => {
        expect(parse(quoteText(text))).toMatchObject({ value: text });
        expect(namesIn(`${quoteName(text)} == "other"`)).toEqual([text]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
