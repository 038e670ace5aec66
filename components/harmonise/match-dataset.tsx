import { useQuery } from '@tanstack/react-query';
import { Copy } from 'lucide-react';
import { useState } from 'react';
import { isFlat } from '@/lib/dataset/mapping';
import { addSource, matchTarget } from '@/lib/harmonise/edit';
import { codesOf } from '@/lib/harmonise/preview';
import { MAX_SOURCES, type DatasetVersionName } from '@/lib/harmonise/recipe';
import { columnsOf } from '@/lib/harmonise/source';
import { api, queryClient } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Choice, Field, Select, withFields } from '../ui/field';
import { Failure } from '../ui/notice';
import { profileQuery, sourceQuery, useWorkbench } from './workbench';

async function loadTarget(version: DatasetVersionName) {
  const { mapping } = await queryClient.fetchQuery(sourceQuery(version));
  const open = columnsOf({ joins: [] }, mapping).filter(({ column }) => !column.closed);
  const names = open.map(({ column }) => column.name);
  const profiles = await queryClient.fetchQuery(
    profileQuery(version, mapping.tables[0]!.name, names),
  );
  const columns = open.map(({ column }, place) => ({
    column,
    levels: codesOf(column, profiles.columns[place]),
  }));
  return { mapping, columns };
}

export function MatchDataset() {
  const { recipe, change, offered } = useWorkbench();
  const [isOpen, setOpen] = useState(false);
  const listing = useQuery(api.listRecipeSources.queryOptions());
  const targets = (listing.data ?? []).filter(({ layout }) => isFlat(layout));

  const match = useAction(async (field: (name: string) => string) => {
    const target = targets.find(({ name }) => name === field('target'))!;
    const version = { dataset: target.name, version: target.version };
    const { mapping, columns } = await loadTarget(version);
    change((old) => {
      const matched = matchTarget(old, version, columns, offered);
      const isSource = old.sources.some(({ dataset }) => dataset === target.name);
      const stacks = field('stack') !== '' && !isSource && old.sources.length < MAX_SOURCES;
      return stacks ? addSource(matched, version, mapping) : matched;
    });
    setOpen(false);
  });

  if (targets.length === 0) return null;
  if (!isOpen) {
    return (
      <div className="flex flex-wrap items-center gap-3">
        <Button icon={Copy} onClick={() => setOpen(true)}>
          Make it match another dataset
        </Button>
        {recipe.matches && (
          <span className="text-muted">
            The variables were started from {recipe.matches.dataset}.
          </span>
        )}
      </div>
    );
  }
  return (
    <form
      className="max-w-xl space-y-3 rounded-lg bg-canvas p-4"
      onSubmit={withFields((field) => match.mutate(field))}
    >
      <Field
        label="Dataset to match"
        hint={`Its open columns, with their types and levels, become the variables${recipe.variables.length > 0 ? ', in place of those below' : ''}.`}
      >
        {(control) => (
          <Select {...control} name="target" required>
            <option value="">Choose a dataset…</option>
            {targets.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        )}
      </Field>
      <Choice
        name="stack"
        label="Include its patients too"
        hint="It becomes a source, so that the two can be compared in one study."
      />
      <Failure error={match.error} />
      <div className="flex gap-2">
        <Button type="submit" look="primary" busy={match.isPending}>
          Match
        </Button>
        <Button onClick={() => setOpen(false)}>Cancel</Button>
      </div>
    </form>
  );
}
