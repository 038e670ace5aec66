// A card's figures from the training set. They are asked for again at every edit, and two cut-offs
// can differ by one patient, so on a protected dataset they carry noise even after approval.
import { ruleText, type Rule } from '../../checklist/rule';
import * as settings from '../../checklist/settings';
import type { Fault } from '../../checklist/verify';
import { namingOf, ruleWords, type Naming } from '../../checklist/words';
import { withFullStop } from '../../present/format';
import { Z_95 } from '../../stats/distributions';
import type { ChecklistAnalysis } from '../../study/kinds/checklist';
import type { ChecklistDraft, DraftRule, Proposal } from '../../study/kinds/checklist-result';
import { LEAK_AUROC } from '../../ml/evaluation/settings';
import { countOf } from '../counts';
import { isSound } from '../model-rules';
import { isSmall, type Policy } from '../policy';
import type { Setting } from '../setting';
import { combine, type ClassTally, type Tally } from '../tally';
import type { Apparent, CardTally, RuleTally, Sides, VerdictTally } from './tally';

export type CardSetting = Pick<Setting, 'spec' | 'policy' | 'meanings'>;

export const NO_USEFUL_SCORE =
  'There is no useful score: in cross-validation, no card of these predictors did clearly better than chance. Add other predictors, or widen the cohort.';
const NOT_USEFUL =
  'This is not a useful score: in cross-validation, the card did not do clearly better than chance. Unpin its rules, or add other predictors.';
const NEAR_PERFECT =
  'The card is nearly perfect, so a predictor probably gives the outcome away. Check that each was known before the outcome.';

/** With the noise and rounding of exploring, unless the dataset is open. */
function blurredCount(tally: Tally, policy: Policy): number {
  return countOf(tally, policy.access === 'open' ? policy : { ...policy, access: 'exploring' });
}

/**
 * Each count's noise is keyed on both sets. Otherwise, when a cut-off passed one patient, only the
 * count that they belong to would be drawn afresh, and that would give away their outcome.
 */
export function blurredClasses({ events, nonEvents }: ClassTally, policy: Policy) {
  const blurred = (own: Tally, other: Tally) =>
    blurredCount({ ...own, fingerprint: (3 * own.fingerprint + other.fingerprint) >>> 0 }, policy);
  return { events: blurred(events, nonEvents), others: blurred(nonEvents, events) };
}

/** Its spread is twice the most that one patient can move an AUROC by gaining a point. */
export function aurocNoise(rarer: number, fingerprint: number, policy: Policy, of = 'card') {
  return policy.noise(`AUROC of ${of}`, fingerprint) / rarer;
}

export function rarerOf({ events, nonEvents }: ClassTally): number {
  return Math.min(events.patients, nonEvents.patients);
}

function shareOf(part: number, rest: number, { access }: Policy): number {
  const share = part / (part + rest);
  return access === 'open' ? share : Number(share.toPrecision(2));
}

const everyone = ({ events, nonEvents }: ClassTally) => combine([events, nonEvents]);
const areSound = ({ met, unmet }: Sides, policy: Policy) =>
  isSound(met, policy) && isSound(unmet, policy);

function cvAurocOf(
  { auroc, fingerprint }: Apparent,
  size: number,
  card: CardTally,
  policy: Policy,
) {
  const corrected = auroc - card.optimism[size - 1]!;
  if (policy.access === 'open') return corrected;
  const noisy = corrected + aurocNoise(rarerOf(card.training), fingerprint, policy);
  return Math.min(1, Number(noisy.toFixed(3)));
}

/** One wording for none and for a few, and no figure, so that no reason tells of a small group. */
function reasonFor(fault: Fault, naming: Naming, { access, minimumCell }: Policy): string {
  switch (fault.kind) {
    case 'invalid':
      return fault.problem;
    case 'vetoed': {
      const vetoed = `${fault.by === 'model' ? 'The model' : 'A clinician'} vetoed it as implausible`;
      return withFullStop(fault.reason ? `${vetoed}: ${fault.reason}` : vetoed);
    }
    case 'rare': {
      const least = Math.max(settings.LEAST_PATIENTS, access === 'open' ? 0 : minimumCell);
      return `It is too rare or too common. A rule, and each of its parts, must hold in ${100 * settings.LEAST_SHARE}% of the training set and in ${least} patients, and fail in as many.`;
    }
    case 'weak':
      return 'It is not clearly commoner in those who had the outcome than in the rest.';
    case 'redundant':
      return `It picks out nearly the same cases as “${ruleWords(fault.repeats, naming)}”.`;
  }
}

function proposalOf(verdict: VerdictTally, naming: Naming, policy: Policy): Proposal {
  const { expression, rule, by, fault, isOnCard } = verdict;
  const offCard = fault ? 'refused' : 'passed';
  return {
    expression,
    text: rule ? ruleWords(rule, naming) : expression,
    by,
    status: isOnCard ? 'onCard' : offCard,
    reason: fault && reasonFor(fault, naming, policy),
  };
}

function figuresOf(tally: RuleTally, { training }: CardTally, policy: Policy) {
  const { met, unmet, unknown } = tally;
  const sizeOf = (side: ClassTally) => blurredCount(everyone(side), policy);
  function riskIn(side: ClassTally): number | null {
    const { events, others } = blurredClasses(side, policy);
    return areSound(tally, policy) && events + others > 0 ? shareOf(events, others, policy) : null;
  }
  const unknownShare = blurredCount(unknown, policy) / sizeOf(training);
  const rounded = policy.access === 'open' ? unknownShare : Number(unknownShare.toPrecision(2));
  return {
    met: shareOf(sizeOf(met), sizeOf(unmet), policy),
    unknown: isSmall(unknown, policy) ? null : rounded,
    riskIfMet: riskIn(met),
    riskIfNot: riskIn(unmet),
  };
}

function accuracyOf({ threshold }: CardTally, policy: Policy) {
  if (!threshold || !areSound(threshold, policy)) return { sensitivity: null, specificity: null };
  const flagged = blurredClasses(threshold.met, policy);
  const cleared = blurredClasses(threshold.unmet, policy);
  return {
    sensitivity: shareOf(flagged.events, cleared.events, policy),
    specificity: shareOf(cleared.others, flagged.others, policy),
  };
}

function cvOf(card: CardTally, rules: DraftRule[], { access }: Policy): ChecklistDraft['cv'] {
  const estimate = rules.at(-1)?.cvAuroc ?? 0.5;
  const exact = Z_95 * card.standardError;
  const margin = access === 'open' ? exact : Number(exact.toPrecision(2));
  const optimism = card.optimism[rules.length - 1] ?? 0;
  return {
    auroc: { estimate, low: Math.max(0, estimate - margin), high: Math.min(1, estimate + margin) },
    optimism: Number(optimism.toFixed(3)),
  };
}

function warningsOf(
  card: CardTally,
  { rules, proposals }: Pick<ChecklistDraft, 'rules' | 'proposals'>,
) {
  const leftOff = proposals.filter(
    ({ status }, place) => status === 'refused' && card.verdicts[place]!.isPinned,
  );
  const notUseful = rules.length === 0 ? NO_USEFUL_SCORE : NOT_USEFUL;
  return [
    ...(card.isUseful ? [] : [notUseful]),
    ...(rules.some(({ cvAuroc }) => cvAuroc >= LEAK_AUROC) ? [NEAR_PERFECT] : []),
    ...rules.flatMap(({ text, failedCheck }) =>
      failedCheck ? `“${text}” is on the card only because it was pinned. ${failedCheck}` : [],
    ),
    ...leftOff.map(({ text, reason }) => `The pinned rule “${text}” was left off. ${reason}`),
    ...(card.threshold?.missesFloor
      ? [
          'No threshold reaches the sensitivity that was asked for, so any point counts as positive.',
        ]
      : []),
  ];
}

export function discloseCard(
  card: CardTally,
  { outcome }: ChecklistAnalysis,
  { spec, meanings, policy }: CardSetting,
): ChecklistDraft {
  const naming = namingOf(spec, meanings, card.zeroOrOne);
  const written = (rule: Rule) => ({ expression: ruleText(rule), text: ruleWords(rule, naming) });
  const rules = card.rules.map((tally, place): DraftRule => {
    const { verdict } = tally;
    return {
      ...written(tally.rule),
      ...figuresOf(tally, card, policy),
      source: verdict?.by ?? 'search',
      isPinned: verdict?.isPinned ?? false,
      failedCheck: verdict?.fault && reasonFor(verdict.fault, naming, policy),
      cvAuroc: cvAurocOf(tally.apparent, place + 1, card, policy),
    };
  });
  const proposals = card.verdicts.map((verdict) => proposalOf(verdict, naming, policy));
  return {
    outcome,
    isUseful: card.isUseful,
    rules,
    threshold: card.threshold?.score ?? null,
    ...accuracyOf(card, policy),
    cv: cvOf(card, rules, policy),
    proposals,
    predictors: card.predictors,
    alternatives: card.alternatives.map(({ rule, size, apparent }) => ({
      ...written(rule),
      cvAuroc: cvAurocOf(apparent, size, card, policy),
    })),
    warnings: warningsOf(card, { rules, proposals }),
  };
}
