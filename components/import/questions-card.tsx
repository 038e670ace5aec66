'use client';

import { Check } from 'lucide-react';
import { counted } from '@/lib/dataset/inference/places';
import type { Question } from '@/lib/dataset/questions';
import { formatList } from '@/lib/present/format';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Disclosure } from './disclosure';
import { isWaiting, QuestionList } from './question-item';
import type { Answering } from './use-draft';

/** Names the columns, since only the admin can see that two unlike spellings mean the same. */
function summaryOf(optional: Question[]): string {
  const columns = optional
    .filter(({ spellings }) => spellings)
    .flatMap(({ column }) => column ?? []);
  if (columns.length === 0) return 'Other choices';
  const named = columns.length > 4 ? counted(columns.length, 'column') : formatList(columns);
  return `Merge spellings in ${named}, and other choices`;
}

export function QuestionsCard({ questions, ...answering }: Answering & { questions: Question[] }) {
  const { answers, answer } = answering;
  const needed = questions.filter(({ need }) => need !== 'optional');
  const optional = questions.filter(({ need }) => need === 'optional');
  const waiting = needed.filter((question) => isWaiting({ question, answers }));
  const suggestions = waiting.filter(({ suggested }) => suggested !== undefined);
  if (questions.length === 0) return null;

  const acceptAll = () => suggestions.forEach(({ path, suggested }) => answer(path, suggested));
  return (
    <Card
      title="Questions"
      hint={
        needed.length === 0
          ? 'Nothing in the file is unclear.'
          : 'Cells are described by place and outline, with 9 for any digit and abc for words. Your file is not changed.'
      }
      action={
        suggestions.length > 0 && (
          <Button icon={Check} onClick={acceptAll}>
            Accept {counted(suggestions.length, 'suggestion')}
          </Button>
        )
      }
    >
      {needed.length > 0 && <QuestionList questions={needed} {...answering} />}
      {optional.length > 0 && (
        <Disclosure summary={summaryOf(optional)}>
          <QuestionList questions={optional} {...answering} />
        </Disclosure>
      )}
    </Card>
  );
}
