// A model's curves, each alone or together as the panels of one figure.
import { formatEstimate, formatFixed } from '@/lib/present/format';
import { formatRisk } from '@/lib/present/prediction/finding';
import type { Curves, Performance } from '@/lib/study/kinds/prediction-result';
import type { AnyPredictionResult, PredictionResult } from '@/lib/study/results';
import { AXIS_HEIGHT, DASHED, FULL_WIDTH, Plot, seriesStyle, type Box, type Point } from './plot';
import { linearAxis, shareAxis } from './scales';
import { COLOURS, drawing, element, line, text, type Drawing } from './svg';

const MARGIN = 64;
const KEY_LINE = 15;
const KEY_HEIGHT = 3 * KEY_LINE + 6;
const TITLE_HEIGHT = 24;

/** The curves of a test set, or of a second dataset. */
export type Tested = Curves & Performance & { events: number | null; entries: number | null };

export interface Panel {
  title: string;
  draw(box: Box): string[];
}

type Style = Record<string, string | number>;

const dot = (cx: number, cy: number, r = 4, fill: string = COLOURS.warning) =>
  element('circle', { cx, cy, r, fill });

/** Under the axis, where no curve can run through it. An item with no style is the marked point. */
function key({ left, top, height }: Box, items: ([label: string, style?: Style] | false)[]) {
  return items
    .filter((item) => item !== false)
    .flatMap(([label, style], place) => {
      const [x, y] = [left - 14, top + height + AXIS_HEIGHT + 9 + place * KEY_LINE];
      return [
        style ? line(x, y, x + 20, y, style) : dot(x + 10, y),
        text(x + 26, y + 4, label, { 'font-size': 11 }),
      ];
    });
}

function diagonal({ left, top, width, height }: Box): string {
  return line(left, top + height, left + width, top, DASHED);
}

function chosenOf({ thresholds = [] }: Curves) {
  const row = thresholds.find(({ isChosen }) => isChosen);
  return {
    row,
    item: row ? ([`Threshold of ${formatRisk(row.risk)}`] as [string]) : false,
  } as const;
}

function rocPanel(tested: Tested): Panel | undefined {
  if (tested.roc.length === 0) return undefined;
  const { row, item } = chosenOf(tested);
  const draw = (box: Box) => {
    const plot = new Plot(box, linearAxis([0, 1]), linearAxis([0, 1]));
    const points = tested.roc.map((each): Point => [each.falsePositiveRate, each.sensitivity]);
    return [
      ...plot.frame('1 − specificity', 'Sensitivity'),
      diagonal(box),
      plot.curve(points, seriesStyle(0)),
      row ? dot(plot.x(1 - row.specificity.estimate), plot.y(row.sensitivity.estimate)) : '',
      ...key(box, [
        [`AUROC ${formatEstimate(tested.auroc)}`, seriesStyle(0)],
        ['Chance', DASHED],
        item,
      ]),
    ];
  };
  return { title: 'ROC curve', draw };
}

function precisionPanel(tested: Tested): Panel | undefined {
  const { thresholds = [], auprc, events, entries } = tested;
  if (thresholds.length === 0 || !auprc || !events || !entries) return undefined;
  const { row, item } = chosenOf(tested);
  const rate = events / entries;
  const points: Point[] = [
    [1, rate],
    ...thresholds.map((each): Point => [
      each.sensitivity.estimate,
      each.positivePredictiveValue.estimate,
    ]),
  ];
  const draw = (box: Box) => {
    const plot = new Plot(box, linearAxis([0, 1]), linearAxis([0, ...points.map(([, y]) => y)]));
    return [
      ...plot.frame('Sensitivity', 'Positive predictive value'),
      line(plot.x(0), plot.y(rate), plot.x(1), plot.y(rate), DASHED),
      plot.curve(points, seriesStyle(0)),
      row
        ? dot(plot.x(row.sensitivity.estimate), plot.y(row.positivePredictiveValue.estimate))
        : '',
      ...key(box, [
        [`AUPRC ${formatEstimate(auprc)}`, seriesStyle(0)],
        [`Chance (${formatFixed(rate, 3)})`, DASHED],
        item,
      ]),
    ];
  };
  return { title: 'Precision-recall curve', draw };
}

/** The axes stop just past the highest risk, or a rare outcome would huddle in one corner. */
function calibrationPanel(bins: Curves['calibration'], isRisk: boolean): Panel | undefined {
  if (bins.length === 0) return undefined;
  const ends = bins.flatMap(({ predicted, observed }) => [predicted, observed.low, observed.high]);
  const axis = isRisk ? shareAxis([0, ...ends]) : linearAxis(ends);
  const draw = (box: Box) => {
    const plot = new Plot(box, axis, axis);
    const points = bins.map(({ predicted, observed }): Point => [predicted, observed.estimate]);
    return [
      ...(isRisk
        ? plot.frame('Predicted risk', 'Observed risk')
        : plot.frame('Mean prediction', 'Observed mean')),
      diagonal(box),
      plot.curve(points, { ...seriesStyle(0), 'stroke-width': 1.2 }),
      ...bins.flatMap(({ predicted, observed }) => {
        const x = plot.x(predicted);
        return [
          line(x, plot.y(observed.low), x, plot.y(observed.high), { stroke: COLOURS.accent }),
          dot(x, plot.y(observed.estimate), 3, COLOURS.accent),
        ];
      }),
      ...key(box, [
        ['Observed, with 95% CI', seriesStyle(0)],
        ['Perfect calibration', DASHED],
      ]),
    ];
  };
  return { title: 'Calibration', draw };
}

function decisionPanel({ thresholds = [], events, entries }: Tested): Panel | undefined {
  if (thresholds.length === 0 || !events || !entries) return undefined;
  const rate = events / entries;
  const across = shareAxis([0, thresholds.at(-1)!.risk]);
  const up = linearAxis([-10 * rate, 100 * rate]);
  const floor = up.ticks[0]!.value;
  // Flagging everyone follows from the event rate, and is drawn until it leaves the plot.
  const leaves = Math.min((100 * rate - floor) / (100 - floor), across.ticks.at(-1)!.value);
  const everyone = Array.from({ length: 21 }, (_, step): Point => {
    const risk = (leaves * step) / 20;
    return [risk, (100 * (rate - risk)) / (1 - risk)];
  });
  const draw = (box: Box) => {
    const plot = new Plot(box, across, up);
    const model = thresholds.map(({ risk, netBenefit }): Point => [risk, 100 * netBenefit]);
    const right = box.left + box.width;
    return [
      ...plot.frame('Threshold', 'Net benefit per 100'),
      line(box.left, plot.y(0), right, plot.y(0), DASHED),
      plot.curve(everyone, seriesStyle(1)),
      plot.curve(model, seriesStyle(0)),
      model.length === 1 ? dot(plot.x(model[0]![0]), plot.y(model[0]![1]), 3, COLOURS.accent) : '',
      ...key(box, [
        ['Following the model', seriesStyle(0)],
        ['Flagging everyone', seriesStyle(1)],
        ['Flagging nobody', DASHED],
      ]),
    ];
  };
  return { title: 'Decision curve', draw };
}

function testOf({ best, roc, calibration, thresholds }: PredictionResult): Tested {
  return { ...best.test, roc, calibration, thresholds };
}

/** Those that there are patients enough to draw. */
export function panelsOf(result: AnyPredictionResult, where: 'test' | 'external'): Panel[] {
  const external = result.external && 'dataset' in result.external ? result.external : undefined;
  if (where === 'external' && !external) return [];
  const own = result.kind === 'prediction' ? testOf(result) : result;
  const tested = where === 'external' ? external! : own;
  const panels =
    'auroc' in tested
      ? [
          rocPanel(tested),
          precisionPanel(tested),
          calibrationPanel(tested.calibration, true),
          decisionPanel(tested),
        ]
      : [calibrationPanel(tested.calibration, false)];
  return panels.filter((panel) => panel !== undefined);
}

function alone(panel: Panel | undefined, synthetic: boolean): Drawing {
  const box = { left: MARGIN + 4, top: 10, width: 300, height: 300 };
  const height = box.top + box.height + AXIS_HEIGHT + KEY_HEIGHT;
  return drawing(box.left + box.width + 24, height, panel?.draw(box) ?? [], synthetic);
}

/** Two to a row, lettered. */
export function drawPanels(panels: Panel[], synthetic: boolean): Drawing {
  if (panels.length === 1) return alone(panels[0], synthetic);
  const [width, height] = [FULL_WIDTH / 2, TITLE_HEIGHT + 205 + AXIS_HEIGHT + KEY_HEIGHT + 8];
  const parts = panels.flatMap(({ title, draw }, place) => {
    const [left, top] = [(place % 2) * width, Math.floor(place / 2) * height];
    return [
      text(left + 4, top + 13, `${'ABCD'[place]}  ${title}`, { 'font-weight': 'bold' }),
      ...draw({
        left: left + MARGIN,
        top: top + TITLE_HEIGHT,
        width: width - MARGIN - 22,
        height: 205,
      }),
    ];
  });
  return drawing(FULL_WIDTH, Math.ceil(panels.length / 2) * height, parts, synthetic);
}
