'use client';

import { timeFor } from '@/lib/study/follow-up';
import type { AssociationAnalysis } from '@/lib/study/kinds/association';
import { MAX_DEFINITIONS } from '@/lib/study/spec';
import { useStudy } from '../study/study-context';
import { FieldRow, Folded, OptionField } from './fields';
import { isNumber, mayExplain, useChoices, type FormProps } from './form-context';
import { FewNames, NameField } from './name-fields';
import { NameList } from './name-list';
import { ReferenceLevels } from './reference-levels';
import { SecondDatasetField } from './second-dataset';
import { EventField, SubgroupFields, TimeFields } from './shared-fields';

const OUTCOME_TYPES = {
  logistic: 'Yes or no (logistic regression)',
  cox: 'An event over time (Cox regression)',
  linear: 'A number (linear regression)',
};

export function AssociationForm({ name, analysis, change }: FormProps<AssociationAnalysis>) {
  const { spec } = useStudy();
  const { kindOf } = useChoices();
  const { model, outcome, terms, splines = [], reference = {} } = analysis;

  /** A reference level, or a spline, goes with its factor. */
  function setTerms(next: string[], wanted = splines) {
    const bent = wanted.filter((term) => next.includes(term));
    const levels = Object.entries(reference).filter(
      ([term]) => bent.includes(term) || (next.includes(term) && kindOf(term) !== 'number'),
    );
    change({ terms: next, splines: bent, reference: Object.fromEntries(levels) });
  }

  function setModel(next: AssociationAnalysis['model']) {
    if (next === 'cox') change({ model: next, time: timeFor(spec, outcome) });
    else change({ model: next, time: undefined, timeUnit: undefined });
  }

  return (
    <>
      <FieldRow>
        {model === 'linear' ? (
          <NameField
            label="Outcome"
            offer={isNumber}
            value={outcome}
            onChange={(next) => change({ outcome: next })}
          />
        ) : (
          <EventField analysis={analysis} change={change} />
        )}
        <OptionField label="It is" options={OUTCOME_TYPES} value={model} onChange={setModel} />
        {model === 'cox' && <TimeFields analysis={analysis} change={change} />}
      </FieldRow>
      <NameList
        label="Factors"
        hint="Each is adjusted for all the others."
        offer={mayExplain}
        values={terms}
        onChange={setTerms}
      />
      {terms.length > 1 && (
        <FieldRow>
          <NameField
            label="Factor of main interest"
            hint="The answer leads with it."
            offer={(choice) => terms.includes(choice.name)}
            value={terms[0]}
            onChange={(main) => setTerms([main, ...terms.filter((term) => term !== main)])}
          />
        </FieldRow>
      )}
      <Folded
        title="Curves and reference levels"
        isUsed={!!(analysis.splines ?? analysis.reference)}
      >
        <FewNames
          label="Let these bend (splines)"
          hint="For a number whose risk may not rise in a straight line."
          offer={(choice) => isNumber(choice) && terms.includes(choice.name)}
          values={splines}
          most={MAX_DEFINITIONS}
          onChange={(next) => setTerms(terms, next)}
        />
        <ReferenceLevels
          names={terms}
          splines={splines}
          reference={reference}
          onChange={(next) => change({ reference: next })}
        />
      </Folded>
      <SubgroupFields
        {...{ analysis, change }}
        hint="The main factor’s effect is estimated within each of their levels."
      />
      <SecondDatasetField name={name} analysis={analysis} change={change} />
    </>
  );
}
