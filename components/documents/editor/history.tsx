'use client';

import { useQuery } from '@tanstack/react-query';
import { History as HistoryIcon } from 'lucide-react';
import { useState } from 'react';
import type { DocumentKind } from '@/lib/documents/model';
import { formatList } from '@/lib/present/format';
import { api, client, type Outputs } from '../../api/client';
import { useAction } from '../../api/use-action';
import { refreshWhatFollows } from '../../study/editors';
import { useStudy } from '../../study/study-context';
import { Button, SmallButton } from '../../ui/button';
import { Card } from '../../ui/card';
import { Dialog } from '../../ui/dialog';
import { Loaded } from '../../ui/loaded';
import { Badge, Failure } from '../../ui/notice';
import { When } from '../../ui/when';
import { Differences } from '../wording';

type Version = Outputs['listDocumentVersions'][number];

const ORIGINS: Record<string, string> = {
  edited: 'Edited by',
  template: 'Drafted by',
  model: 'Written by the model for',
  merged: 'Combined by',
  refreshed: 'Refreshed by',
  restored: 'Restored by',
};

interface CompareProps {
  document: DocumentKind;
  earlier: Version;
  current: Version;
  onClose(): void;
}

function Compare({ document, earlier, current, onClose }: CompareProps) {
  const { studyId, readOnly } = useStudy();
  const versions = { studyId, document, fromVersion: earlier.number, toVersion: current.number };
  // The current version goes on changing while its author types.
  const differences = useQuery({
    ...api.compareDocumentVersions.queryOptions(versions),
    gcTime: 0,
  });
  const restore = useAction(async (partId: string | null) => {
    await client.restoreDocumentVersion.mutate({ ...versions, partId }).finally(refreshWhatFollows);
    if (partId === null) onClose();
  });
  return (
    <Dialog title="What has changed since" wide onClose={onClose}>
      <p className="-mt-3 text-muted">
        {ORIGINS[earlier.origin]} {earlier.authorName}, <When at={earlier.updatedAt} />
      </p>
      <Loaded query={differences}>
        {(sections) => (
          <>
            {sections.length === 0 && <p className="text-muted">It reads the same now.</p>}
            <Differences
              sections={sections}
              tools={({ id, heading }) =>
                !readOnly && (
                  <SmallButton
                    icon={HistoryIcon}
                    about={heading}
                    onClick={() => restore.mutate(id)}
                  >
                    Restore
                  </SmallButton>
                )
              }
            />
            <Failure error={restore.error} />
            {!readOnly && sections.length > 0 && (
              <div className="flex flex-wrap items-center gap-3 border-t border-line pt-4">
                <Button
                  icon={HistoryIcon}
                  busy={restore.isPending}
                  onClick={() => restore.mutate(null)}
                >
                  Restore all of it
                </Button>
                <p className="text-[13px] text-muted">
                  Restoring makes a new version, so nothing is lost.
                </p>
              </div>
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

export function HistoryCard({ document }: { document: DocumentKind }) {
  const { studyId } = useStudy();
  const history = useQuery(api.listDocumentVersions.queryOptions({ studyId, document }));
  const [compared, setCompared] = useState<Version | null>(null);
  const [current, ...earlier] = history.data ?? [];
  if (history.error) return <Failure error={history.error} />;
  if (!current || earlier.length === 0) return null;
  return (
    <Card title="History">
      <ol className="max-h-64 divide-y divide-line overflow-y-auto text-[13px]">
        {[current, ...earlier].map((version) => (
          <li
            key={version.number}
            className="flex items-center justify-between gap-2 py-2 first:pt-0 last:pb-0"
          >
            <div className="min-w-0">
              <p className="line-clamp-2 font-medium">
                {formatList(version.headings) || 'The first draft'}
              </p>
              <p className="text-xs text-muted">
                {ORIGINS[version.origin]} {version.authorName}, <When at={version.updatedAt} />
              </p>
            </div>
            {version === current ? (
              <Badge tone="info">Current</Badge>
            ) : (
              <SmallButton onClick={() => setCompared(version)}>Compare</SmallButton>
            )}
          </li>
        ))}
      </ol>
      {compared && (
        <Compare {...{ document, current }} earlier={compared} onClose={() => setCompared(null)} />
      )}
    </Card>
  );
}
