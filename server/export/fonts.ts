// The fonts come from packages, so exports look the same on a machine with none of its own.
import path from 'node:path';
import { projectRoot } from '../paths';

export const LATIN = 'Roboto';
export const KOREAN = 'NanumGothic';

/** Wherever npm put it. `createRequire` is not imported, since Next would bundle what it finds. */
function inPackages(file: string): string {
  const { createRequire } = process.getBuiltinModule('node:module');
  const from = path.join(/* turbopackIgnore: true */ projectRoot(), 'package.json');
  return createRequire(from).resolve(file);
}

export function fontFamilies() {
  const roboto = (style: string) => inPackages(`pdfmake/fonts/Roboto/Roboto-${style}.ttf`);
  const nanum = (weight: string) =>
    inPackages(`@expo-google-fonts/nanum-gothic/${weight}/NanumGothic_${weight}.ttf`);
  const [normal, bold] = [nanum('400Regular'), nanum('700Bold')];
  return {
    [LATIN]: {
      normal: roboto('Regular'),
      bold: roboto('Medium'),
      italics: roboto('Italic'),
      bolditalics: roboto('MediumItalic'),
    },
    [KOREAN]: { normal, bold, italics: normal, bolditalics: bold },
  };
}

export function fontFiles(): string[] {
  return [...new Set(Object.values(fontFamilies()).flatMap((family) => Object.values(family)))];
}

/** Hangul, the punctuation that goes with it, and arrows. Roboto has none of them. */
const IN_KOREAN_FONT = /([\p{Script=Hangul}\u3000-\u3015\uff01-\uff5e←↑→↓↔⇒]+)/gu;

const STAND_INS: Record<string, string> = {
  '⩾': '≥',
  '⩽': '≤',
  '≧': '≥',
  '≦': '≤',
  '∼': '~',
  '\u202f': '\u00a0',
};
/** Neither font has these. Units and numerals in one character (℃, ㎎, Ⅱ, ①) are spelt out. */
const LACKING = new RegExp(
  `[${Object.keys(STAND_INS).join('')}℃℉\u2160-\u217f\u2460-\u2473\u3380-\u33df]`,
  'g',
);

function withStandIns(text: string): string {
  return text.replace(LACKING, (sign) => STAND_INS[sign] ?? sign.normalize('NFKC'));
}

/** The text in stretches, each with the font that has its letters if Roboto does not. */
export function inFonts(text: string): { text: string; font?: string }[] {
  return withStandIns(text)
    .split(IN_KOREAN_FONT)
    .map((part, place) => (place % 2 === 1 ? { text: part, font: KOREAN } : { text: part }))
    .filter((part) => part.text !== '');
}

/** The same for a figure. Words stand only between its tags. */
export function svgInFonts(svg: string): string {
  return withStandIns(svg).replace(IN_KOREAN_FONT, `<tspan font-family="${KOREAN}">$1</tspan>`);
}

export const hasKorean = (text: string) => /\p{Script=Hangul}/u.test(text);
