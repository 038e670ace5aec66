import { History } from 'lucide-react';
import { client, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Badge, Failure } from '../ui/notice';
import { When } from '../ui/when';
import { SentenceList } from './impact-summary';
import type { Editor } from './use-editor';

interface HistoryProps {
  editor: Editor;
  history: Outputs['getMapping']['history'];
}

export function HistoryCard({ editor, history }: HistoryProps) {
  const restore = useAction(async (mappingVersion: number) => {
    const mapping = await client.getEarlierMapping.query({ ...editor.target, mappingVersion });
    editor.replace(mapping, `Restored mapping ${mappingVersion}`);
  });
  return (
    <Card title="History" hint="Restoring puts a mapping in the editor, to review and save.">
      <Failure error={restore.error} />
      <ol className="divide-y divide-line">
        {history.map(({ number, authorName, note, createdAt, changes }) => (
          <li key={number} className="flex items-start justify-between gap-4 py-2.5">
            <div className="min-w-0 space-y-1">
              <p>
                <span className="font-medium">Mapping {number}</span>
                {note && ` · ${note}`}
              </p>
              <p className="text-[13px] text-muted">
                {authorName}, <When at={createdAt} />
              </p>
              {changes.length > 0 && (
                <details className="text-[13px]">
                  <summary className="marker:text-muted">
                    {changes.length === 1 ? '1 change' : `${changes.length} changes`}
                  </summary>
                  <SentenceList sentences={changes} />
                </details>
              )}
            </div>
            {number === editor.mappingVersion ? (
              <Badge tone="good">In force</Badge>
            ) : (
              <Button
                look="quiet"
                icon={History}
                aria-label={`Restore mapping ${number}`}
                busy={restore.isPending && restore.variables === number}
                onClick={() => restore.mutate(number)}
              >
                Restore
              </Button>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}
