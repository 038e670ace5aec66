'use client';

import { METHOD_NAMES } from '@/lib/present/analysis-settings';
import type { EffectAnalysis } from '@/lib/study/kinds/effect';
import { ABOVE_ZERO, asList, FieldRow, Folded, NumbersField, OptionField } from './fields';
import { mayExplain, type FormProps } from './form-context';
import { NameList } from './name-list';
import { EventField, SubgroupFields, TimeFields } from './shared-fields';
import { YesOrNoField } from './yes-or-no-field';

const METHOD_HINTS = {
  weighting: 'Keeps everyone, and asks what treating everyone would change.',
  matching: 'Pairs each treated patient with a similar untreated one, and leaves out the rest.',
};

export function EffectForm({ analysis, change }: FormProps<EffectAnalysis>) {
  const { subgroups, exposure, covariates, time, method = 'weighting' } = analysis;
  return (
    <>
      <FieldRow>
        <YesOrNoField
          label="Treatment or exposure"
          section="variables"
          offer={mayExplain}
          value={exposure}
          onChange={(next, spent) =>
            change({
              exposure: next,
              covariates: covariates.filter((name) => !spent.includes(name)),
              subgroups: subgroups?.filter((name) => !spent.includes(name)),
            })
          }
        />
        <EventField analysis={analysis} change={change} />
      </FieldRow>
      <NameList
        label="Confounders"
        hint="Whatever, before treatment, may have swayed both the choice of treatment and the outcome."
        offer={(choice) => mayExplain(choice) && choice.name !== exposure}
        values={covariates}
        onChange={(next) => change({ covariates: next })}
      />
      <FieldRow>
        <OptionField
          label="Method"
          hint={METHOD_HINTS[method]}
          options={METHOD_NAMES}
          value={method}
          onChange={(next) => change({ method: next === 'weighting' ? undefined : next })}
        />
      </FieldRow>
      <Folded title="Follow-up over time" isUsed={time !== undefined}>
        <FieldRow>
          <TimeFields
            analysis={analysis}
            none="None: everyone was followed equally long"
            change={(parts) =>
              change('time' in parts && !parts.time ? { ...parts, horizon: undefined } : parts)
            }
          />
          {time && (
            <NumbersField
              label="Compare risks at"
              hint="In the unit of the follow-up time."
              placeholder="Automatic"
              values={asList(analysis.horizon)}
              {...ABOVE_ZERO}
              onChange={([horizon]) => change({ horizon })}
            />
          )}
        </FieldRow>
      </Folded>
      <SubgroupFields
        {...{ analysis, change }}
        except={exposure}
        hint="The effect is estimated within each of their levels."
      />
    </>
  );
}
