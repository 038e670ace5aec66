'use client';

import type { FormEvent } from 'react';
import { counted } from '@/lib/dataset/inference/places';
import { isFlat } from '@/lib/dataset/mapping';
import { LAYOUT_NAMES } from '@/lib/dataset/profile';
import type { Review } from '@/lib/dataset/questions';
import { sentenceCase } from '@/lib/present/format';
import { PolicyFields, readOpenReason } from '../admin/policy-fields';
import { api, client, refresh } from '../api/client';
import { isUnfinished } from '../api/jobs';
import { useAction } from '../api/use-action';
import { Button, Spinner } from '../ui/button';
import { Card, SURFACE } from '../ui/card';
import { TextField } from '../ui/field';
import { Failure, Notice } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';
import { ColumnsCard } from './columns-card';
import { PatientColumn, PatientFields } from './patient-fields';
import { isWaiting } from './question-item';
import { QuestionsCard } from './questions-card';
import { TextSettings } from './text-settings';
import { useDraft, type Upload } from './use-draft';

function summaryOf(review: Review | null): string {
  if (!review?.layout) return 'It cannot be read yet.';
  const [table] = review.tables;
  const layout = sentenceCase(LAYOUT_NAMES[review.layout]);
  if (!isFlat(review.layout) || !table || table.rows === null) {
    return `${layout}, with ${counted(review.tables.length, 'table')}.`;
  }
  return `${layout}, with ${counted(table.rows, 'row')} and ${counted(table.columns.length, 'column')}.`;
}

function WhatWasFound({ warnings }: Pick<Review, 'warnings'>) {
  if (warnings.length === 0) return null;
  return (
    <Card
      title="How it was read"
      hint="With the answers so far. Nothing is stored until you import, and these notes then stay with the dataset."
    >
      <ul className="list-disc space-y-1 pl-5 text-[13px] wrap-anywhere">
        {warnings.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </Card>
  );
}

/** One upload, from its first check until it is imported or discarded. */
export function ReviewUpload({ upload }: { upload: Upload }) {
  const { job, review, source, checkOnly, newVersion } = upload;
  const { answers, answer, name, setName, openReason, setOpenReason, check, start, discard } =
    useDraft(upload);
  const answering = { answers, answer };
  const cancel = useAction(async () => {
    await client.cancelImport.mutate({ jobId: job.id });
    await refresh(api.listUploads);
  });

  if (isUnfinished(job) && (!checkOnly || !review)) {
    return (
      <Card title={checkOnly ? `Checking ${source}` : `Importing ${upload.name}`}>
        <ProgressBar {...job} onCancel={() => (checkOnly ? discard : cancel).mutate()} />
        <Failure error={cancel.error ?? discard.error} />
      </Card>
    );
  }

  const hasFailed = job.status === 'failed';
  const questions = review?.questions ?? [];
  const waiting = questions.filter((question) => isWaiting({ question, answers }));
  const needsPerson = review?.layout === 'flat' && answers.person === undefined;
  const isReady =
    Boolean(review?.layout) && waiting.length === 0 && !needsPerson && !(hasFailed && checkOnly);
  const toDo = [
    needsPerson && 'Say who the patients are.',
    waiting.length > 0 && `${counted(waiting.length, 'question')} to answer.`,
  ].filter(Boolean);

  const readPolicy = ({ currentTarget }: FormEvent<HTMLFormElement>) => {
    const data = new FormData(currentTarget);
    if (!data.has('policy')) return;
    setOpenReason(readOpenReason((field) => String(data.get(field) ?? ''))?.trim() || null);
  };
  const submit = (event: FormEvent) => {
    event.preventDefault();
    start.mutate();
  };

  return (
    <form
      aria-label={`Import of ${source}`}
      className="space-y-5 **:scroll-mb-24"
      onChange={readPolicy}
      onSubmit={submit}
    >
      <Card title={source} hint={summaryOf(review)}>
        {hasFailed && (
          <Notice tone="bad">
            <strong className="font-semibold">{upload.name} was not imported.</strong> {job.message}
          </Notice>
        )}
        <div className="grid gap-x-8 gap-y-4 md:grid-cols-2" hidden={!review?.layout}>
          <div className="min-w-0 space-y-4">
            {newVersion ? (
              <p>
                This will be the next version of <strong className="font-semibold">{name}</strong>,
                with its protection and access. Existing studies keep their version.
              </p>
            ) : (
              <TextField
                label="Name"
                value={name}
                onChange={({ target }) => setName(target.value)}
                maxLength={60}
                required
              />
            )}
            {review?.person && review.layout === 'flat' && (
              <PatientFields person={review.person} {...answering} />
            )}
            {review?.person && review.layout !== 'flat' && (
              <PatientColumn person={review.person} {...answering} />
            )}
          </div>
          {!newVersion && <PolicyFields openReason={openReason} />}
        </div>
        <TextSettings {...answering} open={hasFailed && checkOnly} />
      </Card>

      <QuestionsCard questions={questions} {...answering} />
      {review?.layout && (
        <>
          <WhatWasFound warnings={review.warnings} />
          <ColumnsCard
            tables={review.tables}
            waiting={waiting.flatMap(({ column }) => column ?? [])}
          />
        </>
      )}

      <div className={`${SURFACE} sticky bottom-3 space-y-3 px-5 py-3 shadow-md`}>
        <Failure error={start.error ?? check.error ?? discard.error} />
        <div className="flex flex-wrap items-center gap-x-2 gap-y-2">
          <Button type="submit" look="primary" disabled={!isReady} busy={start.isPending}>
            Import
          </Button>
          <Button busy={discard.isPending} onClick={() => discard.mutate()}>
            Discard
          </Button>
          <p role="status" className="flex flex-1 items-center gap-2 pl-2 text-muted">
            {isReady ? 'Ready. Either all of it is loaded, or none.' : toDo.join(' ')}
          </p>
          {(isUnfinished(job) || check.isPending) && (
            <p className="flex items-center gap-2 text-muted">
              <Spinner /> Checking again
            </p>
          )}
        </div>
      </div>
    </form>
  );
}
