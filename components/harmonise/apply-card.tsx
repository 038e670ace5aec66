import { datasetNameSchema } from '@/lib/dataset/name';
import { inheritedBy } from '@/lib/harmonise/protection';
import { parseOrRefuse } from '@/lib/schema-faults';
import { client } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Choice, TextField, withFields } from '../ui/field';
import { Failure } from '../ui/notice';
import type { Draft } from './draft';
import { DownloadRecipe } from './recipe-view';
import { useWorkbench, type SourceDataset } from './workbench';

function protectionWords(datasets: SourceDataset[]): string {
  const { openReason, minimumCell, synthetic } = inheritedBy(datasets);
  const policy =
    openReason === null
      ? `A source is protected, so the result is too, hiding counts under ${minimumCell}.`
      : 'Every source is open, so the result is too.';
  return `${policy}${synthetic ? ' It is marked as synthetic.' : ''}`;
}

interface ApplyCardProps {
  draft: Draft;
  onChange(changes: Partial<Draft>): void;
  previewed: boolean;
}

export function ApplyCard({ draft, onChange, previewed }: ApplyCardProps) {
  const { recipe, datasets } = useWorkbench();
  const { versionOf } = draft;
  const newVersion = versionOf !== undefined && draft.name === versionOf;
  const apply = useAction(async () => {
    const name = parseOrRefuse(datasetNameSchema, draft.name.trim(), 'the name');
    onChange({ jobId: (await client.startHarmonising.mutate({ recipe, name, newVersion })).id });
  });
  const policy = newVersion
    ? 'It keeps its policy and grants, and earlier studies keep their version.'
    : protectionWords(datasets);

  return (
    <Card
      title="Make the dataset"
      hint={`${policy} Patients who opt out of a source, now or later, are left out.`}
    >
      <form className="space-y-4" onSubmit={withFields(() => apply.mutate())}>
        {versionOf && (
          <Choice
            label={`Make it the next version of ${versionOf}`}
            checked={newVersion}
            onChange={({ target }) => onChange({ name: target.checked ? versionOf : '' })}
          />
        )}
        {!newVersion && (
          <div className="max-w-sm">
            <TextField
              label="Name"
              value={draft.name}
              maxLength={60}
              required
              onChange={({ target }) => onChange({ name: target.value })}
            />
          </div>
        )}
        <Failure error={apply.error} />
        <div className="flex flex-wrap items-center gap-2">
          <Button type="submit" look="primary" disabled={!previewed} busy={apply.isPending}>
            Apply the recipe
          </Button>
          <DownloadRecipe recipe={recipe} name={draft.name} />
          {!previewed && <span className="text-[13px] text-muted">Look at the counts first.</span>}
        </div>
      </form>
    </Card>
  );
}
