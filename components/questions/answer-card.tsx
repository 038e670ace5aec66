'use client';

import { Pencil, X } from 'lucide-react';
import { useMemo } from 'react';
import { sentenceCase } from '@/lib/present/format';
import { answerWords, MEASURE } from '@/lib/questions/question';
import { checkStudy } from '@/lib/study/check/check';
import { expressionOf } from '@/lib/study/spec';
import { api, client, refresh, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { SkillsBeneath } from '../skills/study-skills';
import { useStudy } from '../study/study-context';
import { IconButton } from '../ui/button';
import { Card } from '../ui/card';
import { Badge, Failure } from '../ui/notice';
import { When } from '../ui/when';

export type Answered = Outputs['listQuestions'][number];

export function AnswerCard({ question, onChange }: { question: Answered; onChange(): void }) {
  const { studyId, study, readOnly } = useStudy();
  const { spec, results } = question;
  const { reading } = useMemo(() => checkStudy(spec, study.mapping), [spec, study.mapping]);
  const { headline, notes } = answerWords(results, reading);
  const remove = useAction(async () => {
    if (!window.confirm('Remove this question and its answer?')) return;
    await client.removeQuestion.mutate({ studyId, questionId: question.id });
    await refresh(api.listQuestions);
  });
  const { entry, index, criteria, keep = 'all' } = spec.cohort;
  const definition = [
    ['Counting', reading.entry, entry],
    ['Index', reading.index, index],
    ...criteria.map((each, place) => [
      'include' in each ? 'Only if' : 'Unless',
      reading.criteria[place],
      expressionOf(each),
    ]),
    ['Keeping', keep !== 'all' && `each patient’s ${keep}`],
    ['Asking', reading.names[MEASURE]?.text, spec.outcomes[MEASURE]],
  ].filter(([, words, written]) => words || written);

  return (
    <Card
      title={question.text}
      hint={
        <>
          {question.authorName}, <When at={question.createdAt} />
        </>
      }
      action={
        !readOnly && (
          <div className="flex gap-1">
            <IconButton icon={Pencil} label="Change the definition" onClick={onChange} />
            <IconButton icon={X} label="Remove this question" onClick={() => remove.mutate()} />
          </div>
        )
      }
    >
      <div role="group" aria-label="Answer" className="space-y-1 rounded-lg bg-canvas px-4 py-3">
        <p className="flex flex-wrap items-center gap-x-3">
          <span className="text-2xl font-semibold tracking-tight tabular-nums">{headline}</span>
          {results.precision === 'approximate' && <Badge>Approximate</Badge>}
          {study.dataset.synthetic && <Badge tone="caution">Synthetic data</Badge>}
        </p>
        <p className="text-[13px] text-muted">{notes.join(' ')}</p>
      </div>
      <div className="grid gap-5 md:grid-cols-[minmax(0,2fr)_minmax(0,1fr)]">
        <div className="space-y-2">
          <h3 className="eyebrow">The definition used</h3>
          <dl className="grid grid-cols-[5rem_minmax(0,1fr)] gap-y-2">
            {definition.map(([heading, words, written], place) => (
              <div key={place} className="contents">
                <dt className="text-muted">{heading}</dt>
                <dd className="wrap-anywhere">
                  {words && sentenceCase(words)}
                  <code className="block text-xs text-muted">{written}</code>
                </dd>
              </div>
            ))}
          </dl>
          {question.explanation && (
            <p className="text-[13px] text-muted">
              A language model wrote this definition, and said: {question.explanation}
            </p>
          )}
        </div>
        <div className="space-y-2">
          <h3 className="eyebrow">Skills used</h3>
          {reading.skills ? (
            <SkillsBeneath skills={reading.skills} />
          ) : (
            <p className="text-muted">None.</p>
          )}
        </div>
      </div>
      <Failure error={remove.error} />
    </Card>
  );
}
