import type { RuleOf } from './recipe';

type Cut = Pick<RuleOf<'cut'>, 'breaks' | 'classes' | 'boundary'>;

/** "<20", "20 to <50", "≥50". */
export function classNames(breaks: string[], boundary: Cut['boundary']): string[] {
  if (breaks.length === 0) return [];
  const isLower = boundary === 'lower';
  const between = breaks
    .slice(1)
    .map((high, place) =>
      isLower ? `>${breaks[place]} to ${high}` : `${breaks[place]} to <${high}`,
    );
  return [
    `${isLower ? '≤' : '<'}${breaks[0]}`,
    ...between,
    `${isLower ? '>' : '≥'}${breaks.at(-1)}`,
  ];
}

const NUMBER = String.raw`(\d+(?:\.\d+)?)`;
const LOWEST = new RegExp(String.raw`^(<=|≤|<)\s*${NUMBER}$`);
const MIDDLE = new RegExp(String.raw`^>?\s*${NUMBER}\s*(?:-|–|to)\s*<?\s*${NUMBER}$`);
const HIGHEST = new RegExp(String.raw`^(>=|≥|>)\s*${NUMBER}$`);

/** The cut that gives levels such as "<=20", "20-50" and ">50", if they leave no gap or overlap. */
export function cutInto(levels: string[]): Cut | undefined {
  const found = (pattern: RegExp) =>
    levels.flatMap((level) => [pattern.exec(level)].filter((match) => match !== null));
  const [lowest] = found(LOWEST);
  const [highest] = found(HIGHEST);
  const middle = found(MIDDLE).sort((a, b) => Number(a[1]) - Number(b[1]));
  if (!lowest || !highest || middle.length + 2 !== levels.length) return undefined;

  const breaks = [lowest[2]!, ...middle.map((match) => match[2]!)];
  const starts = [...middle.map((match) => match[1]!), highest[2]!];
  const boundary = lowest[1] === '<' ? 'upper' : 'lower';
  const endsAgree = (highest[1] === '>') === (boundary === 'lower');
  if (!endsAgree || breaks.some((point, place) => Number(point) !== Number(starts[place]))) {
    return undefined;
  }
  return { breaks, boundary, classes: [lowest, ...middle, highest].map(([level]) => level) };
}
