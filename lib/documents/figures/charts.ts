import { formatEstimate, formatNumber } from '@/lib/present/format';
import type { PredictionResult } from '@/lib/study/results';
import { COLOURS, drawing, element, line, rounded, text, type Drawing } from './svg';

const LEFT = 58;
const TOP = 10;
const SIDE = 310;
const WIDTH = LEFT + SIDE + 22;
const HEIGHT = TOP + SIDE + 46;
const DASHED = { 'stroke-dasharray': '5 4' };
const CURVE = { stroke: COLOURS.accent, 'stroke-width': 2 };

/** A square plot in which both axes run from 0 to `limit`. */
interface Axes {
  limit: number;
  step: number;
  xTitle: string;
  yTitle: string;
  tick: (value: number) => string;
}

const xOf = ({ limit }: Axes, value: number) => LEFT + (SIDE * value) / limit;
const yOf = ({ limit }: Axes, value: number) => TOP + SIDE * (1 - value / limit);

function drawAxes(axes: Axes): string[] {
  const bottom = TOP + SIDE;
  const ticks = Array.from({ length: Math.round(axes.limit / axes.step) + 1 }, (_, position) => {
    const value = position * axes.step;
    const [x, y] = [xOf(axes, value), yOf(axes, value)];
    const style = { fill: COLOURS.muted, 'font-size': 11 };
    return [
      line(x, TOP, x, bottom, { stroke: COLOURS.grid }),
      line(LEFT, y, LEFT + SIDE, y, { stroke: COLOURS.grid }),
      text(x, bottom + 17, axes.tick(value), { ...style, 'text-anchor': 'middle' }),
      text(LEFT - 7, y + 4, axes.tick(value), { ...style, 'text-anchor': 'end' }),
    ];
  });
  return [
    ...ticks.flat(),
    line(LEFT, TOP, LEFT, bottom),
    line(LEFT, bottom, LEFT + SIDE, bottom),
    line(LEFT, bottom, LEFT + SIDE, TOP, DASHED),
    text(LEFT + SIDE / 2, bottom + 39, axes.xTitle, { 'text-anchor': 'middle' }),
    text(0, 0, axes.yTitle, {
      'text-anchor': 'middle',
      transform: `translate(14 ${TOP + SIDE / 2}) rotate(-90)`,
    }),
  ];
}

function drawCurve(axes: Axes, points: [x: number, y: number][], width: number): string {
  return element('polyline', {
    points: points.map(([x, y]) => `${rounded(xOf(axes, x))},${rounded(yOf(axes, y))}`).join(' '),
    fill: 'none',
    'stroke-linejoin': 'round',
    ...CURVE,
    'stroke-width': width,
  });
}

function drawKey(left: number, top: number, curve: string, diagonal: string): string[] {
  const style = { 'font-size': 11 };
  return [
    line(left, top, left + 20, top, CURVE),
    text(left + 26, top + 4, curve, style),
    line(left, top + 17, left + 20, top + 17, DASHED),
    text(left + 26, top + 21, diagonal, style),
  ];
}

export function drawRoc({ roc, best }: PredictionResult, synthetic: boolean): Drawing {
  const axes: Axes = {
    limit: 1,
    step: 0.2,
    xTitle: '1 − specificity',
    yTitle: 'Sensitivity',
    tick: (value) => value.toFixed(1),
  };
  const curve = drawCurve(
    axes,
    roc.map((point) => [point.falsePositiveRate, point.sensitivity]),
    2,
  );
  const auroc = `AUROC ${formatEstimate(best.test.auroc)}`;
  const key = drawKey(LEFT + 78, TOP + SIDE - 34, auroc, 'Chance');
  return drawing(WIDTH, HEIGHT, [...drawAxes(axes), curve, ...key], synthetic);
}

const RISK_STEPS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1];
const MOST_STEPS = 6;

/** The axes stop just past the highest risk, or a rare outcome would huddle in one corner. */
export function drawCalibration({ calibration }: PredictionResult, synthetic: boolean): Drawing {
  const highest = Math.max(
    0.001,
    ...calibration.flatMap((bin) => [bin.predicted, bin.observed.high]),
  );
  const step = RISK_STEPS.find((each) => highest <= each * MOST_STEPS) ?? 0.2;
  const axes: Axes = {
    limit: Math.ceil(highest / step) * step,
    step,
    xTitle: 'Predicted risk',
    yTitle: 'Observed risk',
    tick: (value) => `${formatNumber(rounded(100 * value))}%`,
  };
  const marks = calibration.flatMap(({ predicted, observed }) => {
    const x = xOf(axes, predicted);
    return [
      line(x, yOf(axes, observed.low), x, yOf(axes, observed.high), { stroke: COLOURS.accent }),
      element('circle', { cx: x, cy: yOf(axes, observed.estimate), r: 3.2, fill: COLOURS.accent }),
    ];
  });
  const curve = drawCurve(
    axes,
    calibration.map((bin) => [bin.predicted, bin.observed.estimate]),
    1.25,
  );
  const key = drawKey(LEFT + 165, TOP + SIDE - 34, 'Observed, 95% CI', 'Perfect calibration');
  return drawing(WIDTH, HEIGHT, [...drawAxes(axes), curve, ...marks, ...key], synthetic);
}
