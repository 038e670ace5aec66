import { useQuery } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import Link from 'next/link';
import { addSource, removeSource } from '@/lib/harmonise/edit';
import { MAX_SOURCES, type Recipe } from '@/lib/harmonise/recipe';
import { mayShareIds } from '@/lib/harmonise/source';
import { sourceCautions } from '@/lib/harmonise/unmapped';
import { api, queryClient, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { IconButton } from '../ui/button';
import { Card, Empty } from '../ui/card';
import { DatasetBadges } from '../ui/dataset-badges';
import { Choice, Field, Select } from '../ui/field';
import { Loaded, Loading } from '../ui/loaded';
import { Failure, Warnings } from '../ui/notice';
import { SourceFields } from './source-fields';
import { sourceQuery, type ChangeRecipe, type SourceDataset } from './workbench';

interface SourcesProps {
  recipe: Recipe;
  change: ChangeRecipe;
  sources: { data: SourceDataset | undefined; error: unknown }[];
}

/** No answer is assumed, since a wrong one miscounts patients and lets one into both sides of a split. */
function SamePatients({ recipe, change }: Omit<SourcesProps, 'sources'>) {
  const answer = (samePatients: boolean) => ({
    type: 'radio',
    name: 'samePatients',
    checked: recipe.samePatients === samePatients,
    onChange: () => change((old) => ({ ...old, samePatients })),
  });
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-1.5 font-medium">
        Is the same id in two sources the same patient?
      </legend>
      <Choice
        {...answer(false)}
        label="No, each source has its own patients"
        hint="As with separate sites or surveys. Two people with the id 17 stay two patients."
      />
      <Choice
        {...answer(true)}
        label="Yes, they share one set of ids"
        hint="As with follow-up waves. A patient counts once, and is never in both a training and a test set."
      />
    </fieldset>
  );
}

function Sources({
  recipe,
  change,
  sources,
  listed,
}: SourcesProps & { listed: Outputs['listRecipeSources'] }) {
  const add = useAction(async (dataset: string) => {
    const version = { dataset, version: listed.find(({ name }) => name === dataset)!.version };
    const { mapping } = await queryClient.fetchQuery(sourceQuery(version));
    change((old) => addSource(old, version, mapping));
  });
  const mappings = sources.flatMap(({ data }) => data?.mapping ?? []);
  const areLoaded = mappings.length === sources.length;

  if (listed.length === 0 && sources.length === 0) {
    return (
      <Empty title="There is nothing to harmonise yet">
        <Link href="/admin/datasets" className="link">
          Import each wave or site first.
        </Link>
      </Empty>
    );
  }
  return (
    <>
      <ul className="space-y-3 empty:hidden">
        {recipe.sources.map(({ label, dataset }, place) => {
          const { data, error } = sources[place]!;
          const versions = listed.find(({ name }) => name === dataset)?.versions ?? [];
          return (
            <li
              key={`${place} ${dataset}`}
              aria-label={dataset}
              className="space-y-3 rounded-lg border border-line p-4"
            >
              <div className="flex items-start justify-between gap-3 font-semibold">
                {data ? <DatasetBadges dataset={data} /> : dataset}
                <IconButton
                  icon={Trash2}
                  label={`Remove ${label}`}
                  onClick={() => change((old) => removeSource(old, place))}
                />
              </div>
              <Failure error={error} />
              {!data && !error && <Loading />}
              <SourceFields
                {...{ recipe, change, place, listed, versions }}
                mapping={data?.mapping}
              />
            </li>
          );
        })}
      </ul>
      <div className="max-w-sm">
        <Field label="Add a source">
          {(control) => (
            <Select
              {...control}
              value=""
              disabled={add.isPending || sources.length >= MAX_SOURCES}
              onChange={({ target }) => add.mutate(target.value)}
            >
              <option value="">Choose a dataset…</option>
              {listed.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </Select>
          )}
        </Field>
      </div>
      <Failure error={add.error} />
      {areLoaded && mayShareIds(recipe, mappings) && (
        <SamePatients recipe={recipe} change={change} />
      )}
      {areLoaded && <Warnings warnings={sourceCautions(recipe, mappings)} />}
    </>
  );
}

export function SourcesCard(props: SourcesProps) {
  const listing = useQuery(api.listRecipeSources.queryOptions());
  return (
    <Card
      title="Sources"
      hint="One for each wave or site. Their rows are stacked, and a column called “source” holds each one’s label."
    >
      <Loaded query={listing}>{(listed) => <Sources {...props} listed={listed} />}</Loaded>
    </Card>
  );
}
