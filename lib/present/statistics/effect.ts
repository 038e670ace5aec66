import type { Inline } from '../../documents/model';
import { present, prose, sentences, series } from '../../documents/prose';
import { sentenceCase } from '../format';
import { plainText } from '../prediction/finding';
import { armLabels, balanceFinding, overlapFinding, unbalanced } from './balance';
import { curvesChart } from './curves';
import { estimateRow, hasEstimate, headingRow } from './forest';
import type { Finding, Reading } from './model';
import { directionOf, partsOf } from './numbers';
import { subgroupsFinding } from './subgroups';
import type { Subject } from './subject';
import { row, table } from './tables';

type Effect = Subject<'effect'>;

const ARMS = ['exposed', 'unexposed'] as const;

const CONTRASTS = [
  { field: 'riskDifference', name: 'Risk difference', scale: 'points' },
  { field: 'riskRatio', name: 'Risk ratio', scale: 'ratio' },
  { field: 'hazardRatio', name: 'Hazard ratio', scale: 'ratio' },
] as const;

function contrastsOf({ result }: Effect) {
  return CONTRASTS.filter(({ field }) => result[field] !== undefined);
}

function adjusted({ result }: Effect): string {
  return result.balance.length > 0 ? `After ${result.method}` : 'Unadjusted';
}

function byHorizon(subject: Effect): Inline[] {
  const { horizon } = subject.result;
  return horizon === undefined ? [] : prose` by ${subject.duration(['horizon'], horizon)}`;
}

/** “Bleed within 30 days” needs no "by 30 days". */
function outcomeByHorizon(subject: Effect): Inline[] {
  const [outcome, when] = [subject.quoted(subject.result.outcome), byHorizon(subject)];
  const isSaid = outcome.includes(plainText(when).replace(' by', ''));
  return prose`${outcome}${isSaid ? '' : when}`;
}

function headline(subject: Effect): Inline[] {
  const { result } = subject;
  const [exposure, outcome] = [subject.quoted(result.exposure), subject.quoted(result.outcome)];
  const known = contrastsOf(subject).flatMap((each) => {
    const value = result[each.field];
    return value ? { ...each, value } : [];
  });
  if (known.length === 0) return prose`The effect of ${exposure} on ${outcome} cannot be given.`;
  const [withIt, without] = ARMS.map((arm) => {
    const { risk } = result[arm];
    return risk && subject.fact([arm, 'risk'], partsOf(risk, 'share').centre);
  });
  const hasRisks = withIt !== null && without !== null;
  const figures = known.map(
    ({ field, name, scale, value }, place) =>
      prose`${hasRisks && place === 0 ? 'The' : 'the'} ${name.toLowerCase()} was ${subject.estimate([field], value, scale)}`,
  );
  const isUnclear = known.every(({ value, scale }) => directionOf(value, scale) === null);
  return sentences(
    hasRisks
      ? prose`${adjusted(subject)}, the risk of ${outcomeByHorizon(subject)} was ${withIt!} with ${exposure} and ${without!} without. ${series(figures)}.`
      : prose`${adjusted(subject)}, for ${outcome} with ${exposure} against without, ${series(figures)}.`,
    isUnclear &&
      'The data allow a lower or a higher risk, so they neither show an effect nor rule one out.',
  );
}

function estimatesFinding(subject: Effect): Finding {
  const { result } = subject;
  const contrasts = contrastsOf(subject);
  const isAdjusted = result.balance.length > 0;
  const crude = contrasts.flatMap(({ field, name, scale }) => {
    const value = result.crude[field];
    return value
      ? [prose`the ${name.toLowerCase()} was ${subject.estimate(['crude', field], value, scale)}`]
      : [];
  });
  const rows = contrasts.map(({ field, name, scale }) =>
    row([
      prose`${name}${field === 'hazardRatio' ? '' : byHorizon(subject)}${scale === 'points' ? ', percentage points' : ''}`,
      ...(isAdjusted ? [subject.cell(['crude', field], result.crude[field], scale)] : []),
      subject.cell([field], result[field], scale),
      subject.pCell([field, 'p'], result[field]?.p),
    ]),
  );
  const hasHazards = result.hazardRatio !== undefined;
  const forest = contrasts
    .filter(({ scale }) => scale === 'ratio')
    .flatMap(({ field, name }) => [
      ...(hasHazards ? [headingRow(name)] : []),
      ...(isAdjusted ? [estimateRow('Unadjusted', result.crude[field], 'ratio', hasHazards)] : []),
      estimateRow(adjusted(subject), result[field], 'ratio', hasHazards),
    ]);
  const caption = `${subject.quoted(result.outcome)} with ${subject.quoted(result.exposure)}, against without`;
  const columns = [...(isAdjusted ? ['Unadjusted'] : []), adjusted(subject)];
  return {
    id: 'estimates',
    title: 'Estimates',
    sentence:
      isAdjusted && crude.length > 0 ? prose`With nothing adjusted for, ${series(crude)}.` : [],
    table: table(
      `Risk of ${caption}`,
      ['Measure', ...columns.map((each) => `${each} (95% CI)`), 'P'],
      rows,
      isAdjusted && `P values are for the estimates after ${result.method}.`,
      isAdjusted && result.method === 'matching' && 'Unadjusted estimates include the unmatched.',
    ),
    chart: hasEstimate(forest)
      ? {
          type: 'forest',
          caption: `Relative risk of ${caption}, with 95% confidence intervals.`,
          measure: hasHazards ? 'Ratio' : 'Risk ratio',
          isRatio: true,
          rows: forest,
        }
      : null,
  };
}

function groupsFinding(subject: Effect): Finding {
  const { result } = subject;
  const labels = armLabels(subject);
  const counts = (field: 'entries' | 'events') =>
    ARMS.map((arm) => subject.count([arm, field], result[arm][field]));
  const sizes = ARMS.map((arm) => subject.amount([arm, 'entries'], result[arm].entries));
  const effective = ARMS.map((arm) =>
    subject.count([arm, 'effectiveSize'], result[arm].effectiveSize),
  );
  const isWeighted = result.method === 'weighting' && result.balance.length > 0;
  const curves = (result.curves ?? []).map(({ group, ...curve }) => ({
    ...curve,
    label: group === 'exposed' ? labels.exposed : labels.unexposed,
  }));
  const [exposure, outcome] = [subject.quoted(result.exposure), subject.quoted(result.outcome)];
  const after = adjusted(subject).toLowerCase();
  return {
    id: 'groups',
    title: 'The two groups',
    sentence: sentences(
      prose`The comparison was of ${sizes[0]!} with ${exposure} and ${sizes[1]!} without.`,
      isWeighted &&
        ARMS.every((arm) => result[arm].effectiveSize !== null) &&
        prose`Once weighted, they held as much information as ${series(effective)} unweighted ones.`,
    ),
    table: table(
      `${outcome} in those with and without ${exposure}`,
      ['Measure', labels.exposed, labels.unexposed],
      present([
        row([sentenceCase(subject.noun.many), ...counts('entries')]),
        row(['Events', ...counts('events')]),
        isWeighted && row(['Effective sample size', ...effective]),
        row([
          prose`Risk${byHorizon(subject)}, ${after} (95% CI)`,
          ...ARMS.map((arm) => subject.cell([arm, 'risk'], result[arm].risk, 'share')),
        ]),
      ]),
      isWeighted && 'Counts are not weighted.',
    ),
    chart: curvesChart(
      subject,
      `Share free of ${outcome}, with and without ${exposure}, ${after}`,
      {
        yTitle: 'Free of the outcome',
        isRising: false,
        curves,
      },
    ),
  };
}

/** Each measure must agree before a direction is claimed. */
function verdict(subject: Effect): string {
  const { result } = subject;
  const [exposure, outcome] = [subject.quoted(result.exposure), subject.quoted(result.outcome)];
  const directions = new Set(
    contrastsOf(subject).flatMap(({ field, scale }) =>
      result[field] ? [directionOf(result[field], scale)] : [],
    ),
  );
  if (directions.size === 0) return '';
  if (directions.size > 1) {
    return `${adjusted(subject)}, the measures disagreed on whether the risk of ${outcome} differs with ${exposure}.`;
  }
  const [direction] = directions;
  return direction
    ? `${adjusted(subject)}, the risk of ${outcome} was ${direction} with ${exposure} than without.`
    : `${adjusted(subject)}, a difference in the risk of ${outcome} with ${exposure} was neither shown nor ruled out.`;
}

function caution(subject: Effect): string {
  const { balance, method } = subject.result;
  if (balance.length === 0) {
    return 'Nothing was adjusted for, so any difference may reflect who was exposed, and does not show cause.';
  }
  const assumption =
    'This is an effect only if the covariates hold everything that bears on both the exposure and the outcome, which records cannot show.';
  return unbalanced(subject).length > 0
    ? `${assumption} The groups still differed after ${method}.`
    : assumption;
}

export function readEffect(subject: Effect): Reading {
  const { exposure, hazardRatio } = subject.result;
  const measure = hazardRatio === undefined ? 'Risk ratio' : 'Hazard ratio';
  return {
    headline: headline(subject),
    verdict: verdict(subject),
    caution: caution(subject),
    findings: present([
      estimatesFinding(subject),
      groupsFinding(subject),
      balanceFinding(subject),
      overlapFinding(subject),
      subgroupsFinding(subject, { measure, scale: 'ratio', of: `for ${subject.quoted(exposure)}` }),
    ]),
  };
}
