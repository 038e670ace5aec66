'use client';

import { useQuery } from '@tanstack/react-query';
import { useParams, useSearchParams } from 'next/navigation';
import { useEffect, useState } from 'react';
import { isFlat } from '@/lib/dataset/mapping';
import { api, type Outputs } from '../api/client';
import { Card } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { Notice, Warnings } from '../ui/notice';
import { ConceptsCard } from './concepts-card';
import { GeneralCard } from './general-card';
import { HistoryCard } from './history-card';
import { SaveBar } from './save-bar';
import { TablePanel } from './table-panel';
import { useEditor } from './use-editor';

const CONFIRMATION_MS = 6000;

interface EditorProps {
  datasetId: string;
  saved: Outputs['getMapping'];
  /** Says for a moment what was saved. */
  confirmation: string;
  onSaved(mappingVersion: number): void;
}

function MappingEditor({ datasetId, saved, confirmation, onSaved }: EditorProps) {
  const editor = useEditor(datasetId, saved);
  const { tables, layout } = editor.mapping;
  return (
    <div className="space-y-5">
      <Warnings warnings={editor.notes} />
      <GeneralCard editor={editor} name={saved.name} />
      <Card
        title="Tables"
        hint={
          isFlat(layout)
            ? 'Say which column tells patients apart.'
            : 'Say what each table’s columns stand for. Studies find patients, times and results by these roles.'
        }
      >
        <div className="divide-y divide-line">
          {tables.map((table) => (
            <TablePanel key={table.name} editor={editor} table={table} />
          ))}
        </div>
      </Card>
      <ConceptsCard editor={editor} />
      <HistoryCard editor={editor} history={saved.history} />
      <SaveBar editor={editor} confirmation={confirmation} onSaved={onSaved} />
    </div>
  );
}

export function MappingPage() {
  const { datasetId } = useParams<{ datasetId: string }>();
  const version = Number(useSearchParams().get('version')) || undefined;
  const query = useQuery({ ...api.getMapping.queryOptions({ datasetId, version }), gcTime: 0 });
  const [confirmation, setConfirmation] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setConfirmation(''), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [confirmation]);
  return (
    <Loaded query={query}>
      {(saved) =>
        saved.purged ? (
          <Notice tone="neutral">
            The rows of version {saved.version} were purged, so its mapping cannot be changed.
          </Notice>
        ) : (
          <>
            {version !== undefined && (
              <Notice>This is the mapping of version {version}. Each version has its own.</Notice>
            )}
            <MappingEditor
              key={`${saved.version} ${saved.mappingVersion}`}
              datasetId={datasetId}
              saved={saved}
              confirmation={confirmation}
              onSaved={(number) => setConfirmation(`Saved as mapping ${number}.`)}
            />
          </>
        )
      }
    </Loaded>
  );
}
