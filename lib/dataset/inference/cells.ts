import type { ColumnType } from '../mapping';
import { endOfDay, readTime, type DateOrder } from './times';

export type DecimalMark = 'point' | 'comma';

/** How every cell of one column is turned into a value. It is decided once for the column. */
export interface CellFormat {
  type: ColumnType;
  decimalMark?: DecimalMark;
  dateOrder?: DateOrder;
  /** `>89` and its like read as 90. */
  topCodedAge?: boolean;
  /** `20001.0` reads as `20001`: pandas writes ids so in any column that has a blank. */
  wholeNumberId?: boolean;
  /** A date reads as its last second: all that can be said of when in that day a fact was known. */
  atEndOfDay?: boolean;
}

/** A time is milliseconds on a clock with no zone. Null is missing. */
export type Cell = string | number | boolean | null;

/** Letter case counts, since "Na" is sodium. "None" is an answer, such as "not tested". */
const MISSING = new Set('? . NA N/A n/a #N/A <NA> NaN nan NaT NULL null \\N'.split(' '));

/** Among numbers or dates these can only mean missing. Among words they may be categories. */
const PLACEHOLDER = /^(?:[-–—]{1,3}|n\.?\/?a\.?|null|nan|missing|unknown|not recorded)$/i;

const TOP_CODED_AGE = /^(?:>\s*89|(?:>=|≥)\s*90|90\s*\+)$/;
/** Excel saves a number of twelve digits or more as it shows it: `1.23457E+11`. */
const ROUNDED_ID = /^\d(?:[.,]\d+)?E\+(?:1[1-9]|[2-9]\d)$/;
const BOOLEAN = /^(?:true|false)$/i;

const PLAIN_NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;
const NUMBER: Record<DecimalMark, RegExp> = {
  point: /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/,
  comma: /^[+-]?(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?(?:[eE][+-]?\d+)?$/,
};

export function isMissing(text: string): boolean {
  return text === '' || (text.length <= 4 && MISSING.has(text));
}

export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}

export function isRoundedId(text: string): boolean {
  return ROUNDED_ID.test(text);
}

export function isTopCodedAge(text: string): boolean {
  return TOP_CODED_AGE.test(text);
}

export function readBoolean(text: string): boolean | undefined {
  return BOOLEAN.test(text) ? text.length === 4 : undefined;
}

export function readNumber(text: string, mark: DecimalMark): number | undefined {
  let plain = text;
  if (mark === 'comma' || !PLAIN_NUMBER.test(text)) {
    const signed = text.replace(/^−/, '-');
    if (!NUMBER[mark].test(signed)) return undefined;
    plain =
      mark === 'point' ? signed.replaceAll(',', '') : signed.replaceAll('.', '').replace(',', '.');
  }
  const value = Number(plain);
  return Number.isFinite(value) ? value : undefined;
}

/** Reads a trimmed cell. Undefined means that it does not fit the format. */
export function readCell(text: string, format: CellFormat): Cell | undefined {
  if (isMissing(text)) return null;
  const value = readFilledCell(text, format);
  return value === undefined && isPlaceholder(text) ? null : value;
}

/** A separate accent or a no-break space looks like what a person types, but would not equal it. */
function asTyped(text: string): string {
  return /[^\0-\x7f]/.test(text) ? text.normalize('NFC').replace(/\p{Zs}/gu, ' ') : text;
}

function readFilledCell(text: string, format: CellFormat): Cell | undefined {
  switch (format.type) {
    case 'text':
      return asTyped(text);
    case 'code':
      return format.wholeNumberId && text.endsWith('.0') ? text.slice(0, -2) : text;
    case 'boolean':
      return readBoolean(text);
    case 'number':
      if (format.topCodedAge && isTopCodedAge(text)) return 90;
      return readNumber(text, format.decimalMark ?? 'point');
    case 'time': {
      const time = readTime(text, format.dateOrder);
      return time !== undefined && format.atEndOfDay ? endOfDay(time) : time;
    }
  }
}
