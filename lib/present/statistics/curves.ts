import { present } from '../../documents/prose';
import { plainText } from '../prediction/finding';
import { estimateRow } from './forest';
import { MOST_BANDS, type CurvesChart, type Finding } from './model';
import type { Subject } from './subject';

type Drawn = Pick<CurvesChart, 'yTitle' | 'isRising' | 'curves'>;

function noteOn(curves: CurvesChart['curves']): string {
  return present([
    curves.length <= MOST_BANDS && ' Bands are 95% confidence intervals.',
    curves.some(({ isBinned }) => isBinned) &&
      ' So that no patient’s event shows, estimates are given only at the dots, which straight lines join.',
    curves.some(({ atRisk }) => atRisk.some(({ entries }) => entries === null)) &&
      ' A dash is a hidden count.',
  ]).join('');
}

/** A curve's first point is its start. A line from there to one other would invent its shape. */
export function curvesChart(
  subject: Subject<'survival'> | Subject<'effect'>,
  caption: string,
  drawn: Drawn,
): Finding['chart'] {
  const curves = drawn.curves.filter(({ points }) => points.length > 1);
  if (curves.length === 0) return null;
  if (curves.some(({ isBinned, points }) => !isBinned || points.length > 2)) {
    const xTitle = subject.timeTitle;
    return { type: 'curves', ...drawn, curves, xTitle, caption: `${caption}.${noteOn(curves)}` };
  }
  const when = plainText(subject.duration([], curves[0]!.points[1]!.time));
  return {
    type: 'forest',
    caption: `${caption}, at ${when}, with 95% confidence intervals. There are too few events to draw a curve without showing a few patients’ times.`,
    measure: drawn.yTitle,
    isRatio: false,
    isShare: true,
    rows: curves.map(({ label, points }) => estimateRow(label, points[1], 'share')),
  };
}
