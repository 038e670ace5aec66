import { describe, expect, it } from 'vitest';
import { plainText } from '@/lib/present/prediction/finding';
import { estimateRow } from '@/lib/present/statistics/forest';
import { inCell } from '@/lib/present/statistics/numbers';
import { presentStatistics } from '@/lib/present/statistics/present';
import { draftPlanSections, startPlan } from '@/lib/study/plan/template';
import { listFacts } from '../facts';
import { pagesOf } from '../figures/forest';
import { ratioAxis } from '../figures/scales';
import { drawChart } from '../figures/statistics';
import { asLimitation } from '../limitation';
import { writeProtocol } from '../protocol';
import { writeReport } from '../report';
import { interval } from '../testing/sources';
import { hiddenStatisticsStudy, smoking, statisticsStudy, term } from '../testing/statistics';
import { blocksOf, inlinesOf, wordsOf } from '../testing/text';
import { detectableRatio } from './precision';

const { spec, reading, results } = statisticsStudy();
const presented = (name, result = results.analyses[name]) =>
  presentStatistics({ name, result, spec, reading, precision: 'exact' });
const linesOf = ({ rows }) => rows.map(({ cells }) => cells.map(plainText).join(' | '));

it.each([
  [[2.4286, 1.2106, 4.8719], 'ratio', '2.43 (1.21 to 4.87)'],
  [[1.003, 1.0012, 1.0048], 'ratio', '1.003 (1.001 to 1.005)'],
  [[1.2, 0.998, 1.44], 'ratio', '1.200 (0.998 to 1.440)'],
  [[0.031, 0.004, 0.24], 'ratio', '0.031 (0.004 to 0.240)'],
  [[-1234.5, -1500.2, -968.8], 'difference', '−1,235 (−1,500 to −969)'],
  [[0.048, -0.0003, 0.096], 'points', '4.80 (−0.03 to 9.60)'],
  [[0.07, 0.04, 0.09], 'points', '7 (4 to 9)'],
  [[0.9996, 0.998, 0.9999], 'share', '99.96% (99.80% to 99.99%)'],
])('rounds %j so that it means what it did', (figures, scale, text) => {
  expect(inCell(interval(...figures), scale)).toBe(text);
});

describe('an association', () => {
  it('changes its label with its reference level, in sentence, table and chart', () => {
    const swapped = {
      ...smoking(),
      terms: { smoker: term(0.4118, 0.2053, 0.826) },
      lines: [{ key: 'smoker', variable: 'smoker', level: 'false', reference: 'true' }],
    };
    const cases = [
      [smoking(), '“Smoker” was associated with higher odds', 'yes vs no', '2.43 (1.21 to 4.87)'],
      [
        swapped,
        'absence of “Smoker” was associated with lower',
        'no vs yes',
        '0.41 (0.21 to 0.83)',
      ],
    ];
    for (const [result, words, contrast, text] of cases) {
      const { headline, findings } = presented('crude', result);
      expect(plainText(headline)).toContain(words);
      expect(plainText(headline)).toContain(`${contrast}, was ${text.slice(0, 4)}`);
      expect(linesOf(findings[0].table)[0]).toContain(`Smoker, ${contrast} | ${text}`);
      expect(findings[0].chart.rows).toMatchObject([{ label: `Smoker, ${contrast}`, text }]);
    }
  });

  it('gives the other terms a place in the answer, unless the study singles out the first', () => {
    const result = {
      ...smoking(),
      terms: { ...smoking().terms, age: term(0.97, 0.95, 0.99), twin: null },
      lines: [
        ...smoking().lines,
        { key: 'age', variable: 'age' },
        { key: 'twin', variable: 'twin', whyNot: 'It can be worked out from other terms.' },
      ],
    };
    const model = { ...spec.analyses.crude, terms: ['smoker', 'age', 'twin'] };
    const verdictIn = (analyses) =>
      presentStatistics({ name: 'model', result, spec: { ...spec, analyses }, reading }).verdict;
    const first =
      'Adjusted for one other variable, “Smoker” was associated with higher odds of “Died”.';
    expect(verdictIn({ ...spec.analyses, model })).toBe(first);
    expect(verdictIn({ model })).toBe(
      `${first} Among the other variables, the odds were lower with a higher value of “Age (years)”.`,
    );
  });

  it('lists terms in the study’s order, and says why one has no estimate', () => {
    const { findings, sample } = presented('cox');
    expect(linesOf(findings[0].table).slice(1)).toEqual([
      'Age (years) | See its curve | 0.002',
      'Stage |  | ',
      'I | Reference | ',
      'II | 1.3 (0.7 to 2.4) | 0.40',
      'III | Not shown | ',
    ]);
    expect(findings[0].table.note).toContain('Not shown (stage: III): no events.');
    expect(plainText(sample)).toContain('left out 12 patients (“Stage” is unknown)');
  });
});

it('reads a wide interval as unsettled, and names what is still unbalanced', () => {
  const { headline, verdict, findings } = presented('weighted');
  expect(plainText(headline)).toContain('27% with “Smoker” and 17% without');
  expect(plainText(headline)).toContain('10 percentage points (95% CI −2 to 22)');
  expect(verdict).toContain('neither shown nor ruled out');
  const balance = findings.find(({ id }) => id === 'balance');
  expect(plainText(balance.sentence)).toContain('still differed by 0.1 or more in “Stage”');
});

it('keeps each group’s figures with its name when it reorders them', () => {
  const { headline, findings } = presented('curves');
  expect(plainText(headline)).toMatch(/85% \([^)]+\) for “no” and 70% \([^)]+\) for “yes”/);
  const curves = findings[0].chart.curves.map(({ label, points }) => [label, points[2].estimate]);
  expect(curves).toEqual([
    ['No', 0.85],
    ['Yes', 0.7],
  ]);
});

describe('the figures', () => {
  it('put a half and a double equally far from 1', () => {
    expect([0.5, 1, 2].map(ratioAxis([0.5, 2]).place)).toEqual([0, 0.5, 1]);
  });

  it('cut an interval short only where it would squeeze the others', () => {
    const arrowsFor = (low, high) => {
      const rows = [estimateRow('Smoker', interval(1.8, low, high), 'ratio')];
      const { svg } = drawChart({ type: 'forest', measure: 'Ratio', isRatio: true, rows }, false);
      return svg.split('<polygon').length - 1;
    };
    expect([arrowsFor(0.6, 5.4), arrowsFor(0.01, 324)]).toEqual([0, 2]);
  });

  it('draw steps, unless the points are binned', () => {
    const { chart } = presented('curves').findings[0];
    const corners = (isBinned) => {
      const { svg } = drawChart({ ...chart, curves: [{ ...chart.curves[0], isBinned }] }, false);
      return /<polyline points="([^"]+)"/.exec(svg)[1].split(' ').length;
    };
    expect([undefined, true].map(corners)).toEqual([5, 3]);
  });

  it('draw a curve that is known at one time as that point, and one known at none as nothing', () => {
    const result = results.analyses.curves;
    const chartOf = (count) => {
      const curves = result.curves.map((curve) => ({
        ...curve,
        isBinned: true,
        points: curve.points.slice(0, count),
      }));
      return presented('curves', { ...result, curves }).findings[0].chart;
    };
    expect([1, 2, 3].map((count) => chartOf(count)?.type)).toEqual([undefined, 'forest', 'curves']);
    expect(chartOf(2).caption).toContain('at 15 ');
  });

  it('share many rows between pages, and part no level from its variable', () => {
    const rows = Array.from({ length: 120 }, (_, at) => ({ label: `${at}`, indented: at % 3 > 0 }));
    const pages = pagesOf(rows);
    expect(pages.map((page) => page[0].label)).toEqual(['0', '42', '84']);
    expect(pages.flat()).toEqual(rows);
  });
});

describe('the documents', () => {
  it.each([writeProtocol, writeReport])('%o has no word of prediction', (write) => {
    const sources = statisticsStudy();
    const plan = startPlan('Smoking and death');
    for (const question of plan.questions) question.answer = question.suggestions[0];
    sources.plan = { ...plan, sections: draftPlanSections(plan, sources.dataset) };
    expect(wordsOf(write(sources))).not.toMatch(/predict(?!ive)|training|test set|validation/i);
  });

  it('keeps results out of the protocol, and gives every method a reference', () => {
    const protocol = wordsOf(writeProtocol(statisticsStudy()));
    expect(protocol).not.toMatch(/2\.43|27%|Figure/);
    expect(protocol).toContain('about 4 parameters. The model has at least five parameters, so');
    const cited = new Set(protocol.match(/(?<=\()[A-Zv][^()]+, \d{4}(?=\))/g));
    const [references] = blocksOf(writeProtocol(statisticsStudy()), 'references').slice(-1);
    expect(references.items).toHaveLength(cited.size);
  });

  it('gives an analysis’s warning beside its results, and as a limitation', () => {
    const report = writeReport(statisticsStudy());
    expect(wordsOf(report, 'results')).toContain('Caution. “Stage” has a level with no events.\n');
    expect(wordsOf(report).match(/a level with no events/g)).toHaveLength(2);
    expect(wordsOf(writeReport(statisticsStudy()), 'discussion')).toContain(
      'a level with no events.',
    );
  });

  it('puts no figure from the data into plain text', () => {
    const plain = (sources) =>
      inlinesOf(writeReport(sources)).flatMap((each) => (each.type === 'text' ? each.text : []));
    const scaled = statisticsStudy();
    scaled.results = JSON.parse(JSON.stringify(scaled.results), (key, value) =>
      typeof value === 'number' && value !== 1 && !/^\d+$/.test(key) ? value * 1.01 : value,
    );
    expect(plain(scaled)).toEqual(plain(statisticsStudy()));
  });

  it('lets a passage cite an estimate, but nothing hidden', () => {
    const textsOf = (sources) =>
      Object.fromEntries(
        listFacts(sources.results, spec, reading).map(({ path, text }) => [path, text]),
      );
    expect(textsOf(statisticsStudy())).toMatchObject({
      'analyses.crude.terms.smoker': '2.43 (95% CI 1.21 to 4.87)',
      'analyses.weighted.riskDifference': '10 percentage points (95% CI −2 to 22)',
      'analyses.curves.logRank.p': '0.011',
    });
    expect(Object.values(textsOf(hiddenStatisticsStudy()))).not.toContain('hidden');
  });
});

it('finds the risk ratio that a sample can detect', () => {
  // The variance of its logarithm is 0.9/100 + 0.9/100, and the two quantiles sum to 2.8016.
  expect(detectableRatio(2000, 0.1, 0.5)).toBeCloseTo(Math.exp(2.8016 * Math.sqrt(0.018)), 4);
});

it.each([
  ['The risk may be too low. Make the outcome unknown for them.', 'The risk may be too low.'],
  ['The sickest can look safe: count death too. Or else report it.', 'The sickest can look safe.'],
  ['It is old. To study new cases, exclude them. Some stay.', 'It is old. Some stay.'],
  [
    '“Dose: check it. Use less” is unknown for 2.5%',
    '“Dose: check it. Use less” is unknown for 2.5%.',
  ],
  ['Use before the record began is unseen.', 'Use before the record began is unseen.'],
])('states “%s” as a limitation', (warning, limitation) => {
  expect(asLimitation(warning)).toBe(limitation);
});
