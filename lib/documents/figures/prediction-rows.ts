// A model's figures that have a labelled row for each predictor or value.
import { sentenceCase } from '@/lib/present/format';
import { SCALE_NAMES, TOP_FEATURES } from '@/lib/present/prediction/explanation';
import type { Subject } from '@/lib/present/prediction/finding';
import { AXIS_HEIGHT, END, FULL_WIDTH, bottomAxis, fitted } from './plot';
import { linearAxis, type Axis } from './scales';
import { COLOURS, drawing, element, line, text, type Drawing } from './svg';

/** A value is a bar from 0. A row with none is a heading. */
interface Row {
  label: string;
  value?: number | null;
}

interface Layout {
  left: number;
  top: number;
  width: number;
  labelWidth: number;
  rowHeight: number;
}

const ALONE: Layout = { left: 0, top: 6, width: 560, labelWidth: 220, rowHeight: 19 };
/** As many as fit a page. */
const MOST_ROWS = 40;
export const DEPENDENCE_PANELS = 6;

function endsOf(rows: Row[]): number[] {
  return rows.flatMap(({ value }) => (typeof value === 'number' ? [0, value] : []));
}

function drawRows(rows: Row[], layout: Layout, axis: Axis, title: string) {
  const { top, labelWidth, rowHeight } = layout;
  const left = layout.left + labelWidth + 8;
  const box = {
    left,
    top,
    width: layout.width - labelWidth - 30,
    height: rows.length * rowHeight + 4,
  };
  const xOf = (value: number) => left + box.width * axis.place(value);
  const upright = (value: number, style = {}) =>
    line(xOf(value), top, xOf(value), top + box.height, style);

  const marks = rows.flatMap(({ label, value }, place) => {
    const y = top + (place + 0.5) * rowHeight;
    const words = fitted(label, labelWidth, 2);
    const brief = words.length > 1 ? `${words[0]}…` : (words[0] ?? '');
    const style = {
      ...END,
      'font-size': 11,
      ...(value === undefined && { 'font-weight': 'bold' }),
    };
    const name = text(left - 8, y + 4, brief, style);
    if (value === undefined || value === null) return [name];
    const [x, width] = [xOf(Math.min(0, value)), Math.abs(xOf(value) - xOf(0))];
    const height = 0.68 * rowHeight;
    const fill = value < 0 ? COLOURS.muted : COLOURS.accent;
    return [name, element('rect', { x, y: y - height / 2, width, height, fill })];
  });
  const parts = [
    ...axis.ticks.map(({ value }) => upright(value, { stroke: COLOURS.grid })),
    upright(0),
    ...marks,
    ...bottomAxis(box, axis, title),
  ];
  return { parts, bottom: top + box.height + AXIS_HEIGHT };
}

function drawAlone(all: Row[], title: string, synthetic: boolean): Drawing | null {
  const rows = all.slice(0, MOST_ROWS);
  if (endsOf(rows).length === 0) return null;
  const axis = linearAxis(endsOf(rows));
  const { parts, bottom } = drawRows(rows, ALONE, axis, title);
  return drawing(ALONE.width, bottom + 2, parts, synthetic);
}

export function drawImportance({ result, label }: Subject, synthetic: boolean): Drawing | null {
  if (!result.explanation) return null;
  const { features, scale } = result.explanation;
  const rows = features
    .filter(({ importance }) => importance > 0)
    .slice(0, TOP_FEATURES)
    .map(({ name, importance }) => ({ label: sentenceCase(label(name)), value: importance }));
  return drawAlone(rows, `Mean absolute SHAP value (${SCALE_NAMES[scale]})`, synthetic);
}

/** The features whose dependence a report draws. */
export function leadingFeatures({ result }: Subject) {
  return (result.explanation?.features ?? [])
    .filter(({ importance, dependence }) => importance > 0 && dependence.length > 1)
    .slice(0, DEPENDENCE_PANELS);
}

/** Every second tick, counting from 0, where all would not fit a narrow panel. */
function sparse(axis: Axis): Axis {
  const zero = axis.ticks.findIndex(({ value }) => value === 0);
  const ticks = axis.ticks.filter((_, at, all) => all.length <= 4 || (at - zero) % 2 === 0);
  return { ...axis, ticks };
}

/** Two to a row, each on a scale of its own. */
export function drawDependence(
  subject: Subject,
  synthetic: boolean,
  features = leadingFeatures(subject),
): Drawing | null {
  const panels = features.map(({ name, dependence }) => [
    { label: sentenceCase(subject.label(name)) },
    ...dependence.map(({ label, effect }) => ({ label, value: effect })),
  ]);
  const [first] = panels;
  if (!first) return null;
  if (panels.length === 1) return drawAlone(first, 'Mean SHAP value', synthetic);

  const width = FULL_WIDTH / 2;
  const parts: string[] = [];
  let top = 0;
  for (let place = 0; place < panels.length; place += 2) {
    const pair = panels.slice(place, place + 2).map(([heading, ...rows], side) => {
      const layout = { left: side * width, top: top + 20, width, labelWidth: 112, rowHeight: 13 };
      const title = fitted(heading!.label, width - 20, 1)[0]!;
      parts.push(text(layout.left + 4, top + 13, title, { 'font-weight': 'bold' }));
      return drawRows(rows, layout, sparse(linearAxis(endsOf(rows))), 'Mean SHAP value');
    });
    parts.push(...pair.flatMap((panel) => panel.parts));
    top = Math.max(...pair.map(({ bottom }) => bottom)) + 6;
  }
  return drawing(FULL_WIDTH, top, parts, synthetic);
}
