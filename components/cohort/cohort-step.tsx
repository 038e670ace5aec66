'use client';

import { Table2 } from 'lucide-react';
import { tableOf, variablesOf, withTableOne } from '@/lib/study/forms/edit';
import { BuilderProvider } from '../builder/builder-context';
import { StudyCodeLists } from '../codes/study-code-lists';
import { ReviewWarning } from '../irb/review-warning';
import { StudySkills } from '../skills/study-skills';
import { StepFrame } from '../study/step-frame';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Failure, Warnings } from '../ui/notice';
import { AdviceCard, AdviceProvider } from './advice';
import { CohortInWords } from './cohort-in-words';
import { CompareBy } from './compare-by';
import { CountBar, FLOW_ID } from './count-bar';
import { CriteriaCard } from './criteria-card';
import { EntryCard } from './entry-card';
import { problemsAt } from './expression-field';
import { FlowCard } from './flow-card';
import { OutcomesCard } from './outcomes-card';
import { TableOneCards } from './table-one-cards';
import { TimelineCard } from './timeline-card';
import { useOffers } from './use-offers';
import { useLivePreview } from './use-preview';
import { VariablesCard } from './variables-card';

/** A faulty definition also faults the analyses that name it, which need not be said twice. */
function AnalysisProblems() {
  const { spec, problems } = useStudy();
  const own = problemsAt(problems, 'analyses');
  if (own.length < problems.length || variablesOf(spec).length === 0) return null;
  return <Warnings warnings={[...new Set(own.map(({ message }) => message))]} />;
}

export function CohortStep() {
  const { spec, editSpec, reading, readOnly } = useStudy();
  const offers = useOffers();
  const { counts, table } = useLivePreview();
  const counted = table.countable ? table.query.data : undefined;
  const isBegun =
    reading.entry !== null || Boolean(spec.cohort.entry) || Object.keys(spec.analyses).length > 0;

  const aside = (
    <>
      <FlowCard {...counts} />
      <AdviceCard />
    </>
  );

  return (
    <StepFrame
      step="cohort"
      lead={
        readOnly
          ? 'Who is in, what happens to them and what was known before.'
          : 'Say who is in, what happens to them and what was known before. Click any shaded words to change them.'
      }
    >
      <ReviewWarning />
      <CountBar {...counts} />
      <BuilderProvider>
        <AdviceProvider preview={table}>
          <div className="grid items-start gap-5 wide:grid-cols-[minmax(0,1fr)_var(--aside)] wide:grid-rows-[auto_1fr]">
            <div className="min-w-0 space-y-5">
              <CohortInWords />
              <EntryCard entries={offers.entries} />
              {isBegun && (
                <>
                  <CriteriaCard offers={offers} />
                  <OutcomesCard offers={offers} />
                  <VariablesCard offers={offers} />
                  <TimelineCard />
                  <StudyCodeLists />
                  <StudySkills />
                </>
              )}
              <AnalysisProblems />
            </div>
            <div
              id={FLOW_ID}
              className="min-w-0 scroll-mt-16 space-y-5 wide:sticky wide:top-4 wide:row-span-2 wide:max-h-[calc(100vh-2rem)] wide:overflow-y-auto"
            >
              {aside}
            </div>
            <div className="min-w-0 space-y-5 empty:hidden">
              {counts.query.isSuccess && <Failure error={table.query.error} />}
              {counted && (
                <div
                  aria-busy={table.updating}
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
            </div>
          </div>
        </AdviceProvider>
      </BuilderProvider>
    </StepFrame>
  );
}
