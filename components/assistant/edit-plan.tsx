'use client';

import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { ChangeOf } from '@/lib/assistant/change';
import { isSame } from '@/lib/assistant/merge';
import { MAX_PASSAGE_LENGTH, PLAN_SECTION_IDS, PLAN_SECTIONS } from '@/lib/study/plan/plan';
import type { Plan, PlanQuestion, PlanSection } from '@/lib/study/plan/plan';
import { IconButton } from '../ui/button';
import { Field, Input, TextArea, TextField } from '../ui/field';

interface EditPlanProps {
  change: ChangeOf<'plan'>;
  onEdit(edit: (plan: Plan) => Plan): void;
}

function Questions(props: { questions: PlanQuestion[]; onChange(list: PlanQuestion[]): void }) {
  const { questions, onChange } = props;
  return (
    <fieldset className="space-y-2">
      <legend className="font-medium">Questions</legend>
      {questions.map((each, place) => (
        <div key={each.id} className="flex items-center gap-2">
          <Input
            aria-label={`Question ${place + 1}`}
            value={each.question}
            maxLength={500}
            onChange={({ target }) =>
              onChange(questions.with(place, { ...each, question: target.value }))
            }
          />
          <IconButton
            icon={Trash2}
            label={`Remove question ${place + 1}`}
            onClick={() => onChange(questions.toSpliced(place, 1))}
          />
        </div>
      ))}
    </fieldset>
  );
}

/** Offers the parts that the proposal touches. */
export function EditPlan({ change: { before, after }, onEdit }: EditPlanProps) {
  // Fixed on opening, so that a box does not vanish when its text comes to match the study's.
  const [touched] = useState(() => ({
    title: before.title !== after.title,
    questions: !isSame(before.questions, after.questions),
    sections: PLAN_SECTION_IDS.filter((id) => before.sections[id] !== after.sections[id]),
  }));
  const write = (id: PlanSection, text: string) =>
    onEdit((plan) => ({ ...plan, sections: { ...plan.sections, [id]: text } }));
  const keepMine = (id: PlanSection) => (
    <button type="button" className="min-h-6 link" onClick={() => write(id, before.sections[id])}>
      Keep the study’s wording
    </button>
  );
  return (
    <>
      {touched.title && (
        <TextField
          label="Title"
          value={after.title}
          maxLength={300}
          onChange={({ target: { value: title } }) => onEdit((plan) => ({ ...plan, title }))}
        />
      )}
      {touched.questions && (
        <Questions
          questions={after.questions}
          onChange={(questions) => onEdit((plan) => ({ ...plan, questions }))}
        />
      )}
      {touched.sections.map((id) => (
        <Field key={id} label={PLAN_SECTIONS[id]} hint={before.sections[id] && keepMine(id)}>
          {(control) => (
            <TextArea
              {...control}
              value={after.sections[id]}
              maxLength={MAX_PASSAGE_LENGTH}
              onChange={({ target }) => write(id, target.value)}
            />
          )}
        </Field>
      ))}
    </>
  );
}
