import {
  DAY_MS,
  momentStyle,
  PLAIN_NUMBER,
  SECONDS_AS_CLOCK,
  type NumberStyle,
} from '../cell-text';

const EPOCH = Date.UTC(1960, 0, 1);

/** By the name of the display format, which is all that tells a date from a number. */
const STYLES: [RegExp, NumberStyle][] = [
  [
    /^(DATETIME|DATEAMPM|MDYAMPM|DT(DATE|MONYY|WKDATX|YEAR|YYQC)|NLDATM\w*|EURDFDT|(E|B|IS)8601D[TNZX])$/,
    momentStyle((seconds) => EPOCH + seconds * 1000),
  ],
  [
    /^(DATE|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQR?)[BCDNPS]?|MONYY|YYMON|JULIAN|(WORD|WEEK)DAT[EX]|NLDATE\w*|EURDF(DD|DE|MY|WDX|WKX)|(E|B|IS)8601DA|YEAR|MONNAME|DOWNAME)$/,
    momentStyle((days) => EPOCH + Math.floor(days) * DAY_MS),
  ],
  [/^(TIME|TIMEAMPM|TOD|HHMM|MMSS|NLTIME|(E|B|IS)8601TM)$/, SECONDS_AS_CLOCK],
];

export function styleOf(format: string): NumberStyle {
  // Some writers put the width in the name: DATE9.
  const name = format.toUpperCase().replace(/(?<![\d.])[\d.]+$/, '');
  return STYLES.find(([names]) => names.test(name))?.[1] ?? PLAIN_NUMBER;
}

/**
 * An IBM hexadecimal float, which may be cut to as few as two bytes. NaN stands for `.`, `._` and
 * `.A` to `.Z`, which are that character followed by zeros.
 */
export function ibmFloat(bytes: Buffer, at: number, width: number): number {
  const first = bytes[at]!;
  let fraction = 0;
  for (let place = 1; place < 8; place++) {
    fraction = fraction * 256 + (place < width ? bytes[at + place]! : 0);
  }
  if (fraction === 0) return (first & 0x7f) === 0 || first === 0x40 ? 0 : NaN;
  const size = fraction * 2 ** (4 * ((first & 0x7f) - 64) - 56);
  return first & 0x80 ? -size : size;
}
