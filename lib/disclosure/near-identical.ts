// Whoever averages noise away, or walks a threshold past one patient, asks the same thing many times
// with only its numbers and codes changed. So does someone who is undecided: it is a reason to ask.
import { expressionOf, type StudySpec } from '../study/spec';

export const VARIANTS_FOR_ALERT = 30;
/** Of one criterion that removes now nobody and now a few. Halving a range needs about eight. */
export const PROBES_FOR_ALERT = 5;
/** How far back the ledger is searched. */
export const ALERT_DAYS = 30;
const DAY_MS = 86_400_000;

export interface Asked {
  /** Who asked, and of which dataset. */
  asker: string;
  spec: Pick<StudySpec, 'cohort' | 'variables' | 'outcomes' | 'analyses'>;
  /** What each criterion was said to remove, if that was released. Null is hidden. */
  removed?: (number | null)[];
  at: Date;
}

export interface Run<Query> {
  /** The different forms that the query took within a day. */
  variants: number;
  first: Query;
  last: Query;
}

const LITERALS = /"(?:[^"\\]|\\.)*"|(?<![\p{L}\p{N}_])\d+(?:\.\d+)?(?:e[+-]?\d+)?/giu;

/** A checklist's rules are edited after approval, so they are part of what is asked. */
export function writtenRules({ analyses = {} }: Pick<Asked['spec'], 'analyses'>): string[] {
  return Object.values(analyses).flatMap((analysis) => {
    if (analysis.kind !== 'checklist') return [];
    const { pinned = [], proposed = [], suggested = [] } = analysis;
    return [...pinned, ...proposed.map(({ expression }) => expression), ...suggested.flat()];
  });
}

/** Without titles, labels, names or spacing, none of which changes who is counted. */
function expressionsOf(spec: Asked['spec']): string {
  const { cohort, variables, outcomes } = spec;
  const criteria = cohort.criteria.map((each) => `${'include' in each} ${expressionOf(each)}`);
  const definitions = Object.values({ ...variables, ...outcomes });
  const parts = [cohort.entry, cohort.index, ...criteria, ...definitions, ...writtenRules(spec)];
  return parts.join('\n').replace(/[^\S\n]+/g, ' ');
}

/** One way in which something was asked. Forms of the same thing share a shape. */
interface Form<Query> {
  query: Query;
  text: string;
  shape: string;
  isHidden?: boolean;
}

function wholeForm<Query extends Asked>(query: Query): Form<Query> {
  const text = expressionsOf(query.spec);
  return { query, text, shape: text.replace(LITERALS, '?') };
}

/** Its criteria that removed nobody, or a hidden number. Other codes make another criterion. */
function narrowForms<Query extends Asked>(query: Query): Form<Query>[] {
  return query.spec.cohort.criteria.flatMap((criterion, place) => {
    const removed = query.removed?.[place];
    if (removed !== 0 && removed !== null) return [];
    const text = expressionOf(criterion);
    const shape = text.replace(LITERALS, (literal) => (literal.startsWith('"') ? literal : '?'));
    return { query, text, shape, isHidden: removed === null };
  });
}

/** Each asker's different forms of each shape, as they were first asked. */
function byShape<Query extends Asked>(forms: Form<Query>[]): Form<Query>[][] {
  const shapes = new Map<string, Map<string, Form<Query>>>();
  for (const form of forms) {
    const key = `${form.query.asker}\n${form.shape.replaceAll(' ', '')}`;
    const variants = shapes.get(key) ?? new Map<string, Form<Query>>();
    if (!variants.has(form.text)) variants.set(form.text, form);
    shapes.set(key, variants);
  }
  return [...shapes.values()].map((variants) => [...variants.values()]);
}

function busiestDay<Query extends Asked>(forms: Form<Query>[]): Run<Query> {
  const variants = forms.map(({ query }) => query);
  let [best, start] = [{ from: 0, to: 0 }, 0];
  for (const [end, { at }] of variants.entries()) {
    while (at.getTime() - variants[start]!.at.getTime() > DAY_MS) start++;
    if (end - start >= best.to - best.from) best = { from: start, to: end };
  }
  return {
    variants: best.to - best.from + 1,
    first: variants[best.from]!,
    last: variants[best.to]!,
  };
}

/** `queries` are in order of time. The latest run comes first. */
export function nearIdenticalRuns<Query extends Asked>(queries: Query[]): Run<Query>[] {
  const walks = byShape(queries.map(wholeForm))
    .map(busiestDay)
    .filter(({ variants }) => variants >= VARIANTS_FOR_ALERT);
  const probes = byShape(queries.flatMap(narrowForms))
    .filter((forms) => new Set(forms.map(({ isHidden }) => isHidden)).size > 1)
    .map(busiestDay)
    .filter(({ variants }) => variants >= PROBES_FOR_ALERT);
  const byLast = new Map([...probes, ...walks].map((run) => [run.last, run]));
  return [...byLast.values()].sort((a, b) => b.last.at.getTime() - a.last.at.getTime());
}
