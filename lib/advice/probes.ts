// The warnings that need rows. Each is a yes/no test of an entry, which the vault counts.
import { DAY } from '../language/calendar';
import { Mistake } from '../language/mistake';
import { findPart, tableOf, unnamed, type Term } from '../language/term';
import { shorten } from '../present/shorten';
import { quoteName } from '../study/forms/comparison';
import { freeName } from '../study/forms/edit';
import { resolveStudy } from '../study/resolve';
import type { StudySpec } from '../study/spec';
import type { Advice } from './advice';
import { surelyDeadAtIndex } from './death';
import { earlierTests } from './earlier';
import { isSkill } from './linear';
import { durationText, durationWords, furthest, isNoLater, isOpen, INDEX } from './moments';
import { withinLimits } from './remedy';
import type { Survey } from './survey';
import { handlingOfDeath, onlyCompetes, timedAnalyses } from './timed';

export interface Probe {
  /** True of an entry that has the fault. */
  test: string;
  /** `who` is how many have it: "35 of the 400 patients". */
  advise(who: string): Advice;
}

type Outcome = Survey['outcomes'][number];

/** Each costs a pass over the cohort's rows. */
export const MOST_OUTCOMES_CHECKED = 10;
/** A shorter look-back is about the present illness, and needs no earlier record. */
const SHORTEST_HISTORY = 30 * DAY;
const USUAL_HISTORY = 365 * DAY;
const LONGEST_LABEL = 300;

/** The study with more outcomes, under names that hide none of its own. */
export function withTests(spec: StudySpec, tests: string[]) {
  const own = [spec.variables, spec.outcomes, spec.codeLists ?? {}].flatMap(Object.keys);
  const taken = new Set(own.map((name) => name.toLowerCase()));
  const names = tests.map((_, place) => freeName(`design check ${place + 1}`, taken));
  const added = Object.fromEntries(names.map((name, place) => [name, tests[place]!]));
  return { spec: { ...spec, outcomes: { ...spec.outcomes, ...added } }, names };
}

/** What each expression means in the study, or undefined if it cannot be used there. */
function termsOf({ spec, study }: Survey, expressions: string[]): (Term | undefined)[] {
  if (expressions.length === 0) return [];
  const probed = withTests(spec, expressions);
  const resolved = resolveStudy(probed.spec, study.mapping);
  return probed.names.map((name) => {
    const term = resolved.lookUp(name, true);
    return term instanceof Mistake ? undefined : term;
  });
}

function textOf({ spec }: Survey, { name }: Outcome): string | undefined {
  return Object.hasOwn(spec.outcomes, name) ? spec.outcomes[name] : undefined;
}

/** Elsewhere a record ends at the last visit, which says nothing of who was still being observed. */
function hasObservationPeriods(survey: Survey): boolean {
  return survey.study.mapping.concepts.some(({ name }) => name === 'observed_period');
}

/** Stays and visits recur, so an earlier one is history and not the outcome itself. */
function encounterTables({ study }: Survey): string[] {
  return study.mapping.concepts.flatMap(({ name, kind }) => {
    const term = kind === 'encounter' && study.lookUp(name, true);
    return term && !(term instanceof Mistake) && 'table' in term.type ? [term.type.table.name] : [];
  });
}

function alreadyPresent(survey: Survey, outcome: Outcome): Probe[] {
  const { name, title } = outcome;
  const candidates = earlierTests(textOf(survey, outcome) ?? '');
  const sets = termsOf(
    survey,
    candidates.map(({ rows }) => rows),
  );
  const recurring = candidates.length > 0 ? encounterTables(survey) : [];
  const test = candidates
    .filter((_, place) => sets[place] && !recurring.includes(tableOf(sets[place]).name))
    .map((candidate) => candidate.test)
    .join(' or ');
  if (!test) return [];
  const advise = (who: string): Advice => ({
    kind: 'alreadyPresent',
    about: { part: 'outcome', name },
    title,
    message: `The event in “${title}” was already on record at the index for ${who}. A later record may only repeat an old finding. To study new cases, exclude these patients; to study recurrence, make the earlier event a variable.`,
    remedy: { action: 'Exclude them', add: { exclude: test } },
  });
  return [{ test, advise }];
}

/** "Free of bleeding": its "no" is an event that was seen, and no short record puts that in doubt. */
function isAbsence(outcome: Term): boolean {
  const term = unnamed(outcome);
  if (term.kind === 'not') return !isAbsence(term.operand);
  if (term.kind === 'logic') return term.operands.every(isAbsence);
  if (term.kind === 'call') return term.name === 'missing';
  if (term.kind !== 'compare' || unnamed(term.left).kind !== 'count') return false;
  const isZero = term.right.kind === 'literal' && term.right.value === 0;
  return term.operator.startsWith('<') || (term.operator === '==' && isZero);
}

/** How long after the index an event is watched for: infinite if to the end of the record. */
function periodOf({ windows, term }: Outcome): number | undefined {
  if (isAbsence(term)) return undefined;
  const last = furthest(windows.filter(({ from }) => isNoLater(INDEX, from)));
  return last?.anchor === 'index' && !last.of ? last.shift : undefined;
}

function diedWithin(period: number): string {
  if (!Number.isFinite(period)) return 'not missing(death_date)';
  return `not missing(death_date) and death_date <= index + ${durationText(period)}`;
}

function deathFirst(survey: Survey, outcome: Outcome): Probe[] {
  const { name, title } = outcome;
  const period = periodOf(outcome);
  if (period === undefined || !survey.has('death_date')) return [];
  const text = textOf(survey, outcome);
  const when = Number.isFinite(period) ? ` within ${durationWords(period)} of the index` : '';
  const test = `not ${quoteName(name)} and ${diedWithin(period)}`;
  const heading = { kind: 'deathFirst', about: { part: 'outcome', name }, title } as const;
  const handling = handlingOfDeath(survey.spec, name);
  if (handling === 'competing') return [];
  if (handling !== 'ignored') {
    const remedy =
      handling === 'censoredInCurves'
        ? 'Name death as the competing event.'
        : 'Read them beside the cumulative incidence, with death as a competing event.';
    const message = (who: string) =>
      `Death came before “${title}”${when} for ${who}. Kaplan-Meier risks treat them as if they could still have it, and so are too high. ${remedy}`;
    return [{ test, advise: (who) => ({ ...heading, message: message(who) }) }];
  }
  const advise = (who: string): Advice => ({
    ...heading,
    message: `“${title}” counts as not having happened for ${who}, who died${when} without it. If it is a harm, they are counted with those who did well, so the sickest can look safe: count death as part of the outcome. Or else report deaths beside it, as a competing event.`,
    // A follow-up time would have to change with the outcome, which one click cannot do.
    ...(text &&
      timedAnalyses(survey.spec, name).length === 0 && {
        remedy: {
          action: 'Count death as the outcome too',
          outcome: {
            name,
            expression: `(${text}) or (${diedWithin(period)})`,
            label: shorten(`${title}, or death`, LONGEST_LABEL),
          },
        },
      }),
  });
  return [{ test, advise }];
}

function shortFollowUp(survey: Survey, outcome: Outcome): Probe[] {
  const { name, title, term } = outcome;
  const period = periodOf(outcome);
  if (period === undefined || !Number.isFinite(period)) return [];
  if (!hasObservationPeriods(survey) || !survey.has('follow_up') || isCensored(term)) return [];
  const times = timedAnalyses(survey.spec, name).map(({ time }) => survey.study.lookUp(time, true));
  if (times.length > 0 && times.every((time) => !(time instanceof Mistake) && isCensored(time)))
    return [];
  const observed = `follow_up >= ${durationText(period)}`;
  // Death ends a record, but leaves no doubt about the outcome.
  const isSettled = survey.has('death_date') ? `${observed} or (${diedWithin(period)})` : observed;
  const text = textOf(survey, outcome);
  const advise = (who: string): Advice => ({
    kind: 'shortFollowUp',
    about: { part: 'outcome', name },
    title,
    message: `“${title}” counts as not having happened for ${who}, whose record ends less than ${durationWords(period)} after the index. It may have happened unseen, so the risk may be too low. Make the outcome unknown for them, which errs the other way, or shorten its window.`,
    ...(text && {
      remedy: {
        action: 'Make it unknown for them',
        outcome: { name, expression: `(${text}) or if(${isSettled}, false, null)` },
      },
    }),
  });
  return [{ test: `not ${quoteName(name)} and not (${isSettled})`, advise }];
}

/** A time to event that says when watching stops has dealt with short records already. */
function isCensored(term: Term): boolean {
  return findPart(term, (part) => isSkill(part, 'record_end')) !== undefined;
}

/** The longest look-back among the criteria, which a short record cannot answer. */
function shortHistory(survey: Survey): Probe[] {
  if (!hasObservationPeriods(survey) || !survey.has('history')) return [];
  const isLookBack = (part: Term) =>
    (part.kind === 'exists' || part.kind === 'count') &&
    findPart(part.rows, (set) => set.kind === 'window' && set.side === 'before') !== undefined;
  const needs = survey.criteria
    .filter(({ term }) => findPart(term, isLookBack))
    .flatMap((criterion) =>
      criterion.windows
        .filter(({ from }) => from.anchor === 'index' && from.shift <= -SHORTEST_HISTORY)
        .map(({ from }) => ({ criterion, length: isOpen(from) ? USUAL_HISTORY : -from.shift })),
    );
  const [longest] = needs.toSorted((a, b) => b.length - a.length);
  if (!longest) return [];
  const { position, title } = longest.criterion;
  const [text, words] = [durationText(longest.length), durationWords(longest.length)];
  const advise = (who: string): Advice => ({
    kind: 'shortHistory',
    about: { part: 'criterion', position },
    title,
    message: `The criterion “${title}” looks back, but the record starts less than ${words} before the index for ${who}. What happened earlier is unseen, and passes for not having happened. Require that much history.`,
    remedy: {
      action: `Require ${words} of history`,
      add: { label: `At least ${words} of history`, include: `history >= ${text}` },
    },
  });
  return [{ test: `history < ${text}`, advise }];
}

/** Where the index is taken from other rows, only they can tell whether the entry came later. */
function lateEntry({ surveyor: { placer }, reading }: Survey): Probe[] {
  if (placer.isAnchored || placer.entryTable.roles.time === undefined) return [];
  const { one } = reading.noun;
  const advise = (who: string): Advice => ({
    kind: 'immortalTime',
    about: { part: 'entry' },
    title: 'The entry',
    message: `The ${one} starts after the index for ${who}. They had to last until then to be in the cohort, so risks will look too low (immortal time). Set the index no earlier than the start of the ${one}.`,
    remedy: { action: `Move the index to the start of the ${one}`, index: 'entry.time' },
  });
  return [{ test: 'entry.time > index', advise }];
}

/** With no outcome to wait for, a cohort may well include the dead. */
function alreadyDead({ outcomes, has, study }: Survey): Probe[] {
  const isFollowed = outcomes.some(({ windows }) =>
    windows.some(({ from }) => isNoLater(INDEX, from)),
  );
  if (!isFollowed || !has('death_date')) return [];
  const test = surelyDeadAtIndex(study.mapping);
  const advise = (who: string): Advice => ({
    kind: 'alreadyDead',
    about: { part: 'entry' },
    title: 'The entry',
    message: `The index comes at or after death for ${who}. They were never at risk of what follows it, so the outcome’s rate will be wrong. Exclude them, or set an earlier index.`,
    remedy: { action: 'Exclude them', add: { label: 'Died by the index', exclude: test } },
  });
  return [{ test, advise }];
}

export function probesOf(survey: Survey): Probe[] {
  const outcomes = survey.outcomes
    .filter(({ name, term }) => term.type.kind === 'boolean' && !onlyCompetes(survey.spec, name))
    .slice(0, MOST_OUTCOMES_CHECKED);
  const probes = [
    ...lateEntry(survey),
    ...alreadyDead(survey),
    ...shortHistory(survey),
    ...outcomes.flatMap((outcome) =>
      [alreadyPresent, shortFollowUp, deathFirst].flatMap((probe) => probe(survey, outcome)),
    ),
  ];
  const terms = termsOf(
    survey,
    probes.map(({ test }) => test),
  );
  return probes
    .filter((_, place) => terms[place]?.type.kind === 'boolean' && !terms[place].closed)
    .map(({ test, advise }) => ({ test, advise: (who) => withinLimits(survey.spec, advise(who)) }));
}
