'use client';

import { EFFORT_NAMES, FAVOUR_NAMES, SPLIT_NAMES } from '@/lib/present/analysis-settings';
import { withPredictors } from '@/lib/study/forms/edit';
import type { PredictionAnalysis } from '@/lib/study/spec';
import { FieldRow, Folded, NumbersField, OptionField } from './fields';
import { mayExplain, useChoices, type FormProps } from './form-context';
import { NameList } from './name-list';
import { SearchSettings } from './search-settings';
import { SecondDatasetField } from './second-dataset';
import { PerformanceFields } from './shared-fields';
import { YesOrNoField } from './yes-or-no-field';

function ThresholdFields({ analysis, change }: FormProps<PredictionAnalysis>) {
  const { favour = 'balance', threshold } = analysis;
  return (
    <FieldRow>
      <OptionField
        label="Favour"
        hint="Missed events are traded against false alarms."
        options={FAVOUR_NAMES}
        value={favour}
        onChange={(next) =>
          change({ favour: next === 'balance' ? undefined : next, threshold: undefined })
        }
      />
      <NumbersField
        label="Or flag patients from this risk (%)"
        values={threshold === undefined ? [] : [Number((100 * threshold).toPrecision(12))]}
        accepts={(percent) => percent > 0 && percent < 100}
        rule="Type one number between 0 and 100."
        onChange={([percent]) =>
          change({ threshold: percent && Number((percent / 100).toPrecision(12)) })
        }
      />
    </FieldRow>
  );
}

export function PredictionForm(props: FormProps<PredictionAnalysis>) {
  const { analysis, change } = props;
  const { outcome, groups, compareWith, split } = analysis;
  const { kindOf } = useChoices();

  function predict(next: string, names: string[]) {
    const { predictors, featureSets } = withPredictors(analysis, names);
    change({ outcome: next, predictors, featureSets });
  }

  return (
    <>
      <FieldRow>
        <YesOrNoField
          label="Predict"
          hint={
            kindOf(outcome) === 'number'
              ? 'A number that is only 0 or 1 is read as no or yes.'
              : undefined
          }
          section="outcomes"
          value={outcome}
          onChange={(next, spent) =>
            predict(
              next,
              analysis.predictors.filter((name) => !spent.includes(name)),
            )
          }
        />
        <OptionField
          label="Effort"
          options={EFFORT_NAMES}
          value={analysis.effort}
          onChange={(effort) => change({ effort })}
        />
      </FieldRow>
      <NameList
        label="Predictors"
        offer={mayExplain}
        values={analysis.predictors}
        onChange={(names) => predict(outcome, names)}
      />
      <Folded title="When to flag a patient" isUsed={!!(analysis.favour ?? analysis.threshold)}>
        <ThresholdFields {...props} />
      </Folded>
      <Folded title="How to test it" isUsed={!!(groups ?? compareWith ?? split)}>
        <FieldRow>
          <PerformanceFields {...props} />
          <OptionField
            label="Test on"
            hint="The latest patients show how it would fare in future."
            options={SPLIT_NAMES}
            value={split ?? 'patient'}
            onChange={(next) => change({ split: next === 'patient' ? undefined : next })}
          />
        </FieldRow>
      </Folded>
      <Folded
        title="What to try"
        isUsed={!!(analysis.models ?? analysis.selectors ?? analysis.featureSets)}
      >
        <SearchSettings {...props} />
      </Folded>
      <SecondDatasetField {...props} />
    </>
  );
}
