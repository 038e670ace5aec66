// Where names stand in an analysis. A field of one name means the same in every kind.
import { findingsOf } from '../surveillance/findings';
import { checkpointMinutes } from '../surveillance/schedule';
import type { FrameRequest } from './frame';
import type { SecondDataset } from './kinds/fields';
import type { SurveillanceAnalysis } from './kinds/surveillance';
import type { ReplayRequest } from './cohort/replay';
import type { Analysis, StudySpec } from './spec';

interface NamedFields {
  outcome?: string;
  time?: string;
  competing?: string;
  exposure?: string;
  test?: string;
  by?: string;
  variables?: string[];
  predictors?: string[];
  terms?: string[];
  covariates?: string[];
  subgroups?: string[];
  groups?: string[];
  compareWith?: string[];
  splines?: string[];
  findings?: string[];
  while?: string;
  pairs?: [string, string][];
  reference?: Record<string, string>;
  featureSets?: Record<string, string[]>;
}

const OUTCOMES = ['outcome', 'time', 'competing'] as const;
const SINGLES = ['exposure', 'test', 'by'] as const;
const LISTS = [
  'variables',
  'predictors',
  'terms',
  'covariates',
  'subgroups',
  'groups',
  'compareWith',
] as const;

/** The names that see the whole record. */
export function outcomesIn(analysis: Analysis): string[] {
  const fields: NamedFields = analysis;
  return OUTCOMES.flatMap((key) => fields[key] ?? []);
}

/** The names that see only what was known at the index, unless they are the study's outcomes. */
export function inputsOf(analysis: Analysis): string[] {
  const fields: NamedFields = analysis;
  return [
    ...[...LISTS, ...SINGLES].flatMap((key) => fields[key] ?? []),
    ...(fields.pairs ?? []).flat(),
  ];
}

/** The names that are worked out afresh at each checkpoint. */
function replayedIn(analysis: Analysis): string[] {
  if (analysis.kind !== 'surveillance') return [];
  return [...findingsOf(analysis), ...(analysis.while === undefined ? [] : [analysis.while])];
}

export function replayOf(analysis: SurveillanceAnalysis): ReplayRequest {
  return { names: replayedIn(analysis), minutes: checkpointMinutes(analysis) };
}

export function replayKey(analysis: SurveillanceAnalysis): string {
  return JSON.stringify(replayOf(analysis));
}

/** Every name that an analysis uses, in any role. */
export function namesIn(analysis: Analysis): string[] {
  return [...outcomesIn(analysis), ...inputsOf(analysis), ...replayedIn(analysis)];
}

/** Each name that an analysis uses, and whether it stands as an outcome. */
export function namesUsedBy(analysis: Analysis): [name: string, asOutcome: boolean][] {
  return [
    ...outcomesIn(analysis).map((name): [string, boolean] => [name, true]),
    ...[...inputsOf(analysis), ...replayedIn(analysis)].map((name): [string, boolean] => [
      name,
      false,
    ]),
  ];
}

/** What must be worked out for each entry, for all of a study's analyses. */
export function requestOf(spec: StudySpec): FrameRequest {
  const analyses = Object.values(spec.analyses);
  return {
    names: [...new Set(analyses.flatMap(inputsOf))],
    outcomes: [...new Set(analyses.flatMap(outcomesIn))],
    indexTimes: analyses.some((each) => each.kind === 'prediction' && each.split === 'time'),
    replays: new Map(
      analyses
        .filter((each) => each.kind === 'surveillance')
        .map((each) => [replayKey(each), replayOf(each)]),
    ),
  };
}

type Redefinitions = Exclude<SecondDataset, string>;

export function secondDatasetOf(analysis: Analysis): Redefinitions | undefined {
  const second = 'validateOn' in analysis ? analysis.validateOn : undefined;
  return typeof second === 'string' ? { dataset: second } : second;
}

/** `change` gives what stands in a name's place: one name, or none. */
function withNames<Kind extends Analysis>(
  analysis: Kind,
  change: (name: string) => string[],
): Kind {
  const next: Kind & NamedFields = { ...analysis };
  const fields: NamedFields = next;
  for (const key of [...OUTCOMES, ...SINGLES, 'while'] as const) {
    const [name] = fields[key] === undefined ? [] : change(fields[key]);
    if (name === undefined) delete fields[key];
    else fields[key] = name;
  }
  for (const key of [...LISTS, 'splines', 'findings'] as const)
    fields[key] &&= fields[key].flatMap(change);
  fields.pairs &&= fields.pairs
    .map((pair) => pair.flatMap(change))
    .filter((pair): pair is [string, string] => pair.length === 2);
  fields.reference &&= Object.fromEntries(
    Object.entries(fields.reference).flatMap(([name, level]) =>
      change(name).map((to) => [to, level]),
    ),
  );
  fields.featureSets &&= Object.fromEntries(
    Object.entries(fields.featureSets)
      .map(([label, names]) => [label, names.flatMap(change)] as const)
      .filter(([, names]) => names.length > 0),
  );
  return next;
}

export function renamed<Kind extends Analysis>(analysis: Kind, from: string, to: string): Kind {
  return withNames(analysis, (name) => [name === from ? to : name]);
}

/** Null if the analysis would ask another question without the name. */
export function withoutName<Kind extends Analysis>(analysis: Kind, removed: string): Kind | null {
  const { outcome, time, exposure, test }: NamedFields = analysis;
  if ([outcome, time, exposure, test].includes(removed)) return null;
  return withNames(analysis, (name) => (name === removed ? [] : [name]));
}
