'use client';

import { Table2 } from 'lucide-react';
import { useMemo } from 'react';
import { tableOf, variablesOf, withTableOne } from '@/lib/study/edit';
import { offersFor } from '@/lib/study/offers';
import { client } from '../api/client';
import { useAction } from '../api/use-action';
import { AskForm } from '../assistant/ask';
import { AssistantCard } from '../assistant/assistant-card';
import { ReviewWarning } from '../irb/review-warning';
import { StepFrame } from '../study/step-frame';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Warnings } from '../ui/notice';
import { WithAside } from '../ui/page-frame';
import { CohortProposal } from './cohort-proposal';
import { CompareBy } from './compare-by';
import { CriteriaCard } from './criteria-card';
import { EntryCard } from './entry-card';
import { problemsAt } from './expression-field';
import { FlowCard } from './flow-card';
import { OutcomesCard } from './outcomes-card';
import { TableOneCards } from './table-one-cards';
import { usePreview } from './use-preview';
import { VariablesCard } from './variables-card';

/** A faulty definition also faults the analyses that name it, which need not be said twice. */
function AnalysisProblems() {
  const { spec, problems } = useStudy();
  const own = problemsAt(problems, 'analyses');
  if (own.length < problems.length || variablesOf(spec).length === 0) return null;
  return <Warnings warnings={[...new Set(own.map(({ message }) => message))]} />;
}

export function CohortStep() {
  const { studyId, study, spec, editSpec, reading, readOnly } = useStudy();
  const { entry, index } = spec.cohort;
  const offers = useMemo(
    () => offersFor(study.mapping, entry, index),
    [study.mapping, entry, index],
  );
  const preview = usePreview();
  const counted = preview.countable ? preview.query.data : undefined;
  const asking = useAction((request: string) => client.proposeCohort.mutate({ studyId, request }));
  const isBegun = reading.entry !== null || Boolean(entry) || Object.keys(spec.analyses).length > 0;

  const aside = (
    <>
      <FlowCard {...preview} />
      <AssistantCard without="Build the cohort from the ready-made pieces and forms.">
        <AskForm
          asking={asking}
          label="Describe the cohort, or a change to it"
          placeholder="Adults who left intensive care alive; predict readmission within 30 days"
          action="Propose a cohort"
        />
      </AssistantCard>
    </>
  );

  return (
    <StepFrame
      step="cohort"
      lead="Say who is in, what to predict and from what. Check each part as it is read back to you."
    >
      <ReviewWarning />
      <WithAside aside={aside}>
        {asking.data && <CohortProposal proposed={asking.data} onClose={asking.reset} />}
        <EntryCard entries={offers.entries} />
        {isBegun && (
          <>
            <CriteriaCard offers={offers} />
            <OutcomesCard offers={offers} />
            <VariablesCard offers={offers} />
          </>
        )}
        <AnalysisProblems />
        {counted && (
          <div
            aria-busy={preview.updating}
            className="space-y-5 transition-opacity aria-busy:opacity-50"
          >
            <Warnings warnings={counted.results.warnings} />
            <TableOneCards {...counted} action={<CompareBy />} />
          </div>
        )}
        {!readOnly && !tableOf(spec) && variablesOf(spec).length > 0 && (
          <Button icon={Table2} onClick={() => editSpec(withTableOne)}>
            Add Table 1
          </Button>
        )}
      </WithAside>
    </StepFrame>
  );
}
