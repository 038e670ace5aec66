'use client';

import { FilePen } from 'lucide-react';
import { MAX_PASSAGE_LENGTH, PLAN_SECTION_IDS, PLAN_SECTIONS } from '@/lib/study/plan';
import { draftPlanSections } from '@/lib/study/plan-template';
import { useAction } from '../api/use-action';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Field, TextArea } from '../ui/field';

export function PlanSections() {
  const { study, plan, editPlan, replacePlan, readOnly } = useStudy();
  const isWritten = PLAN_SECTION_IDS.some((id) => plan.sections[id].trim());
  const draft = useAction(() =>
    replacePlan(
      (current) => ({ ...current, sections: draftPlanSections(current, study.dataset) }),
      'template',
    ),
  );

  return (
    <Card
      title="The plan"
      hint="The protocol and the report draw on it. A new draft replaces the text below, which stays in Versions."
      action={
        !readOnly && (
          <Button
            look={isWritten ? 'plain' : 'primary'}
            icon={FilePen}
            busy={draft.isPending}
            onClick={() => draft.mutate()}
          >
            {isWritten ? 'Draft again' : 'Draft the plan'}
          </Button>
        )
      }
    >
      {PLAN_SECTION_IDS.map((id) => (
        <Field key={id} label={PLAN_SECTIONS[id]}>
          {(control) => (
            <TextArea
              {...control}
              value={plan.sections[id]}
              maxLength={MAX_PASSAGE_LENGTH}
              onChange={({ target }) =>
                editPlan((current) => ({
                  ...current,
                  sections: { ...current.sections, [id]: target.value },
                }))
              }
            />
          )}
        </Field>
      ))}
    </Card>
  );
}
