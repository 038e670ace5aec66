import type { Mapping } from '../dataset/mapping';
import { describeTest, describeValue } from '../language/english/english';
import type { Value } from '../language/evaluate/machine';
import type { Term } from '../language/term';
import { unitOf } from '../language/units';
import { sentenceCase } from '../present/format';
import { formatHours, formatMoment, nearest, type TraceStep } from './case-view';
import type { Chart } from './chart';
import { factsBehind, rowsBehind, stepsOf } from './cited';
import type { Truth } from './verdict';

const MOST_CITED = 100;
const HOUR_MS = 3_600_000;

interface Tests {
  met?: Term;
  ambiguous?: Term;
}

function inWords(term: Term, value: Value, chart: Chart): string {
  if (value === null) return 'not recorded';
  if (term.type.kind === 'time') return formatMoment(chart.hoursOf(value));
  if (typeof value !== 'number') return String(value);
  if (term.type.kind === 'duration')
    return `${value < 0 ? '−' : ''}${formatHours(value / HOUR_MS)}`;
  return [Number(value.toPrecision(6)), unitOf(term)].join(' ').trim();
}

export async function citedBy({ met, ambiguous }: Tests, chart: Chart, mapping: Mapping) {
  const tests = [met, ambiguous].filter((test) => test !== undefined);
  if (tests.length === 0) return { rows: [], omitted: 0 };
  const facts = new Map(
    tests.flatMap(factsBehind).map((fact) => [describeValue(fact, mapping), fact]),
  );
  const values = await chart.values([...facts.values()]);
  const stated = [...facts].map(([what, fact], place) => {
    return { hours: null, what, detail: inWords(fact, values[place] ?? null, chart) };
  });
  const { rows, omitted } = nearest(
    await chart.rows(tests.flatMap((each) => rowsBehind(each))),
    MOST_CITED,
  );
  return { rows: [...stated, ...rows], omitted };
}

/** Each comparison that a criterion makes, with what it found. */
export async function traceOf({ met, ambiguous }: Tests, chart: Chart, mapping: Mapping) {
  const steps = [met, ambiguous].flatMap((whole) =>
    whole ? stepsOf(whole).map((step) => ({ ...step, isOfAmbiguity: whole === ambiguous })) : [],
  );
  const terms = steps.flatMap(({ test, sides }) => [test, ...sides]);
  const values = await chart.values(terms);
  const valueOf = (term: Term) => values[terms.indexOf(term)] ?? null;
  return steps.map(({ test, sides, isOfAmbiguity }): TraceStep => ({
    test: sentenceCase(describeTest(test, mapping)),
    truth: valueOf(test) as Truth,
    isOfAmbiguity,
    sides: sides.map((side) => ({
      what: sentenceCase(describeValue(side, mapping)),
      value: inWords(side, valueOf(side), chart),
    })),
  }));
}
