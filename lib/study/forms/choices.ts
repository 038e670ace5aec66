// The names that an analysis's form offers.
import { withColumnLabels } from '../check/check';
import type { VariableOffer } from './column-offers';
import { outcomesOf, variablesOf } from './edit';
import { feedsAnOutcome } from './offers';
import type { StudyReading, ValueKind } from '../reading';
import { labelOf, type StudySpec } from '../spec';

export interface NameChoice {
  name: string;
  label: string;
  kind: ValueKind;
  /** A `column` is one of the entry's own that the study does not use yet. */
  role: 'outcome' | 'variable' | 'column';
  /** Whether it was known at the index, and so may explain an outcome. */
  mayExplain: boolean;
}

export function choicesFor(
  spec: StudySpec,
  reading: StudyReading,
  offers: VariableOffer[],
): NameChoice[] {
  const labelled = withColumnLabels(spec, reading);
  const inStudy = (role: NameChoice['role']) => (name: string) => {
    const read = Object.hasOwn(reading.names, name) ? reading.names[name] : undefined;
    const mayExplain = role === 'variable' && !read?.afterOutcome;
    return { name, label: labelOf(labelled, name), kind: read?.kind ?? 'other', role, mayExplain };
  };
  const own = [
    ...outcomesOf(spec).map(inStudy('outcome')),
    ...variablesOf(spec).map(inStudy('variable')),
  ];
  const taken = new Set(own.map(({ name }) => name.toLowerCase()));
  const columns = offers
    .filter(({ name, expression }) => expression === undefined && !taken.has(name.toLowerCase()))
    .map(({ name, subject: { label, kind }, afterOutcome }): NameChoice => {
      const mayExplain = !afterOutcome && !feedsAnOutcome(spec, name);
      return { name, label, kind, role: 'column', mayExplain };
    });
  return [...own, ...columns];
}
