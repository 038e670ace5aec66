'use client';

import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { commonValues } from '@/lib/study/common-values';
import { OPERATORS, operatorsFor, splitValues, writeComparison } from '@/lib/study/comparison';
import type { OperatorId, Subject } from '@/lib/study/comparison';
import type { VariableOffer } from '@/lib/study/offers';
import type { StudyResults } from '@/lib/study/results';
import { studySpecSchema } from '@/lib/study/spec';
import { api } from '../api/client';
import { useStudy } from '../study/study-context';
import { Button, Chip } from '../ui/button';
import { Field, Select, TextField, withFields } from '../ui/field';
import { GroupedOptions } from './grouped-options';

const VALUES_OFFERED = 20;

function releasedValues({ analyses: { values: table } }: StudyResults): string[] {
  const summary = table && 'variables' in table && table.variables.compared_value;
  if (!summary || !('levels' in summary)) return [];
  return commonValues(summary)
    .filter((value) => !value.includes(';'))
    .slice(0, VALUES_OFFERED);
}

/** A category's commonest values, as the gate releases them. */
function useCommonValues(subject: Subject | undefined): string[] {
  const { studyId, spec } = useStudy();
  const asked = studySpecSchema.parse({
    cohort: { ...spec.cohort, criteria: [] },
    variables: { compared_value: subject?.expression ?? '' },
    analyses: { values: { kind: 'describe', variables: ['compared_value'] } },
  });
  const { data } = useQuery({
    ...api.previewCohort.queryOptions({ studyId, spec: asked }),
    enabled: subject?.kind === 'category',
    staleTime: Infinity,
  });
  return data ? releasedValues(data.results) : [];
}

interface ComparisonFormProps {
  offers: VariableOffer[];
  /** Comes first in the form's sentence. */
  lead?: ReactNode;
  action: string;
  onAdd(test: { label: string; expression: string }, field: (name: string) => string): void;
  onClose(): void;
}

/** Makes a test from a column or a ready-made variable, with nothing typed but a value. */
export function ComparisonForm({ offers, lead, action, onAdd, onClose }: ComparisonFormProps) {
  const [name, setName] = useState('');
  const [chosen, setChosen] = useState<OperatorId>();
  const [typed, setTyped] = useState('');
  const [problem, setProblem] = useState('');
  const subject = offers.find((offer) => offer.name === name)?.subject;
  const operators = operatorsFor(subject?.kind ?? 'number');
  const operator = chosen && operators.includes(chosen) ? chosen : operators[0]!;
  const { takes } = OPERATORS[operator];
  const values = useCommonValues(subject);
  const picked = splitValues(typed, 'category');

  function toggle(value: string) {
    const next = picked.includes(value)
      ? picked.filter((each) => each !== value)
      : [...picked, value];
    setTyped(next.join('; '));
  }

  const submit = withFields((field) => {
    const test = writeComparison(subject!, operator, typed);
    if ('problem' in test) return setProblem(test.problem);
    onAdd(test, field);
    onClose();
  });

  return (
    <form aria-label={action} className="space-y-3 rounded-lg bg-canvas p-3.5" onSubmit={submit}>
      {lead}
      <div className="grid gap-3 sm:grid-cols-[minmax(0,4fr)_minmax(0,3fr)_minmax(0,4fr)]">
        <Field label="Where">
          {(control) => (
            <Select
              {...control}
              value={name}
              required
              autoFocus
              onChange={(event) => {
                setName(event.target.value);
                setTyped('');
              }}
            >
              <option value="">Choose…</option>
              <GroupedOptions
                options={offers.map((offer) => ({
                  group: offer.group,
                  value: offer.name,
                  label: offer.subject.label,
                }))}
              />
            </Select>
          )}
        </Field>
        <Field label="Test">
          {(control) => (
            <Select
              {...control}
              value={operator}
              onChange={(event) => setChosen(event.target.value as OperatorId)}
            >
              {operators.map((id) => (
                <option key={id} value={id}>
                  {OPERATORS[id].words}
                </option>
              ))}
            </Select>
          )}
        </Field>
        {takes !== 'nothing' && (
          <TextField
            label="Value"
            hint={takes === 'several' && 'Part several with ;'}
            value={typed}
            maxLength={1000}
            onChange={(event) => setTyped(event.target.value)}
          />
        )}
      </div>
      {takes !== 'nothing' && values.length > 0 && (
        <div role="group" aria-label="Common values" className="flex flex-wrap gap-1.5">
          {values.map((value) => (
            <Chip key={value} aria-pressed={picked.includes(value)} onClick={() => toggle(value)}>
              {value}
            </Chip>
          ))}
        </div>
      )}
      {problem && (
        <p role="alert" className="text-[13px] text-red-800">
          {problem}
        </p>
      )}
      <div className="flex gap-2">
        <Button type="submit" look="primary">
          {action}
        </Button>
        <Button onClick={onClose}>Cancel</Button>
      </div>
    </form>
  );
}
