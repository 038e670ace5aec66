'use client';

import { Paperclip } from 'lucide-react';
import { useState } from 'react';
import { MAX_COMMENT_LENGTH } from '@/lib/editing/comments';
import { sentenceCase } from '@/lib/present/format';
import { LETTER_TOO_LARGE, MAX_LETTER_BYTES, VERDICTS, type Verdict } from '@/lib/review/decision';
import { api, client, refresh } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field, Select, TextArea, TextField, withFields } from '../ui/field';
import { FileButton } from '../ui/file-button';
import { Failure, Warnings } from '../ui/notice';
import type { Submission } from './versions';

async function inBase64(file: File | null): Promise<string> {
  if (!file) throw new Error('Attach the board’s letter.');
  if (file.size > MAX_LETTER_BYTES) throw new Error(LETTER_TOO_LARGE);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

export function OutsideDecision({
  submission,
  onClose,
}: {
  submission: Submission;
  onClose(): void;
}) {
  const [status, setStatus] = useState<Verdict>('approved');
  const [file, setFile] = useState<File | null>(null);
  const record = useAction(async (field: (name: string) => string) => {
    await client.decideProtocol.mutate({
      submissionId: submission.id,
      status,
      note: field('note'),
      lastDay: field('lastDay') || undefined,
      outside: {
        name: field('name'),
        reference: field('reference'),
        decidedOn: field('decidedOn'),
        letter: await inBase64(file),
      },
    });
    await refresh(api.getSubmission, api.listSubmissions, api.listNotifications);
  });

  return (
    <Dialog title="Record an outside board’s decision" onClose={onClose}>
      <p className="-mt-3 text-muted">
        Check that the letter is about this study as version {submission.number} describes it. An
        approval unlocks the data just as yours would, and the record names you.
      </p>
      {submission.cautions.length > 0 && (
        <Warnings
          warnings={['The board has not seen the privacy cautions. Weigh them yourself.']}
        />
      )}
      <form className="space-y-4" onSubmit={withFields((field) => record.mutate(field))}>
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField label="Board" name="name" maxLength={200} required />
          <TextField label="Its reference number" name="reference" maxLength={100} required />
          <Field label="Its decision">
            {(control) => (
              <Select
                {...control}
                value={status}
                onChange={({ target }) => setStatus(target.value as Verdict)}
              >
                {VERDICTS.map((verdict) => (
                  <option key={verdict} value={verdict}>
                    {sentenceCase(verdict)}
                  </option>
                ))}
              </Select>
            )}
          </Field>
          <TextField label="Decided on" name="decidedOn" type="date" required />
          {status === 'approved' && (
            <TextField
              label="Approved until"
              hint="If empty, a year from the decision."
              name="lastDay"
              type="date"
            />
          )}
        </div>
        <Field label="Conditions or reasons">
          {(control) => (
            <TextArea
              {...control}
              name="note"
              maxLength={MAX_COMMENT_LENGTH}
              className="min-h-16"
            />
          )}
        </Field>
        <div className="flex flex-wrap items-center gap-3">
          <FileButton
            icon={Paperclip}
            accept=".pdf,.png,.jpg,.jpeg"
            onFiles={([chosen]) => setFile(chosen ?? null)}
          >
            Attach the letter
          </FileButton>
          <span className="min-w-0 truncate text-[13px] text-muted">
            {file?.name ?? 'A PDF, PNG or JPEG.'}
          </span>
        </div>
        <Failure error={record.error} />
        <Button type="submit" look="primary" busy={record.isPending}>
          Record the decision
        </Button>
      </form>
    </Dialog>
  );
}
