// A card's figures on patients whom it has not seen.
import { sum } from '../../stats/descriptive';
import { wilsonInterval } from '../../stats/proportion';
import { roundStep, roundTo } from '../../stats/round-numbers';
import type { CardComparison, CardThreshold } from '../../study/kinds/checklist-result';
import type { ScoreBand, Testing } from '../../study/kinds/checklist-result';
import type { Estimate } from '../../study/kinds/fields';
import type { Policy } from '../policy';
import { aurocNoise, blurredClasses, rarerOf } from './card';
import type { TestingTally } from './tally';

/** Of a blurred count: the noise's 2², and 5²/12 for the rounding. */
const BLUR_VARIANCE = 6;

/**
 * Runs of scores that can each stand alone, from 0 up. What is left at the top joins the last. The
 * threshold has no say, or runs at two thresholds could be subtracted.
 */
export function poolScores(top: number, standsAlone: (from: number, to: number) => boolean) {
  const bands: { from: number; to: number }[] = [];
  for (let from = 0, to = 0; to <= top; to++) {
    if (!standsAlone(from, to)) continue;
    bands.push({ from, to });
    from = to + 1;
  }
  return [...bands.slice(0, -1), { from: bands.at(-1)?.from ?? 0, to: top }];
}

/** At least twice what one patient's point can move an AUROC by. */
const stepFor = (rarer: number) => roundStep(Math.max(0.001, 1 / rarer));

/** How precisely one test's figures may be given. */
export class Precision {
  /** A written rule can be moved by one patient and tested again, which a searched one cannot. */
  readonly isApproximate: boolean;
  /** A score has so few values that an exact AUROC would solve for the counts inside a pool. */
  readonly isCoarse: boolean;

  constructor(
    private readonly tally: TestingTally,
    hasWrittenRule: boolean,
    readonly policy: Policy,
  ) {
    this.isApproximate = hasWrittenRule && policy.access !== 'open';
    this.isCoarse = this.isApproximate || tally.bands.some(({ from, to }) => to > from);
  }

  /** `part` is for a subgroup, whose counts by score are never shown. */
  auroc(exact: Estimate, part?: { name: string; rarer: number }): Estimate {
    const { tally, policy } = this;
    if (policy.access === 'open' || (!part && !this.isCoarse)) return exact;
    const rarer = part?.rarer ?? rarerOf(tally.cells);
    const shift = this.isApproximate ? aurocNoise(rarer, tally.fingerprint, policy, part?.name) : 0;
    const step = stepFor(rarer);
    const moved = (value: number) => Math.min(1, Math.max(0, roundTo(value + shift, step)));
    return { estimate: moved(exact.estimate), low: moved(exact.low), high: moved(exact.high) };
  }

  /** The difference is made from the released AUROCs, or it would give back the card's. */
  comparison(exact: CardComparison): CardComparison {
    const { cells } = this.tally;
    const isPart = exact.entries !== cells.events.entries + cells.nonEvents.entries;
    if (this.policy.access === 'open' || !(this.isCoarse || isPart)) return exact;
    const cardAuroc = this.auroc(exact.cardAuroc, { name: 'card', rarer: rarerOf(cells) });
    const estimate = cardAuroc.estimate - exact.auroc.estimate;
    const reach = (exact.difference.high - exact.difference.low) / 2;
    const margin = Number((reach + stepFor(rarerOf(cells)) / 2).toPrecision(2));
    const difference = { estimate, low: estimate - margin, high: estimate + margin, p: null };
    return { ...exact, cardAuroc, difference };
  }
}

function approximately({ bands, cells }: TestingTally, policy: Policy) {
  const counts = bands.map((band) => ({
    from: band.from,
    to: band.to,
    ...blurredClasses(band, policy),
  }));
  const { events: all, nonEvents: rest } = cells;
  const entriesEach = (all.entries + rest.entries) / (all.patients + rest.patients);
  /** The interval allows for the noise, and for patients with several entries. */
  const share = (part: number[], others: number[]): Estimate => {
    const total = sum(part) + sum(others);
    const p = sum(part) / total;
    const noise = BLUR_VARIANCE * (part.length * (1 - p) ** 2 + others.length * p ** 2);
    const inflation = Number(entriesEach.toFixed(1)) + noise / (total * p * (1 - p));
    return wilsonInterval(sum(part), total, inflation);
  };

  const scores = counts.map(({ from, to, events, others }): ScoreBand => {
    return { from, to, entries: events + others, events, risk: share([events], [others]) };
  });
  const [events, others] = [counts.map((each) => each.events), counts.map((each) => each.others)];
  const thresholds = counts.slice(1).map(({ from }, place): CardThreshold => {
    const [missed, caught] = [events.slice(0, place + 1), events.slice(place + 1)];
    const [cleared, flagged] = [others.slice(0, place + 1), others.slice(place + 1)];
    return {
      threshold: from,
      sensitivity: share(caught, missed),
      specificity: share(cleared, flagged),
      positivePredictiveValue: share(caught, flagged),
      negativePredictiveValue: share(cleared, missed),
    };
  });
  return { scores, thresholds };
}

export function discloseTesting(tally: TestingTally, precision: Precision): Testing {
  const { isApproximate, policy } = precision;
  const auroc = precision.auroc(tally.auroc);
  if (isApproximate) return { auroc, isApproximate, ...approximately(tally, policy) };
  const scores = tally.bands.map(({ from, to, events, nonEvents, risk }) => ({
    from,
    to,
    entries: events.entries + nonEvents.entries,
    events: events.entries,
    risk,
  }));
  return { auroc, isApproximate, scores, thresholds: tally.thresholds };
}
