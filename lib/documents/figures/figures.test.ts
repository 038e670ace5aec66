import { DOMParser, onWarningStopParsing } from '@xmldom/xmldom';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { flowFigure } from '../common/cohort-flow';
import { Draft } from '../draft';
import { approvedStudy, prediction } from '../testing/sources';
import { textWidth } from '../text-width';
import { drawPanels, panelsOf } from './charts';
import { drawFlow } from './flow';
import { wrap } from './svg';

function elementsOf(svg: string, name: string) {
  const parser = new DOMParser({ onError: onWarningStopParsing });
  return [...parser.parseFromString(svg, 'image/svg+xml').getElementsByTagName(name)];
}
function drawnAlone(result, title) {
  const panels = panelsOf(result, 'test').filter((panel) => title.test(panel.title));
  return drawPanels(panels, false);
}
const labelsOf = (svg: string) => elementsOf(svg, 'text').map((label) => label.textContent);

it('keeps markup in a label as text', () => {
  const { svg } = drawFlow(
    { stages: [{ box: { heading: '<b>a & "b"\u0000', details: [] } }] },
    false,
  );
  expect(labelsOf(svg)).toEqual(['<b>a & "b"']);
  expect(elementsOf(svg, 'b')).toEqual([]);
});

it('wraps any text within its box, and loses none of it', () => {
  const check = (words: string) => {
    const lines = wrap(words, 120);
    for (const line of lines) expect(textWidth(line, 12)).toBeLessThanOrEqual(120);
    expect(lines.join('').replace(/\s/g, '')).toBe(words.replace(/\s/g, ''));
  };
  fc.assert(fc.property(fc.string({ unit: 'grapheme', maxLength: 80 }), check), { seed: 1 });
});

it('draws released counts only, and no difference between them', () => {
  const numbers = labelsOf(flowFigure(new Draft(approvedStudy())).svg).filter((label) =>
    /\d (ICU stays|patients)/.test(label ?? ''),
  );
  expect(numbers).toEqual([
    '5,230 ICU stays',
    '4,310 ICU stays',
    'Excluded: 310 ICU stays',
    '4,000 ICU stays',
    '3,400 patients',
  ]);
});

it('keeps the flow of fifty criteria to one page', () => {
  const sources = approvedStudy();
  sources.results.cohort.attrition = Array.from({ length: 51 }, (_, step) => ({
    label: 'A criterion with a long label '.repeat(10),
    entries: 9000 - 100 * step,
    removed: 100,
  }));
  expect(flowFigure(new Draft(sources)).height).toBeLessThan(900);
});

it('draws the ROC curve from the bottom left corner to the top right', () => {
  const result = prediction('outcome', []);
  result.roc = [
    { falsePositiveRate: 0, sensitivity: 0 },
    { falsePositiveRate: 0.1, sensitivity: 0.5 },
    { falsePositiveRate: 1, sensitivity: 1 },
  ];
  const [curve] = elementsOf(drawnAlone(result, /ROC/).svg, 'polyline');
  expect(curve?.getAttribute('points')).toBe('68,310 98,160 368,10');
});

it('fits the calibration axes to the risks', () => {
  const { svg } = drawnAlone(prediction('outcome', []), /Calibration/);
  expect(elementsOf(svg, 'circle')).toHaveLength(5);
  expect(labelsOf(svg)).toContain('50%');
  expect(labelsOf(svg)).not.toContain('60%');
});
