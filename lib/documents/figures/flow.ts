import { COLOURS, drawing, element, line, text, wrap, type Drawing } from './svg';

export interface FlowBox {
  heading: string;
  details: string[];
}

export interface Flow {
  /** Top to bottom. `lost` is drawn beside the arrow that leads to the stage. */
  stages: { box: FlowBox; lost?: FlowBox }[];
  /** The two sets that the last stage divides into. */
  split?: [FlowBox, FlowBox];
}

const WIDTH = 620;
const MARGIN = 2;
const STAGE_WIDTH = 270;
const SPINE = MARGIN + STAGE_WIDTH / 2;
const SIDE_LEFT = 230;
const PADDING = 9;
const LINE_HEIGHT = 16;
const GAP = 12;
const ARROW = 7;

function drawBox(box: FlowBox, left: number, top: number, width: number, isSide = false) {
  const room = width - 2 * PADDING;
  const lines = [
    ...wrap(box.heading, room).map((words) => ({ words, weight: 'bold' })),
    ...box.details
      .flatMap((each) => wrap(each, room))
      .map((words) => ({ words, weight: 'normal' })),
  ];
  const height = lines.length * LINE_HEIGHT + 2 * PADDING;
  const frame = element('rect', {
    x: left,
    y: top,
    width,
    height,
    rx: 3,
    fill: isSide ? '#ffffff' : COLOURS.tint,
    stroke: isSide ? COLOURS.muted : COLOURS.accent,
  });
  const labels = lines.map(({ words, weight }, position) =>
    text(
      left + (isSide ? PADDING : width / 2),
      top + PADDING + 12 + position * LINE_HEIGHT,
      words,
      {
        'font-weight': weight,
        'text-anchor': isSide ? 'start' : 'middle',
      },
    ),
  );
  return { markup: frame + labels.join(''), height };
}

function arrowDown(x: number, from: number, to: number): string {
  const head = `M${x - 4} ${to - ARROW}h8l-4 ${ARROW}z`;
  return line(x, from, x, to - ARROW) + element('path', { d: head, fill: COLOURS.muted });
}

function arrowRight(from: number, to: number, y: number): string {
  const head = `M${to - ARROW} ${y - 4}v8l${ARROW} -4z`;
  return line(from, y, to - ARROW, y) + element('path', { d: head, fill: COLOURS.muted });
}

/** A flow diagram in the manner of STROBE: what remains on the left, what was lost on the right. */
export function drawFlow({ stages, split }: Flow, synthetic: boolean): Drawing {
  const parts: string[] = [];
  let bottom = MARGIN;
  stages.forEach(({ box, lost }, position) => {
    let top = position === 0 ? bottom : bottom + 2 * GAP;
    if (lost) {
      const side = drawBox(lost, SIDE_LEFT, bottom + GAP, WIDTH - MARGIN - SIDE_LEFT, true);
      parts.push(side.markup, arrowRight(SPINE, SIDE_LEFT, bottom + GAP + side.height / 2));
      top += side.height;
    }
    if (position > 0) parts.push(arrowDown(SPINE, bottom, top));
    const stage = drawBox(box, MARGIN, top, STAGE_WIDTH);
    parts.push(stage.markup);
    bottom = top + stage.height;
  });

  if (split) {
    const fork = bottom + 1.5 * GAP;
    const top = fork + 2 * GAP;
    const secondLeft = WIDTH - MARGIN - STAGE_WIDTH;
    const secondSpine = secondLeft + STAGE_WIDTH / 2;
    const first = drawBox(split[0], MARGIN, top, STAGE_WIDTH);
    const second = drawBox(split[1], secondLeft, top, STAGE_WIDTH);
    parts.push(arrowDown(SPINE, bottom, top), line(SPINE, fork, secondSpine, fork));
    parts.push(arrowDown(secondSpine, fork, top), first.markup, second.markup);
    bottom = top + Math.max(first.height, second.height);
  }
  return drawing(WIDTH, bottom + MARGIN, parts, synthetic);
}
