'use client';

import { FileUp, FolderUp } from 'lucide-react';
import { useRef, useState } from 'react';
import { FILE_ENDINGS } from '@/lib/dataset/file-names';
import type { Progress } from '@/lib/progress';
import { api, client, refresh } from '../api/client';
import { useAction } from '../api/use-action';
import { ButtonLink } from '../ui/button';
import { Card } from '../ui/card';
import { FileButton } from '../ui/file-button';
import { Failure } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';
import { newUploadId, pathOf, suggestName, tablesAmong, uploadFiles } from './upload-files';

interface ChooseFilesProps {
  takenNames: string[];
  /** The dataset that the files are to be the next version of. */
  versionOf: string | null;
}

/** Uploads what is chosen and starts its check, which then shows among the uploads. */
export function ChooseFiles({ takenNames, versionOf }: ChooseFilesProps) {
  const [progress, setProgress] = useState<Progress>({ fraction: 0, message: 'Uploading' });
  const stop = useRef<AbortController>(null);

  const upload = useAction(async (files: File[]) => {
    if (!files[0])
      throw new Error('That folder holds no table that Wardlab can read. Choose another.');
    const source = pathOf(files[0]).split('/')[0]!;
    const uploadId = newUploadId();
    stop.current = new AbortController();
    try {
      await uploadFiles(uploadId, files, { signal: stop.current.signal, onProgress: setProgress });
      const name = versionOf ?? suggestName(source, takenNames);
      const newVersion = versionOf !== null;
      await client.checkUpload.mutate({ uploadId, source, name, newVersion, openReason: null });
    } catch (error) {
      // If the server cannot be reached, it removes the files itself within a day.
      await client.discardUpload.mutate({ uploadId }).catch(() => {});
      throw error;
    }
    await refresh(api.listUploads);
  });

  return (
    <Card
      title={versionOf === null ? 'Import a dataset' : `Add a version of ${versionOf}`}
      hint="Excel, CSV, SPSS, Stata, SAS transport or Parquet: one file, or a folder or zip of tables. Bring it as it is. Wardlab checks it first, and asks about anything unclear."
    >
      {upload.isPending ? (
        <ProgressBar {...progress} onCancel={() => stop.current?.abort()} />
      ) : (
        <div className="flex flex-wrap gap-2">
          <FileButton
            look="primary"
            icon={FileUp}
            accept={FILE_ENDINGS.join(',')}
            onFiles={(chosen) => chosen.length > 0 && upload.mutate(chosen)}
          >
            Choose a file
          </FileButton>
          <FileButton
            icon={FolderUp}
            folder
            onFiles={(chosen) => upload.mutate(tablesAmong(chosen))}
          >
            Choose a folder
          </FileButton>
          {versionOf === null ? (
            <>
              <ButtonLink look="quiet" href="/admin/datasets/attach">
                Attach a database
              </ButtonLink>
              <ButtonLink look="quiet" href="/admin/datasets/harmonise">
                Harmonise datasets
              </ButtonLink>
            </>
          ) : (
            <ButtonLink look="quiet" href="/admin/datasets">
              Import a new dataset instead
            </ButtonLink>
          )}
        </div>
      )}
      <Failure error={upload.error} />
    </Card>
  );
}
