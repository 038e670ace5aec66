'use client';

import type { ReactNode } from 'react';
import { subjectOf, type Change, type ChangeOf } from '@/lib/assistant/change';
import { withNamedAnalysis } from '@/lib/study/forms/edit';
import { AnalysisForm } from '../analysis-forms/analysis-form';
import { ChoicesProvider } from '../analysis-forms/form-context';
import { BuilderProvider } from '../builder/builder-context';
import { StudyCodeLists } from '../codes/study-code-lists';
import { CriteriaCard } from '../cohort/criteria-card';
import { EntryCard } from '../cohort/entry-card';
import { OutcomesCard } from '../cohort/outcomes-card';
import { useOffers } from '../cohort/use-offers';
import { VariablesCard } from '../cohort/variables-card';
import { LinesEditor } from '../documents/editor/lines-editor';
import { PassageBox } from '../documents/passage-editor';
import { StrategyEditor } from '../literature/strategy-editor';
import { DraftSpec, useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { EditPlan } from './edit-plan';
import { useCitables } from './use-citables';

function CohortSentences() {
  const offers = useOffers();
  return (
    <BuilderProvider>
      <EntryCard entries={offers.entries} />
      <CriteriaCard offers={offers} />
      <OutcomesCard offers={offers} />
      <VariablesCard offers={offers} />
      <StudyCodeLists />
    </BuilderProvider>
  );
}

function AnalysisSettings({ name }: { name: string }) {
  const { spec, editSpec } = useStudy();
  const analysis = spec.analyses[name];
  if (!analysis) return <p>The analysis has been removed from the study. Ask for a new one.</p>;
  return (
    <ChoicesProvider>
      <AnalysisForm
        name={name}
        analysis={analysis}
        onChange={(edited) => editSpec((current) => withNamedAnalysis(current, name, edited))}
      />
    </ChoicesProvider>
  );
}

function EditPassage(props: { change: ChangeOf<'passage'>; onWrite(text: string): void }) {
  const { passage, after } = props.change;
  return <PassageBox passage={passage} text={after} onWrite={props.onWrite} {...useCitables()} />;
}

interface EditorProps {
  change: Change;
  onEdit(edit: (change: Change) => Change): void;
}

/** The step's own controls, on the proposal instead of the study. */
function Editor({ change, onEdit }: EditorProps) {
  const editAfter = <Value,>(edit: (after: Value) => Value) =>
    onEdit((current) => ({ ...current, after: edit(current.after as Value) }) as Change);
  switch (change.kind) {
    case 'plan':
      return <EditPlan change={change} onEdit={editAfter} />;
    case 'search':
      return <StrategyEditor value={change.after} onChange={(next) => editAfter(() => next)} />;
    case 'passage':
      return <EditPassage change={change} onWrite={(text) => editAfter(() => text)} />;
    case 'section':
      return (
        <LinesEditor
          label={change.heading}
          lines={change.after}
          onChange={(lines) => editAfter(() => lines)}
        />
      );
    default:
      return (
        <DraftSpec spec={change.after} onEdit={editAfter}>
          {change.kind === 'cohort' ? <CohortSentences /> : <AnalysisSettings name={change.name} />}
        </DraftSpec>
      );
  }
}

interface EditProposalProps extends EditorProps {
  onClose(): void;
  /** The means of accepting it. */
  children: ReactNode;
}

export function EditProposal({ onClose, children, ...editing }: EditProposalProps) {
  const { change } = editing;
  return (
    <Dialog title={`Edit the proposal: ${subjectOf(change)}`} wide onClose={onClose}>
      <div className="space-y-4 text-sm">
        <p className="-mt-3 text-muted">The study changes only when you accept.</p>
        <Editor {...editing} />
        <div className="sticky -bottom-5 z-20 -mx-5 -mb-5 flex flex-wrap gap-2 border-t border-line bg-white px-5 py-3 [&>div]:w-full">
          {children}
          <Button onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}>
            Decide later
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
