import { sentenceCase } from '../present/format';
import { withColumnLabels } from './check/check';
import { outcomesOf, variablesOf } from './forms/edit';
import type { StudyReading } from './reading';
import { expressionOf, labelOf, type StudySpec } from './spec';

/** A study's definitions as headed lines of plain English, in order, each with a lasting key. */
export function studyInWords(spec: StudySpec, reading: StudyReading) {
  const line = (key: string, heading: string, text: string | null | undefined) =>
    text ? [{ key, heading, text: sentenceCase(text) }] : [];
  const labelled = withColumnLabels(spec, reading);
  const named = (kind: string) => (name: string) =>
    line(
      `${kind} ${name}`,
      `${kind}: ${labelOf(labelled, name)}`,
      reading.names[name]?.text ?? name,
    );

  const criteria = spec.cohort.criteria.flatMap((criterion, position) => {
    const kind = 'include' in criterion ? 'Include' : 'Exclude';
    const expression = expressionOf(criterion);
    const heading = criterion.label ? `${kind}: ${criterion.label}` : kind;
    return line(`${kind} ${expression}`, heading, reading.criteria[position] ?? expression);
  });
  return [
    ...line('entry', 'Entry', reading.entry),
    ...line('index', 'Index', reading.index),
    ...criteria,
    ...outcomesOf(spec).flatMap(named('Outcome')),
    ...variablesOf(spec).flatMap(named('Variable')),
  ];
}
