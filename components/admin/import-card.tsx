'use client';

import { FileUp, FolderUp } from 'lucide-react';
import { useRef, useState } from 'react';
import { datasetNameSchema } from '@/lib/dataset/name';
import type { Progress } from '@/lib/progress';
import { parseOrRefuse } from '@/lib/schema-faults';
import { api, client, refresh } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Choice, TextField, withFields } from '../ui/field';
import { FileButton } from '../ui/file-button';
import { Failure, Notice } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';
import { PolicyFields, readOpenReason } from './policy-fields';
import { pathOf, tablesAmong, uploadFiles } from './upload';

/** No answer is assumed, since a wrong one would count visits as patients. */
function PatientFields() {
  const [repeats, setRepeats] = useState(false);
  const choice = { type: 'radio', name: 'rows', required: true };
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-1.5 font-medium">Patients</legend>
      <Choice
        {...choice}
        label="Each row is a different patient"
        onChange={() => setRepeats(false)}
      />
      <Choice
        {...choice}
        label="A patient may have several rows"
        onChange={() => setRepeats(true)}
      />
      {repeats && (
        <TextField
          label="Column of patient ids"
          hint="As the file’s first line spells it."
          name="personColumn"
          maxLength={200}
          required
        />
      )}
    </fieldset>
  );
}

interface ImportFormProps {
  files: File[];
  takenNames: string[];
  onClose(): void;
}

function ImportForm({ files, takenNames, onClose }: ImportFormProps) {
  const [progress, setProgress] = useState<Progress>({ fraction: 0, message: 'Uploading' });
  const stop = useRef<AbortController>(null);
  const source = pathOf(files[0]!).split('/')[0]!;

  const start = useAction(async (field: (name: string) => string) => {
    // Checked here as well, so that a long upload is not wasted.
    const name = parseOrRefuse(datasetNameSchema, field('name').trim(), 'the name');
    if (takenNames.includes(name))
      throw new Error(`There is already a dataset called "${name}". Choose another name.`);
    stop.current = new AbortController();
    const uploadId = await uploadFiles(files, {
      signal: stop.current.signal,
      onProgress: setProgress,
    });
    const personColumn = field('personColumn') || undefined;
    await client.startImport.mutate({
      uploadId,
      name,
      personColumn,
      openReason: readOpenReason(field),
    });
    await refresh(api.listDatasets);
    onClose();
  });

  return (
    <form className="max-w-xl space-y-4" onSubmit={withFields((field) => start.mutate(field))}>
      <p className="font-medium">
        {source}{' '}
        {files.length > 1 && <span className="font-normal text-muted">({files.length} files)</span>}
      </p>
      <fieldset disabled={start.isPending} className="min-w-0 space-y-4">
        <TextField
          label="Name"
          name="name"
          defaultValue={source.replace(/\.(csv|tsv|txt)(\.gz)?$/i, '').slice(0, 60)}
          maxLength={60}
          required
        />
        {files.length === 1 && <PatientFields />}
        <PolicyFields openReason={null} />
      </fieldset>
      <Failure error={start.error} />
      {start.isPending ? (
        <ProgressBar {...progress} onCancel={() => stop.current?.abort()} />
      ) : (
        <div className="flex gap-2">
          <Button type="submit" look="primary">
            Import
          </Button>
          <Button onClick={onClose}>Cancel</Button>
        </div>
      )}
    </form>
  );
}

export function ImportCard({ takenNames }: { takenNames: string[] }) {
  const [files, setFiles] = useState<File[] | null>(null);
  return (
    <Card
      title="Import a dataset"
      hint="A CSV file, gzipped or not, or a MIMIC-IV folder. Either all of it is loaded, or none."
    >
      {files?.length ? (
        <ImportForm files={files} takenNames={takenNames} onClose={() => setFiles(null)} />
      ) : (
        <div className="flex flex-wrap gap-2">
          <FileButton
            icon={FileUp}
            accept=".csv,.tsv,.txt,.gz"
            onFiles={(chosen) => chosen.length > 0 && setFiles(chosen)}
          >
            Choose a file
          </FileButton>
          <FileButton icon={FolderUp} folder onFiles={(chosen) => setFiles(tablesAmong(chosen))}>
            Choose a folder
          </FileButton>
        </div>
      )}
      {files?.length === 0 && (
        <Notice tone="bad">That folder holds no CSV file. Choose another.</Notice>
      )}
    </Card>
  );
}
