'use client';

import type { ReactNode } from 'react';
import { useSession } from '../shell/session';
import { useStudy } from '../study/study-context';
import { Card } from '../ui/card';

/** Whether the model's controls should be offered on this study. */
export function useHasAssistant(): boolean {
  const { model } = useSession();
  const { readOnly } = useStudy();
  return model !== null && !readOnly;
}

interface AssistantCardProps {
  /** How the step works with no model. */
  without: string;
  children: ReactNode;
}

/** Says which mode a step is in, and holds the model's controls when there is one. */
export function AssistantCard({ without, children }: AssistantCardProps) {
  const { model } = useSession();
  if (useStudy().readOnly) return null;
  if (!model) {
    return (
      <p className="px-1 text-[13px] text-muted">
        <strong className="font-semibold">No language model is connected.</strong> {without}
      </p>
    );
  }
  return (
    <Card
      title="Assistant"
      hint={`Uses ${model}, which sees no patient’s row. It proposes; you decide.`}
    >
      {children}
    </Card>
  );
}
