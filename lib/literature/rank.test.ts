import { expect, it } from 'vitest';
import { paper } from '../documents/testing/sources';
import { startPlan } from '../study/plan/template';
import { rankPapers } from './rank';

const plan = startPlan('Anaemia and readmission');
const groups = [
  { role: 'patient', terms: ['anaemia'], mesh: [], searched: true },
  { role: 'outcome', terms: ['readmi*'], mesh: ['Patient Readmission'], searched: true },
  { role: 'model', terms: [], mesh: [], searched: true },
];
const saying = (text) => [{ label: null, text }];

it('scores by role and place, and puts a retracted paper last', () => {
  const papers = [
    paper('1', { title: 'Anemia and readmissions', retracted: true }),
    paper('2', { title: 'Pre-admission checks', abstract: saying('Nobody was anemic.') }),
    paper('3', { abstract: saying('Anaemia was common.'), mesh: ['Patient Readmission'] }),
    paper('4', { title: 'Readmissions with anemia', abstract: saying('Few.') }),
    paper('5', { title: 'Gout' }),
  ];
  const ranked = rankPapers(papers, groups, plan);
  expect(ranked.map(({ paper, score }) => [paper.id, score])).toEqual([
    ['4', 100],
    ['3', Math.round((100 * (3 * 0.5 + 3 * 0.75 + 1)) / 7)],
    ['2', 0],
    ['5', 0],
    ['1', 100],
  ]);
  expect(ranked[1].reason).toBe(
    'Matches the patient (“anaemia” in the abstract) and outcome (“Patient Readmission” in the headings). Has 2 of the plan’s 2 main words.',
  );
  expect(ranked[3].reason).toMatch(/^No match for the patient or outcome\..*no abstract/);
  expect(ranked[4].reason).toMatch(/^Retracted/);
});

it('counts a group that only ranks at half, and no phrase across two headings', () => {
  const patients = [
    groups[0],
    { role: 'patient', terms: ['heart failure'], mesh: [], searched: false },
  ];
  const scoreOf = (changes) =>
    rankPapers([paper('1', changes)], patients, startPlan('Study'))[0].score;
  expect(scoreOf({ title: 'Anaemia' })).toBe(67);
  expect(scoreOf({ title: 'Heart failure' })).toBe(33);
  expect(scoreOf({ keywords: ['heart', 'failure'] })).toBe(0);
});
