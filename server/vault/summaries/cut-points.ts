// An analysis that cuts a number in two counts the patients on each side, as a variable would.
import type { Frame } from '@/lib/study/frame';
import { cutPointsOf } from '@/lib/study/scope';
import { labelOf, type StudySpec } from '@/lib/study/spec';
import { columnIn, numbersIn } from './cases';
import type { Counter } from './counter';
import { holdsInFew, type Subject } from './near-columns';

/** Who is positive in each study of accuracy that has a cut-off. */
export function testResults(frame: Frame, spec: StudySpec): Subject[] {
  return Object.values(spec.analyses).flatMap((analysis): Subject[] => {
    if (analysis.kind !== 'accuracy' || analysis.cutOff === undefined) return [];
    const { test, cutOff, positive } = analysis;
    const values = numbersIn(frame, test).map((value) =>
      Number.isNaN(value) ? NaN : Number(positive === 'low' ? value <= cutOff : value >= cutOff),
    );
    return [
      { label: `“${labelOf(spec, test)}” cut at ${cutOff}`, column: { kind: 'boolean', values } },
    ];
  });
}

/** Times of two analyses between which a few have the outcome. One analysis protects its own. */
export function closeTimes({ outcomes }: Frame, spec: StudySpec, counter: Counter) {
  const readings = Object.values(spec.analyses).flatMap((analysis) => {
    if (analysis.kind !== 'survival' && analysis.kind !== 'effect') return [];
    return cutPointsOf(analysis).flatMap(([time, at]) => {
      const [events, times] = [columnIn(outcomes, analysis.outcome), columnIn(outcomes, time)];
      if (events.kind === 'category' || times.kind === 'category') return [];
      const hasHappened = (entry: number) =>
        events.values[entry]! > 0 && times.values[entry]! <= at;
      return { analysis, hasHappened, label: `“${labelOf(spec, analysis.outcome)}” at ${at}` };
    });
  });
  return readings.flatMap((a, place) =>
    readings
      .slice(place + 1)
      .filter((b) => a.analysis !== b.analysis && a.analysis.outcome === b.analysis.outcome)
      .filter((b) => holdsInFew(counter, (entry) => a.hasHappened(entry) !== b.hasHappened(entry)))
      .map((b): [string, string] => [a.label, b.label]),
  );
}
