'use client';

import { useQuery } from '@tanstack/react-query';
import { FilePen, Sparkles } from 'lucide-react';
import { PLAN_SECTION_IDS, PLAN_SECTIONS } from '@/lib/study/plan/plan';
import type { PlanSection } from '@/lib/study/plan/plan';
import { isWritten } from '@/lib/study/plan/parts';
import { draftPlanSections } from '@/lib/study/plan/template';
import { api } from '../api/client';
import { useAction } from '../api/use-action';
import { AskAssistant } from '../assistant/ask-assistant';
import { useAssistant } from '../assistant/assistant-context';
import { Commentable, CommentButton, SectionComments } from '../documents/comments/commentable';
import { useTeamConversation } from '../documents/comments/conversation';
import { TextEditor } from '../documents/editor/text-editor';
import { useStudy } from '../study/study-context';
import { Button, SmallButton } from '../ui/button';
import { Card } from '../ui/card';
import { Failure } from '../ui/notice';

function Section({ section }: { section: PlanSection }) {
  const { studyId, plan, editPlan, readOnly } = useStudy();
  const { available, prefill } = useAssistant();
  const papers = useQuery(api.getLiterature.queryOptions({ studyId })).data?.kept;
  const heading = PLAN_SECTIONS[section];
  const name = heading.toLowerCase();
  const verb = plan.sections[section].trim() ? 'Revise' : 'Write';
  const write = (text: string) =>
    editPlan((current) => ({ ...current, sections: { ...current.sections, [section]: text } }));
  return (
    <div className="space-y-1">
      <div className="flex min-h-6 items-center gap-1">
        <h3 className="flex-1 font-medium">{heading}</h3>
        {available && (
          <SmallButton
            icon={Sparkles}
            about={`the ${name}`}
            onClick={() => prefill(`${verb} the ${name}: `, { tool: 'propose_plan', section })}
          >
            {verb}
          </SmallButton>
        )}
        <CommentButton section={{ id: section, heading }} />
      </div>
      <div data-section={section}>
        <TextEditor
          label={heading}
          text={plan.sections[section]}
          papers={papers}
          bare={section !== 'background'}
          readOnly={readOnly}
          onWrite={write}
        />
      </div>
      <SectionComments section={{ id: section, heading }} />
    </div>
  );
}

function DraftButtons() {
  const { study, plan, replacePlan } = useStudy();
  const { available } = useAssistant();
  const look = isWritten(plan) ? 'plain' : 'primary';
  const byHand = isWritten(plan) ? 'Draft again' : 'Draft the plan';
  const draft = useAction(() =>
    replacePlan(
      (current) => ({ ...current, sections: draftPlanSections(current, study.dataset) }),
      'template',
    ),
  );
  return (
    <>
      <div className="flex flex-wrap gap-2">
        <AskAssistant
          look={look}
          say="Write the plan from my answers"
          task={{ tool: 'propose_plan' }}
        >
          Write the plan from my answers
        </AskAssistant>
        <Button
          look={available ? 'quiet' : look}
          icon={FilePen}
          busy={draft.isPending}
          onClick={() => draft.mutate()}
        >
          {available ? 'Use the template' : byHand}
        </Button>
      </div>
      <Failure error={draft.error} />
    </>
  );
}

export function PlanSections() {
  const { readOnly } = useStudy();
  const conversation = useTeamConversation('plan');
  return (
    <Card
      title="The plan"
      hint="The protocol and the report draw on it. A new draft replaces the text below, which stays in Versions."
    >
      {!readOnly && <DraftButtons />}
      <Commentable conversation={conversation}>
        <div className="space-y-4">
          {PLAN_SECTION_IDS.map((section) => (
            <Section key={section} section={section} />
          ))}
        </div>
      </Commentable>
    </Card>
  );
}
