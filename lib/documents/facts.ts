import { factPath, type PathSegment } from '../present/fact-path';
import {
  formatCount,
  formatNumber,
  formatP,
  markApproximate,
  sentenceCase,
} from '../present/format';
import { formatShare, levelName } from '../present/summary-text';
import { withColumnLabels } from '../study/check/check';
import type { StudyReading } from '../study/reading';
import {
  isStatisticalResult,
  isWithheld,
  type DescribeResult,
  type GroupResult,
  type LevelsSummary,
  type NumberSummary,
  type Precision,
  type StudyResults,
} from '../study/results';
import { labelOf, type StudySpec } from '../study/spec';
import { predictionFacts } from './prediction-facts';
import { statisticsFacts } from './statistics/facts';

export interface Fact {
  /** Written in a passage as `{{path}}`. */
  path: string;
  label: string;
  /** What the passage then shows. */
  text: string;
}

const LEVELS_OFFERED = 5;

interface Context {
  spec: StudySpec;
  precision: Precision;
  /** "ICU stays" */
  entries: string;
}

/** A hidden figure gives no fact. */
function offer<Value>(
  path: PathSegment[],
  label: string,
  value: Value | null | undefined,
  format: (value: Value) => string,
): Fact[] {
  if (value === null || value === undefined) return [];
  return [{ path: factPath(...path), label, text: format(value) }];
}

function sizeFacts(
  { precision, entries }: Context,
  path: PathSegment[],
  sample: { entries: number | null; patients: number | null },
  where: string,
): Fact[] {
  const count = (value: number) => formatCount(value, precision);
  return [
    ...offer([...path, 'entries'], `${entries} ${where}`, sample.entries, count),
    ...offer([...path, 'patients'], `Distinct patients ${where}`, sample.patients, count),
  ];
}

function numberFacts(context: Context, path: PathSegment[], label: string, of: NumberSummary) {
  const format = (value: number) => markApproximate(formatNumber(value), context.precision);
  const sd = of.sd === null ? '' : ` (SD ${formatNumber(of.sd)})`;
  const iqr =
    of.q1 === null || of.q3 === null
      ? ''
      : ` (IQR ${formatNumber(of.q1)} to ${formatNumber(of.q3)})`;
  return [
    ...offer([...path, 'mean'], `${label}, mean`, of.mean, (mean) => format(mean) + sd),
    ...offer([...path, 'median'], `${label}, median`, of.median, (median) => format(median) + iqr),
  ];
}

function levelFacts(context: Context, path: PathSegment[], label: string, of: LevelsSummary) {
  return Object.entries(of.levels)
    .filter(([level]) => of.type === 'category' || level === 'true')
    .sort(([, a], [, b]) => (b ?? 0) - (a ?? 0))
    .slice(0, LEVELS_OFFERED)
    .flatMap(([level, count]) =>
      offer([...path, 'levels', level], `${label}: ${levelName(level)}`, count, (value) =>
        formatShare(value, of.n, context.precision),
      ),
    );
}

function variableFacts(context: Context, path: PathSegment[], group: GroupResult, within = '') {
  return Object.entries(group.variables).flatMap(([variable, summary]) => {
    if (isWithheld(summary)) return [];
    const place = [...path, 'variables', variable];
    const label = labelOf(context.spec, variable) + within;
    return [
      ...(summary.type === 'number'
        ? numberFacts(context, place, label, summary)
        : levelFacts(context, place, label, summary)),
      ...offer([...place, 'p'], `${label}, P between groups`, summary.p, formatP),
    ];
  });
}

function describeFacts(context: Context, path: PathSegment[], result: DescribeResult): Fact[] {
  const groups = Object.entries(result.groups ?? {}).flatMap(([level, group]) => {
    const place = [...path, 'groups', level];
    const within = `(${labelOf(context.spec, result.by ?? 'group')}: ${levelName(level)})`;
    return [
      ...sizeFacts(context, place, group, within),
      ...variableFacts(context, place, group, ` ${within}`),
    ];
  });
  return [...variableFacts(context, path, result), ...groups];
}

/** The released figures that a passage may cite, the most important first. */
export function listFacts(results: StudyResults, spec: StudySpec, reading: StudyReading): Fact[] {
  const { cohort, precision } = results;
  const context = {
    spec: withColumnLabels(spec, reading),
    precision,
    entries: sentenceCase(reading.noun.many),
  };
  const predictions: Fact[] = [];
  const statistics: Fact[] = [];
  const descriptions: Fact[] = [];
  for (const [name, result] of Object.entries(results.analyses)) {
    if (isWithheld(result)) continue;
    const path = ['analyses', name];
    if ('leaderboard' in result) {
      const label = (each: string) => labelOf(context.spec, each);
      predictions.push(...predictionFacts({ path, result, label, noun: reading.noun }));
    } else if (result.kind === 'describe')
      descriptions.push(...describeFacts(context, path, result));
    else if (isStatisticalResult(result)) {
      statistics.push(...statisticsFacts({ name, result, spec, reading, precision }));
    }
  }
  return [
    ...sizeFacts(context, ['cohort'], cohort, 'in the cohort'),
    ...offer(
      ['cohort', 'attrition', 0, 'entries'],
      `${context.entries} assessed for eligibility`,
      cohort.attrition[0]?.entries,
      (value) => formatCount(value, precision),
    ),
    ...predictions,
    ...statistics,
    ...descriptions,
  ];
}
