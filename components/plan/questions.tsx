'use client';

import type { PlanQuestion } from '@/lib/study/plan/plan';
import { AskAssistant } from '../assistant/ask-assistant';
import { useStudy } from '../study/study-context';
import { Chip } from '../ui/button';
import { Card } from '../ui/card';
import { TextField } from '../ui/field';

function Question({ item, position }: { item: PlanQuestion; position: number }) {
  const { editPlan, readOnly } = useStudy();
  const answer = (text: string) =>
    editPlan((plan) => ({
      ...plan,
      questions: plan.questions.with(position, { ...item, answer: text }),
    }));
  return (
    <div className="space-y-2">
      <TextField
        label={item.question}
        value={item.answer}
        placeholder={
          item.suggestions.length > 0 ? 'Type an answer, or pick one below' : 'Type an answer'
        }
        maxLength={2000}
        onChange={(event) => answer(event.target.value)}
      />
      {!readOnly && (
        <div className="flex flex-wrap gap-1.5">
          {item.suggestions.map((suggestion) => (
            <Chip
              key={suggestion}
              aria-pressed={suggestion === item.answer}
              onClick={() => answer(suggestion)}
            >
              {suggestion}
            </Chip>
          ))}
        </div>
      )}
    </div>
  );
}

export function Questions() {
  const { plan, editPlan } = useStudy();
  return (
    <Card
      title="Your question"
      hint={`You asked: “${plan.topic}”`}
      action={
        <AskAssistant say="Suggest a title and questions" task={{ tool: 'propose_questions' }}>
          Suggest a title and questions
        </AskAssistant>
      }
    >
      <div className="space-y-5">
        <TextField
          label="Title"
          value={plan.title}
          maxLength={300}
          onChange={({ target }) => editPlan((current) => ({ ...current, title: target.value }))}
        />
        {plan.questions.map((item, position) => (
          <Question key={position} item={item} position={position} />
        ))}
      </div>
    </Card>
  );
}
