'use client';

import { ArrowRight } from 'lucide-react';
import { answerAt } from '@/lib/dataset/answers';
import type { Question } from '@/lib/dataset/questions';
import { Select } from '../ui/field';
import type { Answering } from './use-draft';

interface SpellingListProps extends Answering {
  question: Question;
  spellings: NonNullable<Question['spellings']>;
}

/** Each spelling that may be shown, with the category that it is to be read as. */
export function SpellingList({ question, spellings, answers, answer }: SpellingListProps) {
  const { shown, someHidden } = spellings;
  const pathOf = (text: string) => [...question.path.slice(0, -1), 'merge', text];
  return (
    <div className="space-y-2 pt-1 text-[13px]">
      {shown.length > 1 && (
        <ul aria-label={`Spellings of ${question.column}`} className="space-y-1">
          {shown.map(({ text, readAs }) => {
            const current = String(answerAt(answers, pathOf(text)) ?? readAs ?? '');
            return (
              <li
                key={text}
                className="grid grid-cols-[minmax(0,2fr)_auto_minmax(0,3fr)] items-center gap-2"
              >
                <span className="wrap-anywhere">{text}</span>
                <ArrowRight aria-hidden className="size-3.5 text-muted" />
                <Select
                  aria-label={`Read ${text} as`}
                  value={current}
                  onChange={({ target }) => answer(pathOf(text), target.value)}
                  className={current === text ? 'w-full text-muted' : 'w-full font-medium'}
                >
                  {shown.map((other) => (
                    <option key={other.text} value={other.text}>
                      {other.text === text ? 'Keep as it is' : other.text}
                    </option>
                  ))}
                  <option value="">Missing</option>
                </Select>
              </li>
            );
          })}
        </ul>
      )}
      {someHidden && (
        <p className="text-muted">
          On a protected dataset, a spelling is shown only once enough patients are known to have
          it.
        </p>
      )}
    </div>
  );
}
