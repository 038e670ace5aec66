import { Refusal } from '@/lib/refusal';

/** The first wins a tie. Commas come last, as they also stand in decimals and in prose. */
const USUAL = ['\t', ';', '|', ','];
/** These stand in ordinary values too, so they must split every line alike, into three or more. */
const UNUSUAL = ['^', '~', '\x1f', ':', ' '];
const NAMED: Record<string, string> = {
  tab: '\t',
  '\\t': '\t',
  space: ' ',
  comma: ',',
  semicolon: ';',
  pipe: '|',
};
const QUOTED_VALUE = /(?<=^|[,;\t| ])"[^"]*(?:""[^"]*)*"/gm;
/** A number with a decimal comma that fills a field between other separators. */
const DECIMAL_FIELD = /(?<=[;\t|]) *-?[\d.]+,\d+ *(?=[;\t|]|$)|^-?[\d.]+,\d+(?=[;\t|])/gm;
const LINES_COMPARED = 200;

export function separatorNamed(name: string): string {
  const separator = Object.hasOwn(NAMED, name) ? NAMED[name]! : name;
  if (/^[^"\r\n]$/.test(separator)) return separator;
  throw new Refusal('A separator is one character other than a double quote, or “tab”.');
}

/** The separator that splits the most neighbouring lines alike, which titles and notes do not. */
export function detectSeparator(start: string): string {
  const lines = start
    .replace(QUOTED_VALUE, '_')
    .replace(DECIMAL_FIELD, '_')
    .split(/[\r\n]+/, LINES_COMPARED)
    .filter((line) => line.trim() !== '');
  const partsBy = (separator: string) => lines.map((line) => line.split(separator).length);

  const scores = USUAL.map((separator) => agreement(partsBy(separator)));
  const best = Math.max(...scores);
  const usual = best > 0 ? USUAL[scores.indexOf(best)]! : ',';
  if (best >= lines.length - 1 && partsBy(usual)[0]! > 1) return usual;

  const splitsAllAlike = (separator: string) => {
    // The last line may have been cut short.
    const parts = partsBy(separator).slice(0, Math.max(2, lines.length - 1));
    const isRival = best === 0 || !': '.includes(separator);
    return isRival && parts.length > 1 && parts.every((count) => count > 2 && count === parts[0]);
  };
  return UNUSUAL.find(splitsAllAlike) ?? usual;
}

/** The most lines with the same number of parts, within a run of lines that are all split. */
function agreement(partsByLine: number[]): number {
  const linesByParts = new Map<number, number>();
  let most = 0;
  for (const parts of partsByLine) {
    if (parts === 1) {
      linesByParts.clear();
      continue;
    }
    const lines = (linesByParts.get(parts) ?? 0) + 1;
    linesByParts.set(parts, lines);
    most = Math.max(most, lines);
  }
  return most;
}
