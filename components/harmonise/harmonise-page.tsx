'use client';

import { useQueries } from '@tanstack/react-query';
import { FileUp, RotateCcw } from 'lucide-react';
import Link from 'next/link';
import { useMemo, useState, type ReactNode } from 'react';
import { checkRecipe } from '@/lib/harmonise/check';
import { matchColumns } from '@/lib/harmonise/match';
import type { Recipe } from '@/lib/harmonise/recipe';
import { MAX_RECIPE_FILE_LENGTH, readRecipeFile } from '@/lib/harmonise/recipe-file';
import { columnsOf } from '@/lib/harmonise/source';
import { useAction } from '../api/use-action';
import { useSession } from '../shell/session';
import { Button } from '../ui/button';
import { FileButton } from '../ui/file-button';
import { Failure, Notice } from '../ui/notice';
import { Page } from '../ui/page-frame';
import { ApplyCard } from './apply-card';
import { ColumnsCard } from './columns-card';
import { EMPTY_DRAFT, useDraft, type Draft } from './draft';
import { JobCard } from './job-card';
import { PreviewCard, usePreview } from './preview-card';
import { RecipeAssistant } from './recipe-assistant';
import { SourcesCard } from './sources-card';
import { VariablesCard } from './variables-card';
import { sourceQuery, WorkbenchContext, type ChangeRecipe, type SourceDataset } from './workbench';

interface WorkbenchProps {
  recipe: Recipe;
  change: ChangeRecipe;
  datasets: SourceDataset[];
  children: ReactNode;
}

function WithWorkbench({ recipe, change, datasets, children }: WorkbenchProps) {
  const derived = useMemo(() => {
    const mappings = datasets.map(({ mapping }) => mapping);
    const offered = recipe.sources.map((source, place) => columnsOf(source, mappings[place]!));
    return {
      mappings,
      offered,
      matches: matchColumns(offered),
      check: checkRecipe(recipe, mappings),
    };
  }, [recipe, datasets]);
  return (
    <WorkbenchContext value={{ recipe, change, datasets, ...derived }}>{children}</WorkbenchContext>
  );
}

function Steps({ draft, onChange }: { draft: Draft; onChange(changes: Partial<Draft>): void }) {
  const preview = usePreview();
  return (
    <>
      <RecipeAssistant />
      <ColumnsCard />
      <VariablesCard />
      <PreviewCard preview={preview} />
      <ApplyCard draft={draft} onChange={onChange} previewed={preview.data !== undefined} />
    </>
  );
}

export function HarmonisePage() {
  const [draft, setDraft] = useDraft(useSession().person.id);
  const { recipe, versionOf, jobId } = draft;
  const [madeJobId, setMadeJobId] = useState<string>();
  const change: ChangeRecipe = (edit) => setDraft((old) => ({ ...old, recipe: edit(old.recipe) }));
  const sources = useQueries({ queries: recipe.sources.map(sourceQuery) });
  const datasets = sources.flatMap(({ data }) => data ?? []);
  const isStarted = recipe.sources.length > 0;

  function replace(next: Draft) {
    if (!isStarted || confirm('Discard the recipe that you are working on?')) setDraft(next);
  }
  const open = useAction(async (file: File) => {
    const text = await file.slice(0, MAX_RECIPE_FILE_LENGTH + 1).text();
    replace({ ...EMPTY_DRAFT, recipe: readRecipeFile(text) });
  });
  const shownJobId = jobId ?? (isStarted ? undefined : madeJobId);

  return (
    <Page
      title="Harmonise"
      lead={
        <>
          Stack waves or sites, join their tables by patient and make their columns agree. The
          result joins your{' '}
          <Link href="/admin/datasets" className="link">
            datasets
          </Link>
          , with its recipe. Your draft is kept in this browser.
        </>
      }
      action={
        !shownJobId && (
          <div className="flex gap-2">
            <FileButton
              icon={FileUp}
              accept=".yaml,.yml,.json"
              onFiles={([file]) => file && open.mutate(file)}
            >
              Open a recipe
            </FileButton>
            {isStarted && (
              <Button icon={RotateCcw} onClick={() => replace(EMPTY_DRAFT)}>
                Start again
              </Button>
            )}
          </div>
        )
      }
    >
      <Failure error={open.error} />
      {shownJobId ? (
        <JobCard
          jobId={shownJobId}
          onDone={() => {
            setMadeJobId(shownJobId);
            setDraft(EMPTY_DRAFT);
          }}
          onLeave={() => {
            setMadeJobId(undefined);
            setDraft((old) => ({ ...old, jobId: undefined }));
          }}
        />
      ) : (
        <>
          {versionOf && (
            <Notice>This is the recipe of {versionOf}. Applying it makes a new version.</Notice>
          )}
          <SourcesCard recipe={recipe} change={change} sources={sources} />
          {isStarted && datasets.length === sources.length && (
            <WithWorkbench recipe={recipe} change={change} datasets={datasets}>
              <Steps
                draft={draft}
                onChange={(changes) => setDraft((old) => ({ ...old, ...changes }))}
              />
            </WithWorkbench>
          )}
        </>
      )}
    </Page>
  );
}
