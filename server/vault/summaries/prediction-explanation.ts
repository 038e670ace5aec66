import { smallestOpenBand } from '@/lib/disclosure/curves';
import { pick } from '@/lib/ml/evaluation/held-out';
import type { FitSummary } from '@/lib/ml/fit-summary';
import { TOP_FEATURES } from '@/lib/present/prediction/explanation';
import { momentsOf } from '@/lib/stats/descriptive';
import type { Frame } from '@/lib/study/frame';
import type { Explanation } from '@/lib/study/kinds/prediction-result';
import { binsOf, decileEdges, UNKNOWN_LABEL } from './bins';
import type { Counter } from './counter';
import { splitByCode } from './lines';

const MOST_LEVELS = 12;

/**
 * Means of SHAP values, with no counts. On a protected dataset they have two digits, since in full
 * the two means of a yes/no predictor would give its prevalence among the explained entries.
 */
export function explain(
  { shap, leaderboard }: FitSummary,
  frame: Frame,
  counter: Counter,
): Explanation {
  const { threshold } = counter;
  const isOpen = threshold.access === 'open';
  const least = isOpen
    ? smallestOpenBand(counter.tally(shap.entries).patients, threshold)
    : threshold.minimumCell;
  const meanOf = (values: Float64Array) =>
    Number(momentsOf(values).mean.toPrecision(isOpen ? 6 : 2));

  function dependenceOf(name: string, values: Float64Array) {
    const bins = binsOf(frame.columns.get(name)!, counter, decileEdges);
    const codes = shap.entries.map((entry) => bins.codes[entry]!);
    const { byCode, unknown } = splitByCode({ ...bins, codes }, [...codes.keys()]);
    const large = [...bins.labels, UNKNOWN_LABEL]
      .map((label, code) => ({ label, rows: byCode[code] ?? unknown }))
      .filter(({ rows }) => counter.tally(rows.map((row) => shap.entries[row]!)).patients >= least);
    const commonest = large.toSorted((a, b) => b.rows.length - a.rows.length).slice(0, MOST_LEVELS);
    const dependence = large
      .filter((bin) => bins.isOrdered || commonest.includes(bin))
      .map(({ label, rows }) => ({ label, effect: meanOf(pick(values, rows)) }));
    return { isOrdered: bins.isOrdered, dependence };
  }

  const ranked = leaderboard[0]!.features
    .map((name, place) => ({ name, values: shap.values[place]! }))
    .map((each) => ({ ...each, size: momentsOf(each.values.map(Math.abs)).mean }))
    .sort((a, b) => b.size - a.size);
  const features = ranked.flatMap(({ name, values }, place) => {
    const importance = meanOf(values.map(Math.abs));
    const brief = { name, importance, isOrdered: false, dependence: [] };
    if (isOpen && place >= TOP_FEATURES) return [brief];
    const detail = dependenceOf(name, values);
    // The importance of a predictor that a few patients have would tell of their outcomes.
    if (!isOpen && detail.dependence.length < 2) return [];
    return [place < TOP_FEATURES ? { ...brief, ...detail } : brief];
  });
  return { scale: shap.scale, features };
}
