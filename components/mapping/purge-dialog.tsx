import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { purgePhrase } from '@/lib/mapping/purge';
import { formatList } from '@/lib/present/format';
import { client, queryClient, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField, withFields } from '../ui/field';
import { Failure, Notice } from '../ui/notice';
import { SentenceList } from './impact-summary';

type Listing = Outputs['listVersions'];

interface PurgeProps extends Listing {
  datasetId: string;
  version: Listing['versions'][number];
  onClose(): void;
}

function consequencesOf({ version, versions, derived }: PurgeProps): string[] {
  const { origin, studies, isCurrent } = version;
  const successor = versions.find((other) => other !== version && !other.purgedAt);
  const sentences = [
    origin === 'attached'
      ? 'Wardlab forgets the connection and its password. The attached database is not touched.'
      : 'Its rows are deleted from Wardlab’s database. Backups and the original files are not.',
  ];
  if (studies.length > 0) {
    const subject = studies.length === 1 ? 'Its study keeps' : `Its ${studies.length} studies keep`;
    sentences.push(`${subject} the results already released, and can never run again.`);
  }
  if (isCurrent) {
    sentences.push(
      successor
        ? `New studies will start on version ${successor.number}.`
        : 'No study can be started until you add a version.',
    );
  }
  if (derived.length > 0) {
    sentences.push(`Rows that were harmonised into ${formatList(derived)} stay there.`);
  }
  return sentences;
}

export function PurgeDialog(props: PurgeProps) {
  const { datasetId, name, version, onClose } = props;
  const [confirmation, setConfirmation] = useState('');
  const phrase = purgePhrase(name, version.number);
  const purge = useAction(async () => {
    await client.purgeVersion.mutate({ datasetId, version: version.number, confirmation });
    await queryClient.invalidateQueries();
    onClose();
  });
  return (
    <Dialog title={`Purge version ${version.number}`} onClose={onClose}>
      <form className="space-y-4" onSubmit={withFields(() => purge.mutate())}>
        <Notice tone="caution">
          <p className="font-semibold">This cannot be undone.</p>
          <SentenceList sentences={consequencesOf(props)} />
        </Notice>
        <TextField
          label={`Type “${phrase}” to confirm`}
          value={confirmation}
          autoComplete="off"
          onChange={({ target }) => setConfirmation(target.value)}
        />
        <Failure error={purge.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            look="primary"
            icon={Trash2}
            busy={purge.isPending}
            disabled={confirmation.trim() !== phrase}
          >
            Purge for good
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
