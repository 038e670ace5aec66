'use client';

import { PLAN_SECTION_IDS, PLAN_SECTIONS, type Plan } from '@/lib/study/plan';
import { client } from '../api/client';
import { useAction } from '../api/use-action';
import { AskButton } from '../assistant/ask';
import { AssistantCard } from '../assistant/assistant-card';
import { Changes, Proposal, type Change } from '../assistant/proposal';
import { Editable, StepFrame } from '../study/step-frame';
import { useStudy } from '../study/study-context';
import { WithAside } from '../ui/page-frame';
import { PlanSections } from './plan-sections';
import { PlanVersions } from './plan-versions';
import { Questions } from './questions';

function partsOf(plan: Plan): [heading: string, text: string][] {
  return [
    ['Title', plan.title],
    ['Questions', plan.questions.map(({ question }) => question).join('\n')],
    ...PLAN_SECTION_IDS.map((id): [string, string] => [PLAN_SECTIONS[id], plan.sections[id]]),
  ];
}

function changesBetween(before: Plan, after: Plan): Change[] {
  const afterParts = new Map(partsOf(after));
  return partsOf(before).map(([heading, text]) => ({
    heading,
    before: text,
    after: afterParts.get(heading),
  }));
}

function PlanProposal({ asking }: { asking: { data?: Partial<Plan>; reset(): void } }) {
  const { plan, replacePlan } = useStudy();
  const accept = useAction(async () => {
    await replacePlan((current) => ({ ...current, ...asking.data }), 'model');
    asking.reset();
  });
  if (!asking.data) return null;
  return (
    <Proposal onAccept={() => accept.mutate()} onReject={asking.reset}>
      <Changes changes={changesBetween(plan, { ...plan, ...asking.data })} />
    </Proposal>
  );
}

export function PlanStep() {
  const { studyId } = useStudy();
  const questions = useAction(() => client.proposeQuestions.mutate({ studyId }));
  const sections = useAction(async () => ({
    sections: await client.proposePlan.mutate({ studyId }),
  }));

  const aside = (
    <>
      <AssistantCard without="The questions are the standard ones, and the plan is drafted from a template.">
        <div className="grid gap-2">
          <AskButton asking={questions}>Suggest a title and questions</AskButton>
          <AskButton asking={sections}>Write the plan from my answers</AskButton>
        </div>
      </AssistantCard>
      <PlanVersions />
    </>
  );

  return (
    <StepFrame
      step="plan"
      lead="Answer a few questions, draft the plan from your answers, then make it your own."
    >
      <WithAside aside={aside}>
        <PlanProposal asking={questions} />
        <PlanProposal asking={sections} />
        <Editable>
          <Questions />
          <PlanSections />
        </Editable>
      </WithAside>
    </StepFrame>
  );
}
