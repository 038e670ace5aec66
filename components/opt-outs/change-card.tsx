'use client';

import { Upload } from 'lucide-react';
import { useState } from 'react';
import { decodeIdList, OPT_OUT_LIMITS, SUBTRACTION_WARNING } from '@/lib/attachment/opt-outs';
import { counted } from '@/lib/dataset/inference/places';
import { client, queryClient } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Choice, Field, TextArea, withFields } from '../ui/field';
import { FileButton } from '../ui/file-button';
import { Failure, Notice } from '../ui/notice';

interface ChangeCardProps {
  datasetId: string;
  personColumn: string;
  hasExactResults: boolean;
}

type ListChange = 'add' | 'remove';

async function textOf(file: File): Promise<string> {
  if (file.size > 2 * OPT_OUT_LIMITS.characters) {
    throw new Error('That file is too large. Give the column of ids alone, or split the list.');
  }
  return decodeIdList(new Uint8Array(await file.arrayBuffer()));
}

export function ChangeCard({ datasetId, personColumn, hasExactResults }: ChangeCardProps) {
  const [listChange, setListChange] = useState<ListChange>('add');
  const [typed, setTyped] = useState('');
  const [file, setFile] = useState<File>();
  const [understood, setUnderstood] = useState(false);
  const change = useAction(async () => {
    const idLines = file ? await textOf(file) : typed;
    const { given } = await client.changeOptOuts.mutate({ datasetId, listChange, idLines });
    setTyped('');
    setFile(undefined);
    setUnderstood(false);
    // Any figure that this page has fetched may include them.
    void queryClient.invalidateQueries();
    return { given, listChange };
  });
  const radio = (value: ListChange) => ({
    type: 'radio',
    name: 'listChange',
    checked: listChange === value,
    onChange: () => setListChange(value),
  });

  return (
    <Card
      title="Change the list"
      hint="The ids are kept with the patients’ rows, and are never shown again."
    >
      <form className="space-y-4" onSubmit={withFields(() => change.mutate())}>
        <fieldset className="flex flex-wrap gap-x-6 gap-y-2">
          <legend className="sr-only">What to do with these ids</legend>
          <Choice label="Add to the list" {...radio('add')} />
          <Choice label="Take off the list" {...radio('remove')} />
        </fieldset>
        {file ? (
          <div className="flex items-center justify-between gap-3 rounded-lg border border-line py-1.5 pr-1.5 pl-3">
            <span className="min-w-0 wrap-anywhere">{file.name}</span>
            <Button look="quiet" onClick={() => setFile(undefined)}>
              Remove
            </Button>
          </div>
        ) : (
          <Field label="Patients’ ids" hint={`One on each line, as they are in ${personColumn}.`}>
            {(control) => (
              <TextArea
                {...control}
                value={typed}
                onChange={({ target }) => setTyped(target.value)}
                className="max-h-64 min-h-28 font-mono"
                autoComplete="off"
                spellCheck={false}
                required
              />
            )}
          </Field>
        )}
        {hasExactResults && (
          <Notice tone="caution">
            <p>
              Exact results have been released from this dataset. {SUBTRACTION_WARNING} Where the
              law allows, gather opt-outs and apply them together.
            </p>
            <Choice
              label="I understand, and the list must change now"
              checked={understood}
              onChange={({ target }) => setUnderstood(target.checked)}
              required
            />
          </Notice>
        )}
        <Failure error={change.error} />
        <div role="status" className="empty:hidden">
          {change.data && (
            <Notice tone="good">
              {counted(change.data.given, 'id')} given.{' '}
              {change.data.listChange === 'add'
                ? 'Each is now on the list.'
                : 'None is on the list now.'}
            </Notice>
          )}
        </div>
        <div className="flex flex-wrap gap-3">
          <Button type="submit" look="primary" busy={change.isPending}>
            {listChange === 'add' ? 'Leave these patients out' : 'Take these ids off'}
          </Button>
          <FileButton icon={Upload} accept=".txt,.csv,.tsv" onFiles={([chosen]) => setFile(chosen)}>
            Choose a file
          </FileButton>
        </div>
      </form>
    </Card>
  );
}
