'use client';

import { CircleCheck, CircleDashed } from 'lucide-react';
import { useId } from 'react';
import { answerAt } from '@/lib/dataset/answers';
import type { Question } from '@/lib/dataset/questions';
import { Choice, Field, Select, TextField } from '../ui/field';
import { Badge } from '../ui/notice';
import { SpellingList } from './spelling-list';
import type { Answering } from './use-draft';

const MOST_RADIOS = 5;

type Props = Answering & { question: Question };

/** An answer that the last check turned down is not among the options. */
export function chosenOption({ question, answers }: Omit<Props, 'answer'>) {
  const given = answerAt(answers, question.path);
  return question.options.find(({ value }) => value === given);
}

export function isWaiting(props: Omit<Props, 'answer'>): boolean {
  const { need, answered, path } = props.question;
  const isSettledByAnother = answered && answerAt(props.answers, path) === undefined;
  return need !== 'optional' && !chosenOption(props) && !isSettledByAnother;
}

function Options({ question, answers, answer }: Props) {
  const group = useId();
  const { options, path, suggested, assumed, need } = question;
  const current =
    chosenOption({ question, answers })?.value ?? (need === 'optional' ? assumed : undefined);
  const isSuggested = (value: unknown) => need !== 'optional' && value === suggested;

  if (options.length > MOST_RADIOS) {
    return (
      <Field label="Answer">
        {(control) => (
          <Select
            {...control}
            value={options.findIndex(({ value }) => value === current)}
            onChange={({ target }) => answer(path, options[Number(target.value)]?.value)}
          >
            <option value={-1} disabled>
              Choose…
            </option>
            {options.map(({ value, label }, place) => (
              <option key={value} value={place}>
                {isSuggested(value) ? `${label} (suggested)` : label}
              </option>
            ))}
          </Select>
        )}
      </Field>
    );
  }
  return options.map(({ value, label }) => (
    <Choice
      key={value}
      type="radio"
      name={group}
      checked={value === current}
      onChange={() => answer(path, value)}
      label={
        <>
          {label} {isSuggested(value) && <Badge tone="info">Suggested</Badge>}
        </>
      }
    />
  ));
}

function PartNames({ question, answer }: Props) {
  const { parts = [], path } = question;
  const rename = (place: number, name: string) => {
    if (name === '' || name === parts[place]) return;
    answer([...path.slice(0, -1), 'splitInto'], parts.with(place, name));
  };
  return (
    <div className="grid gap-3 pt-1 sm:grid-cols-2">
      {parts.map((name, place) => (
        <TextField
          key={place}
          label={place === 0 ? 'First column' : 'Second column'}
          defaultValue={name}
          maxLength={200}
          onBlur={({ target }) => rename(place, target.value.trim())}
        />
      ))}
    </div>
  );
}

export function QuestionItem(props: Props) {
  const { question } = props;
  const { column, title, detail, place, need } = question;
  const titleId = useId();
  const Mark = isWaiting(props) ? CircleDashed : CircleCheck;
  return (
    <li>
      <div
        role="group"
        aria-labelledby={titleId}
        className="grid gap-x-8 gap-y-3 py-4 md:grid-cols-2"
      >
        <div className="flex min-w-0 gap-2.5">
          {need !== 'optional' && (
            <Mark
              aria-hidden
              className={`mt-0.5 size-4 shrink-0 ${isWaiting(props) ? 'text-amber-700' : 'text-emerald-700'}`}
            />
          )}
          <div className="min-w-0 space-y-1 wrap-anywhere">
            <p id={titleId} className="font-medium">
              {column && <span className="font-semibold text-accent-deep">{column}: </span>}
              {title}
            </p>
            <p className="text-[13px]">{detail}</p>
            <p className="text-[13px] text-muted">{place}</p>
          </div>
        </div>
        <div className="min-w-0 space-y-1.5">
          <Options {...props} />
          {question.parts && chosenOption(props)?.value === 'split' && <PartNames {...props} />}
          {question.spellings && <SpellingList {...props} spellings={question.spellings} />}
        </div>
      </div>
    </li>
  );
}

export function QuestionList({ questions, ...answering }: Answering & { questions: Question[] }) {
  return (
    <ul className="divide-y divide-line border-t border-line">
      {questions.map((question) => (
        <QuestionItem key={JSON.stringify(question.path)} question={question} {...answering} />
      ))}
    </ul>
  );
}
