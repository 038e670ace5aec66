// A time to an event is two outcomes: whether it happened, and how long the patient was followed.
import { attempt, Mistake } from '../language/mistake';
import { parse } from '../language/syntax/parse';
import { print } from '../language/syntax/print';
import { nameFor, withDefinition } from './forms/edit';
import { labelOf, type StudySpec } from './spec';

type Part = 'event' | 'days';

/** The `.time_to_event(…)` of which the outcome `name` is this part, as text. */
function followedIn({ outcomes }: StudySpec, name: string, part: Part): string | undefined {
  if (!Object.hasOwn(outcomes, name)) return undefined;
  const syntax = attempt(() => parse(outcomes[name]!));
  if (syntax instanceof Mistake || syntax.kind !== 'field') return undefined;
  const { target } = syntax;
  const isFollowUp = target.kind === 'method' && target.name.text.toLowerCase() === 'time_to_event';
  return isFollowUp && syntax.name.text.toLowerCase() === part ? print(target) : undefined;
}

function partOf(spec: StudySpec, followed: string, part: Part): string | undefined {
  return Object.keys(spec.outcomes).find((name) => followedIn(spec, name, part) === followed);
}

/** The follow-up time that goes with an event: its own `.days`, or what another analysis uses. */
export function timeFor(spec: StudySpec, event: string): string | undefined {
  const followed = followedIn(spec, event, 'event');
  const paired = Object.values(spec.analyses).flatMap((analysis) =>
    'time' in analysis && analysis.time && analysis.outcome === event ? [analysis.time] : [],
  );
  return (followed && partOf(spec, followed, 'days')) ?? paired[0];
}

const OTHER_HALVES = [
  { has: 'event', lacks: 'days', words: 'days of follow-up' },
  { has: 'days', lacks: 'event', words: 'whether it happened' },
] as const;

/** Defines the missing half of each time to an event. `reserved` are the dataset's own names. */
export function withBothHalves(spec: StudySpec, reserved: string[]): StudySpec {
  let next = spec;
  for (const name of Object.keys(spec.outcomes)) {
    for (const { has, lacks, words } of OTHER_HALVES) {
      const followed = followedIn(spec, name, has);
      if (followed === undefined || partOf(next, followed, lacks)) continue;
      next = withDefinition(next, 'outcomes', {
        name: nameFor(`${name} ${lacks}`, next, reserved),
        label: `${labelOf(spec, name).slice(0, 270)}: ${words}`,
        expression: `${followed}.${lacks}`,
      });
    }
  }
  return next;
}
