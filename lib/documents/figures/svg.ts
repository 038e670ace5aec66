import { printable } from '../printable';
import { textWidth } from '../text-width';

export const COLOURS = {
  accent: '#0f6e78',
  tint: '#e8f3f4',
  ink: '#1c2528',
  muted: '#566266',
  grid: '#e3e8e9',
  warning: '#9a3412',
} as const;

const FONT_SIZE = 12;

export interface Drawing {
  svg: string;
  /** In CSS pixels. */
  width: number;
  height: number;
}

type Attributes = Record<string, string | number>;

function escape(text: string): string {
  return printable(text)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('"', '&quot;');
}

export const rounded = (value: number): number => Math.round(value * 100) / 100;

/** `children` is markup. Words reach a figure only through `text`, which escapes them. */
export function element(name: string, attributes: Attributes, children = ''): string {
  const listed = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? rounded(value) : escape(value)}"`,
  );
  return `<${name}${listed.join('')}>${children}</${name}>`;
}

export function text(x: number, y: number, words: string, attributes: Attributes = {}): string {
  return element('text', { x, y, fill: COLOURS.ink, ...attributes }, escape(words));
}

export function line(x1: number, y1: number, x2: number, y2: number, attributes: Attributes = {}) {
  return element('line', { x1, y1, x2, y2, stroke: COLOURS.muted, ...attributes });
}

const widthOf = (words: string) => textWidth(words, FONT_SIZE);

function splitLongWord(word: string, width: number): string[] {
  const pieces: string[] = [];
  let piece = '';
  for (const character of word) {
    if (piece && widthOf(piece + character) > width) {
      pieces.push(piece);
      piece = '';
    }
    piece += character;
  }
  return [...pieces, piece];
}

export function wrap(words: string, width: number): string[] {
  const lines: string[] = [];
  const pieces = words
    .trim()
    .split(/(?<!≈)\s+/)
    .flatMap((word) => splitLongWord(word, width));
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last && widthOf(`${last} ${piece}`) <= width) lines[lines.length - 1] = `${last} ${piece}`;
    else lines.push(piece);
  }
  return lines;
}

const STAMP_HEIGHT = 20;

/** Synthetic data is stamped on the figure itself, since figures get copied into slides. */
export function drawing(
  width: number,
  inner: number,
  parts: string[],
  synthetic: boolean,
): Drawing {
  const height = Math.ceil(inner) + (synthetic ? STAMP_HEIGHT : 0);
  const stamp = text(width - 4, height - 5, 'SYNTHETIC DATA', {
    fill: COLOURS.warning,
    'font-size': 10,
    'font-weight': 'bold',
    'text-anchor': 'end',
  });
  const svg = element(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      'font-family': 'Roboto, Helvetica, Arial, sans-serif',
      'font-size': FONT_SIZE,
    },
    [element('rect', { width, height, fill: '#ffffff' }), ...parts, synthetic ? stamp : ''].join(
      '',
    ),
  );
  return { svg, width, height };
}
