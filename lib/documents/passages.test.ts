import { expect, it } from 'vitest';
import { valueAt } from '../present/fact-path';
import { passageProblems } from './check-passage';
import { listFacts } from './facts';
import { readPassage } from './passage-text';
import { approvedStudy, hiddenStudy } from './testing/sources';

const { results, spec, reading, papers } = approvedStudy();
const citable = { facts: listFacts(results, spec, reading), papers };

it('offers each fact once, at a path that holds a released value', () => {
  const paths = citable.facts.map(({ path }) => path);
  expect(new Set(paths).size).toBe(paths.length);
  for (const path of paths) expect(valueAt(results, path) ?? null, path).not.toBeNull();
  expect(citable.facts).toContainEqual({
    path: 'analyses.model.best.test.auroc',
    label: 'Test AUROC (Readmitted)',
    text: '0.734 (95% CI 0.681 to 0.782)',
  });
});

it('offers nothing that is hidden', () => {
  expect(listFacts(hiddenStudy().results, spec, reading)).toEqual([]);
});

it('accepts every listed fact and kept paper', () => {
  const text = `${citable.facts.map(({ path }) => `{{ ${path} }}`).join(' ')} [PMID: 111]`;
  expect(passageProblems(text, citable)).toEqual([]);
});

it.each([
  ['{{cohort.deaths}} and {{cohort.deaths}}', /cohort\.deaths.*not a released figure/],
  ['{{constructor}}', /not a released figure/],
  ['As shown [PMID 999].', /PMID 999 is not among the papers kept/],
  ['As shown [PMID 111, 222].', /brackets of its own/],
])('finds the one fault in “%s”', (text, problem) => {
  expect(passageProblems(text, citable)).toEqual([expect.stringMatching(problem)]);
});

it('fills in facts, shows faults as blanks and leaves markup as text', () => {
  const text = '<b>Of</b> {{cohort.patients}}\r\n\r\n- {{nothing}}\n- [PMID 999]';
  expect(readPassage(text, citable)).toEqual([
    {
      type: 'paragraph',
      content: [
        { type: 'text', text: '<b>Of</b> ' },
        { type: 'fact', path: 'cohort.patients', text: '3,400' },
      ],
    },
    {
      type: 'list',
      ordered: false,
      items: [
        [{ type: 'blank', text: 'No released figure is called nothing' }],
        [{ type: 'blank', text: 'PMID 999 is not among the papers kept' }],
      ],
    },
  ]);
});
