'use client';

import { useState } from 'react';
import { lateNames, withColumnLabels } from '@/lib/study/check';
import { outcomesOf, variablesOf, withAnalysis } from '@/lib/study/edit';
import { EFFORTS, labelOf, type Effort, type PredictionAnalysis } from '@/lib/study/spec';
import { Editable } from '../study/step-frame';
import { useStudy } from '../study/study-context';
import { Choice, Field, Select } from '../ui/field';

export const EFFORT_NAMES: Record<Effort, string> = {
  quick: 'Quick: a first look',
  standard: 'Standard',
  thorough: 'Thorough: more settings, slower',
};

/** What the model predicts, from which of the cohort's variables, and how hard it searches. */
export function ModelForm({ model }: { model: PredictionAnalysis }) {
  const { spec, editSpec, reading } = useStudy();
  const labelled = withColumnLabels(spec, reading);
  const late = lateNames(reading);
  // A column that only the model names leaves the study with its tick, but must stay in this list.
  const [atFirst] = useState(() => variablesOf(spec));
  const variables = [...new Set([...atFirst, ...variablesOf(spec)])].filter(
    (name) => !late.includes(name) || model.predictors.includes(name),
  );

  const change = (parts: Partial<PredictionAnalysis>) =>
    editSpec((current) => withAnalysis(current, { ...model, ...parts }));

  function toggle(name: string, used: boolean) {
    const isUsed = (other: string) => (other === name ? used : model.predictors.includes(other));
    change({ predictors: variables.filter(isUsed) });
  }

  return (
    <Editable className="space-y-4">
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Predict">
          {(control) => (
            <Select
              {...control}
              value={model.outcome}
              onChange={(event) => change({ outcome: event.target.value })}
            >
              {outcomesOf(spec).map((name) => (
                <option key={name} value={name}>
                  {labelOf(labelled, name)}
                </option>
              ))}
            </Select>
          )}
        </Field>
        <Field label="Effort">
          {(control) => (
            <Select
              {...control}
              value={model.effort}
              onChange={(event) => change({ effort: event.target.value as Effort })}
            >
              {EFFORTS.map((effort) => (
                <option key={effort} value={effort}>
                  {EFFORT_NAMES[effort]}
                </option>
              ))}
            </Select>
          )}
        </Field>
      </div>
      <fieldset className="min-w-0">
        <legend className="mb-1.5 font-medium">From</legend>
        <div className="grid gap-x-4 gap-y-1 text-[13px] sm:grid-cols-2 2xl:grid-cols-3">
          {variables.map((name) => (
            <Choice
              key={name}
              label={labelOf(labelled, name)}
              checked={model.predictors.includes(name)}
              onChange={(event) => toggle(name, event.target.checked)}
            />
          ))}
        </div>
      </fieldset>
    </Editable>
  );
}
