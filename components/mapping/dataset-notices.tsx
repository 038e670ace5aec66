'use client';

import { formatDate } from '@/lib/present/format';
import { CopyButton } from '../study/copy-button';
import { useStudy } from '../study/study-context';
import { Notice } from '../ui/notice';

/** What has happened to a study's dataset since the study began. */
export function DatasetNotices() {
  const { dataset, purgedAt, otherVersion, protocolOutdated } = useStudy().study;
  const version = `version ${dataset.version} of ${dataset.name}`;
  return (
    <>
      {(purgedAt !== null || otherVersion !== null) && (
        <Notice tone={purgedAt ? 'caution' : 'neutral'}>
          <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-2">
            <p className="flex-1 basis-80">
              {purgedAt
                ? `An admin deleted the rows of ${version} on ${formatDate(purgedAt)}. This study keeps its released results, but cannot be counted or run again.`
                : `This study stays on ${version}, so its numbers do not move. There is now a version ${otherVersion}, which a copy can use.`}
            </p>
            {otherVersion !== null && (
              <CopyButton onCurrentVersion>Copy to version {otherVersion}</CopyButton>
            )}
          </div>
        </Notice>
      )}
      {protocolOutdated && !purgedAt && (
        <Notice tone="caution">
          The dataset’s mapping has changed since you submitted the protocol, in a part that it
          reads. Withdraw it in the IRB step, check the figures, and send it again.
        </Notice>
      )}
    </>
  );
}
