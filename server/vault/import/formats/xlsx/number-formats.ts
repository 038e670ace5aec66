import { clockText, DAY_MS, momentText, numberText } from '../cell-text';

/** What a cell's number format says about its meaning. */
export type NumberFormat =
  | { kind: 'number' | 'percentage' | 'date' | 'timeOfDay' | 'duration' }
  | { kind: 'padded'; digits: number };

/** Excel allows no longer a format. */
const LONGEST_CODE = 255;
const LAST_SERIAL = 2_958_466;
const EPOCH_1900 = Date.UTC(1899, 11, 30);
const EPOCH_1904 = Date.UTC(1904, 0, 1);

/** `code` is absent for the formats that are built in, which include East Asian and Thai dates. */
export function numberFormatOf(id: number, code: string | undefined): NumberFormat {
  if (code === undefined) {
    const within = (...ranges: [number, number][]) =>
      ranges.some(([first, last]) => id >= first && id <= last);
    if (within([9, 10], [67, 68])) return { kind: 'percentage' };
    if (id === 46 || id === 79) return { kind: 'duration' };
    if (within([18, 21], [32, 33], [45, 47], [75, 76], [78, 80])) return { kind: 'timeOfDay' };
    return { kind: within([14, 22], [27, 36], [50, 58], [71, 81]) ? 'date' : 'number' };
  }
  const withoutText = code
    .slice(0, LONGEST_CODE)
    .replace(/"[^"]*"|[\\_*]./g, '')
    .split(';')[0]!;
  if (/\[(h+|m+|s+)]/i.test(withoutText)) return { kind: 'duration' };
  const symbols = withoutText.replace(/\[[^\]]*]|General|AM\/PM|A\/P|(?<=s)\.0+/gi, '');
  if (/^0{2,}$/.test(symbols)) return { kind: 'padded', digits: symbols.length };
  if (symbols.includes('%')) return { kind: 'percentage' };
  // Some programs leave a unit unquoted, as in `0.0 mmHg`.
  if (/[0#?]/.test(symbols)) return { kind: 'number' };
  if (/[dy]|mmm/i.test(symbols)) return { kind: 'date' };
  if (/[hs]/i.test(symbols)) return { kind: 'timeOfDay' };
  return { kind: /m/i.test(symbols) ? 'date' : 'number' };
}

/** The text of a number cell, from the digits that are stored for it. */
export function numberCellText(stored: string, format: NumberFormat, is1904: boolean): string {
  const value = Number(stored);
  const plain = plainDigits(stored, value);
  switch (format.kind) {
    case 'number':
    case 'percentage':
      return plain;
    case 'padded':
      return /^\d+$/.test(plain) ? plain.padStart(format.digits, '0') : plain;
    case 'duration':
      return clockText(value * DAY_MS) ?? plain;
    case 'timeOfDay':
      // Such a format may hide a whole date, or the days of a long duration.
      return (value < 366 ? clockText(value * DAY_MS) : dateText(value, is1904)) ?? plain;
    case 'date':
      return dateText(value, is1904) ?? plain;
  }
}

/** A whole number is spelt from its digits, since a double cannot hold every long id. */
function plainDigits(stored: string, value: number): string {
  if (!(Math.abs(value) > Number.MAX_SAFE_INTEGER && Number.isFinite(value))) {
    return Number.isNaN(value) ? stored : numberText(value);
  }
  const parts = /^(-?\d+)(?:\.(\d+))?(?:e\+?(\d+))?$/i.exec(stored);
  if (!parts) return numberText(value);
  const [, whole, fraction = '', exponent = '0'] = parts;
  return whole + fraction.padEnd(Number(exponent), '0').slice(0, Number(exponent));
}

function dateText(serial: number, is1904: boolean): string | undefined {
  if (serial >= LAST_SERIAL) return undefined;
  if (is1904) return momentText(EPOCH_1904 + serial * DAY_MS);
  // Excel counts a 29 February 1900 that never was, and has no day before 1 January of that year.
  if (serial < 1 || Math.floor(serial) === 60) return undefined;
  return momentText(EPOCH_1900 + (serial < 60 ? serial + 1 : serial) * DAY_MS);
}
