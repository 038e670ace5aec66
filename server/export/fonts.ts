import path from 'node:path';
import { projectRoot } from '../paths';

/** Roboto comes with pdfmake, so exports look the same on a machine with no fonts of its own. */
export function fontFiles() {
  const folder = path.join(
    /* turbopackIgnore: true */ projectRoot(),
    'node_modules/pdfmake/fonts/Roboto',
  );
  const file = (style: string) =>
    path.join(/* turbopackIgnore: true */ folder, `Roboto-${style}.ttf`);
  return {
    normal: file('Regular'),
    bold: file('Medium'),
    italics: file('Italic'),
    bolditalics: file('MediumItalic'),
  };
}

const STAND_INS: Record<string, string> = {
  '→': '->',
  '←': '<-',
  '↔': '<->',
  '⇒': '=>',
  '↑': '(up)',
  '↓': '(down)',
  '⩾': '≥',
  '⩽': '≤',
  '≧': '≥',
  '≦': '≤',
  '∼': '~',
  '\u202f': '\u00a0',
};
const LACKING = new RegExp(`[${Object.keys(STAND_INS).join('')}]`, 'g');

/** Swaps the signs that Roboto lacks, and that clinical text often holds, for ones it has. */
export function drawable(text: string): string {
  return text.replace(LACKING, (sign) => STAND_INS[sign] ?? sign);
}

/** The same for a figure, in which a stand-in must not be read as markup. */
export function drawableSvg(svg: string): string {
  return svg.replace(LACKING, (sign) => drawable(sign).replace('<', '&lt;').replace('>', '&gt;'));
}
