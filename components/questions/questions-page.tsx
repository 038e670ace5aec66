'use client';

import { useQuery } from '@tanstack/react-query';
import { Sparkles } from 'lucide-react';
import { useState } from 'react';
import { MAX_QUESTION_LENGTH, questionIn } from '@/lib/questions/question';
import type { StudySpec } from '@/lib/study/spec';
import { api, client, refresh } from '../api/client';
import { useStoppable } from '../api/use-stoppable';
import { useHasAssistant } from '../assistant/use-study-model';
import { StudyHeading } from '../study/step-frame';
import { DraftSpec, useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Empty, SURFACE } from '../ui/card';
import { TextField, withFields } from '../ui/field';
import { Loaded } from '../ui/loaded';
import { Failure, Notice } from '../ui/notice';
import { AnswerCard, type Answered } from './answer-card';
import { QuestionBuilder } from './question-builder';

export function QuestionsPage() {
  const { studyId, spec: study, readOnly } = useStudy();
  const hasModel = useHasAssistant();
  const [text, setText] = useState('');
  const [built, setBuilt] = useState<StudySpec>();
  const questions = useQuery(api.listQuestions.queryOptions({ studyId }));

  /** With no definition, the model writes one. It returns why, if the dataset cannot answer. */
  const ask = useStoppable(async (definition: StudySpec | undefined, options) => {
    const asked = { studyId, text: text.trim() || 'Untitled question' };
    const { spec, explanation } = definition
      ? { spec: definition, explanation: null }
      : await client.proposeDefinition.mutate(asked, options);
    if (!spec) return explanation;
    await client.askQuestion.mutate({ ...asked, spec, explanation }, options);
    await refresh(api.listQuestions);
    setText('');
    setBuilt(undefined);
    return null;
  });

  function build() {
    const { entry, index } = study.cohort;
    setBuilt(questionIn(study, { entry, index, population: [] }));
  }

  function reopen(question: Answered) {
    setText(question.text);
    setBuilt({ ...question.spec, analyses: {} });
    scrollTo({ top: 0 });
  }

  return (
    <>
      <StudyHeading
        title="Questions"
        lead="Get a quick count from this study’s dataset. It needs no approval, and changes nothing in the study."
      />
      {readOnly ? (
        <Notice>Copy the example to ask questions in it.</Notice>
      ) : (
        <form
          className={`${SURFACE} space-y-3 p-5`}
          onSubmit={withFields(() =>
            hasModel && !built ? ask.mutate(undefined) : built || build(),
          )}
        >
          <TextField
            label="Your question"
            placeholder="Of patients with sepsis on day 1, how many reached KDIGO stage 2 within 48 hours?"
            hint={
              !hasModel &&
              'With no language model, these words only name the question. You say next whom to count.'
            }
            required
            maxLength={MAX_QUESTION_LENGTH}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
          <div className="flex flex-wrap gap-2">
            {hasModel && !built && (
              <Button type="submit" look="primary" icon={Sparkles} busy={ask.isPending}>
                Answer
              </Button>
            )}
            {built ? (
              <Button onClick={() => setBuilt(undefined)}>Discard the definition</Button>
            ) : (
              <Button
                look={hasModel ? 'plain' : 'primary'}
                disabled={ask.isPending}
                onClick={build}
              >
                Build the definition
              </Button>
            )}
            {ask.isPending && <Button onClick={ask.stop}>Stop</Button>}
          </div>
        </form>
      )}
      {built && (
        <DraftSpec
          spec={built}
          onEdit={(change) => setBuilt((current) => current && change(current))}
        >
          <QuestionBuilder busy={ask.isPending} onAnswer={() => ask.mutate(built)} />
        </DraftSpec>
      )}
      <Failure error={ask.error} />
      {ask.data && (
        <Notice tone="caution">
          The model found no way to answer that from this dataset. {ask.data}
        </Notice>
      )}
      <Loaded query={questions}>
        {(answered) =>
          answered.length === 0 && !built && !readOnly ? (
            <Empty title="No question has been asked yet">
              Each answer is kept here for the study’s members, with the definition behind it.
            </Empty>
          ) : (
            answered.map((question) => (
              <AnswerCard key={question.id} question={question} onChange={() => reopen(question)} />
            ))
          )
        }
      </Loaded>
    </>
  );
}
