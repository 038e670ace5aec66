import { useQuery } from '@tanstack/react-query';
import { api, client, refresh } from '../api/client';
import { useAction } from '../api/use-action';
import { Card } from '../ui/card';
import { Choice } from '../ui/field';
import { Loaded } from '../ui/loaded';
import { Failure, Notice } from '../ui/notice';
import type { ListedModel } from './model-form';

export function Restrictions({ models }: { models: ListedModel[] }) {
  const datasets = useQuery(api.listRestrictions.queryOptions());
  const restrict = useAction(async (change: { datasetId: string; onPremisesOnly: boolean }) => {
    await client.restrictDataset.mutate(change);
    await refresh(api.listRestrictions);
  });
  const pending = restrict.isPending ? restrict.variables : undefined;
  const local = models.find(({ onPremises }) => onPremises);
  return (
    <Card
      title="Datasets kept on the premises"
      hint="No model off the premises is ever sent a patient’s row. For a ticked dataset, its column names, released figures and studies’ text also go to no model off the premises."
    >
      <Loaded query={datasets}>
        {(loaded) => (
          <>
            {loaded.length === 0 && <p className="text-muted">There are no datasets yet.</p>}
            <div className="grid gap-x-5 gap-y-2 empty:hidden sm:grid-cols-2 lg:grid-cols-3">
              {loaded.map(({ id, name, onPremisesOnly, inheritedFrom }) => (
                <Choice
                  key={id}
                  label={name}
                  hint={inheritedFrom && `Because it holds rows of ${inheritedFrom}`}
                  disabled={inheritedFrom !== null}
                  checked={
                    inheritedFrom !== null ||
                    (pending?.datasetId === id ? pending.onPremisesOnly : onPremisesOnly)
                  }
                  onChange={({ target }) =>
                    restrict.mutate({ datasetId: id, onPremisesOnly: target.checked })
                  }
                />
              ))}
            </div>
            {loaded.some(({ onPremisesOnly }) => onPremisesOnly) && (
              <Notice tone={local ? 'neutral' : 'caution'}>
                {local
                  ? `Studies of these datasets use ${local.label}.`
                  : 'No model is on the premises, so studies of these datasets have none. Their forms still work.'}
              </Notice>
            )}
          </>
        )}
      </Loaded>
      <Failure error={restrict.error} />
    </Card>
  );
}
