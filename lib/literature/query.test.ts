import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { queryProblems, suggestQuery } from './query';

describe('suggestQuery', () => {
  it.each([
    ['Readmission to intensive care within 30 days', 'readmission AND (intensive care)'],
    [
      'Can we predict 30-day mortality in patients with heart failure?',
      'mortality AND (heart failure) AND (predict*[tiab] OR prognos*[tiab])',
    ],
    ['Type 2 diabetes and COVID-19', '(type 2 diabetes) AND covid-19'],
    ['A study of hepatitis A in hospital', '(hepatitis a)'],
    ['Hospital acquired pneumonia', '(hospital acquired pneumonia)'],
    ['Risk factors for delirium', 'delirium'],
    ['Who is at high risk of falls among adults over 65?', 'falls AND adults'],
    ['Sjögren’s syndrome NOT "lupus" [ti', "(sjögren's syndrome) AND lupus AND ti"],
    ['Untitled study', ''],
  ])('turns %j into %j', (title, query) => {
    expect(suggestQuery(title)).toBe(query);
  });

  it('falls back on the topic when a plan’s title says nothing', () => {
    expect(suggestQuery({ title: 'New study', topic: 'Gout' })).toBe('gout');
  });

  it('never suggests a query that would be refused', () => {
    const property = fc.property(fc.string({ maxLength: 400, size: 'max' }), (title) => {
      expect(queryProblems(suggestQuery(`sepsis, ${title}`))).toEqual([]);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('queryProblems', () => {
  it.each([
    [' ', 'Type the words'],
    ['(sepsis OR shock', 'brackets'],
    [')sepsis(', 'brackets'],
    ['sepsis[tiab', 'brackets'],
    ['"septic shock', 'quotation mark'],
    ['x'.repeat(2001), 'Shorten'],
  ])('finds the fault in %#', (query, problem) => {
    expect(queryProblems(query)).toEqual([expect.stringContaining(problem)]);
  });

  it('ignores brackets inside a quotation', () => {
    expect(queryProblems('"1) sepsis"[tiab]')).toEqual([]);
  });
});
