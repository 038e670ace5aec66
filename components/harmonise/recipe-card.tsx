'use client';

import { useQuery } from '@tanstack/react-query';
import { Pencil } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import type { Source } from '@/lib/harmonise/recipe';
import { criterionWords } from '@/lib/harmonise/rule-words';
import { formatList } from '@/lib/present/format';
import { api } from '../api/client';
import { useAction } from '../api/use-action';
import { useSession } from '../shell/session';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Select } from '../ui/field';
import { Failure, Notice } from '../ui/notice';
import { HARMONISE_PATH, loadDraft, storeDraft } from './draft';
import { DownloadRecipe, RulesTable } from './recipe-view';

function sourceWords({ dataset, version, entry, criteria }: Source): string {
  const rows = `${dataset}, version ${version}${entry ? `, table ${entry}` : ''}`;
  return [rows, ...criteria.map((criterion) => criterionWords(criterion))].join('. ');
}

/** How a dataset was made. It shows nothing for one that was not harmonised. */
export function RecipeCard({ datasetId }: { datasetId: string }) {
  const { person } = useSession();
  const router = useRouter();
  const { data: recipes = [], error } = useQuery(api.listRecipes.queryOptions({ datasetId }));
  const [place, setPlace] = useState(0);
  const shown = recipes[place];

  const reopen = useAction(async () => {
    const { name, recipe } = shown!;
    const { recipe: unfinished, jobId } = loadDraft(person.id);
    const wouldBeLost = unfinished.sources.length > 0 && !jobId;
    if (wouldBeLost && !confirm('Discard the recipe that you were working on?')) return;
    if (!storeDraft(person.id, { recipe, name, versionOf: name })) {
      throw new Error('This browser will not keep a draft. Allow it to store data for this site.');
    }
    router.push(HARMONISE_PATH);
  });

  if (!shown) return <Failure error={error} />;
  const { recipe, name, version, corrected } = shown;
  return (
    <Card
      title="Recipe"
      hint={`How version ${version} was made${recipe.matches ? `, to match ${recipe.matches.dataset}` : ''}.`}
      action={
        <div className="flex flex-wrap gap-2">
          {recipes.length > 1 && (
            <Select
              aria-label="Version of the recipe"
              className="w-auto"
              value={place}
              onChange={({ target }) => setPlace(Number(target.value))}
            >
              {recipes.map((each, position) => (
                <option key={each.version} value={position}>
                  Version {each.version}
                </option>
              ))}
            </Select>
          )}
          <DownloadRecipe recipe={recipe} name={name} />
          <Button icon={Pencil} onClick={() => reopen.mutate()}>
            Reopen for a new version
          </Button>
        </div>
      }
    >
      <Failure error={reopen.error} />
      {corrected.length > 0 && (
        <Notice tone="caution">
          The dictionary of {formatList(corrected)} has been corrected since. Only the closing of a
          column, or marking it as after the outcome, has been carried over. For the rest, make a
          new version.
        </Notice>
      )}
      <ul className="space-y-1">
        {recipe.sources.map((source) => (
          <li key={source.label}>
            <span className="font-medium">{source.label}:</span> {sourceWords(source)}.
          </li>
        ))}
      </ul>
      {recipe.samePatients !== undefined && (
        <p className="text-muted">
          The same id in two sources is{' '}
          {recipe.samePatients ? 'one patient' : 'two different patients'}.
        </p>
      )}
      <div className="max-h-[32rem] overflow-y-auto">
        <RulesTable recipe={recipe} />
      </div>
    </Card>
  );
}
