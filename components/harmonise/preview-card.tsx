import { useQuery } from '@tanstack/react-query';
import { ListChecks } from 'lucide-react';
import { useState } from 'react';
import { describeProblem } from '@/lib/harmonise/check';
import { readPreview, type SourcePreview } from '@/lib/harmonise/preview';
import { findUnmapped, unusedColumns, type Finding } from '@/lib/harmonise/unmapped';
import { formatCount } from '@/lib/present/format';
import { api, client } from '../api/client';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Loading } from '../ui/loaded';
import { Failure, Notice } from '../ui/notice';
import { Table } from '../ui/table';
import { BeforeAndAfter } from './before-and-after';
import { useWorkbench } from './workbench';

const PROBLEMS_LISTED = 5;

/** Counts are kept under the recipe that they answer, so they never stand beside a newer one. */
export function usePreview() {
  const { recipe, mappings, check } = useWorkbench();
  const question = JSON.stringify(recipe);
  const [asked, setAsked] = useState<string>();
  const isAsked = asked === question;
  const query = useQuery({
    queryKey: [...api.previewRecipe.pathKey(), question],
    async queryFn({ signal }) {
      const { coded, results } = await client.previewRecipe.query({ recipe }, { signal });
      const request = { recipe, mappings, check, coded };
      return results.map((parts, source) => readPreview(request, source, parts));
    },
    enabled: isAsked,
    gcTime: 0,
  });
  return {
    data: query.data,
    error: query.error,
    isFetching: query.isFetching,
    ask: () => (isAsked ? void query.refetch() : setAsked(question)),
  };
}

function Findings({ findings, tone }: { findings: Finding[]; tone: Finding['tone'] }) {
  const listed = findings.filter((finding) => finding.tone === tone);
  if (listed.length === 0) return null;
  return (
    <Notice tone={tone === 'caution' ? 'caution' : 'neutral'}>
      <ul className="space-y-1">
        {listed.map(({ variable, text }, place) => (
          <li key={place}>
            <strong className="font-semibold">{variable}.</strong> {text}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

function Unmapped({ previews }: { previews: SourcePreview[] }) {
  const { recipe, mappings, check } = useWorkbench();
  const findings = findUnmapped(recipe, check, previews);
  const unused = unusedColumns(recipe, mappings, check);
  return (
    <div role="group" aria-label="Left unmapped" className="space-y-2">
      <h3 className="font-semibold">Left unmapped</h3>
      <Findings findings={findings} tone="caution" />
      <Findings findings={findings} tone="note" />
      {findings.length === 0 && <p className="text-muted">The counts show no value left behind.</p>}
      {unused.map((columns, source) => {
        const { label } = recipe.sources[source]!;
        if (columns.length === 0) return null;
        return (
          <details key={source}>
            <summary>
              {columns.length} {columns.length === 1 ? 'column' : 'columns'} of {label} not used
            </summary>
            <p className="mt-1 text-[13px] text-muted">
              {columns.map(({ column }) => column.name).join(', ')}
            </p>
          </details>
        );
      })}
    </div>
  );
}

function Counts({ previews }: { previews: SourcePreview[] }) {
  const { recipe } = useWorkbench();
  const figures = ['Rows before', 'Rows after', 'Patients after'];
  return (
    <>
      <div className="max-w-xl">
        <Table
          label="Rows and patients"
          columns={['Source', ...figures.map((heading) => ({ heading, align: 'right' as const }))]}
          rows={previews.map(({ cohort, precision }, source) => [
            recipe.sources[source]!.label,
            ...[cohort.attrition[0]!.entries, cohort.entries, cohort.patients].map((count) =>
              formatCount(count, precision),
            ),
          ])}
        />
      </div>
      {previews.some(({ precision }) => precision === 'approximate') && (
        <p className="text-[13px] text-muted">
          Figures marked ≈ come from a protected source: they carry noise and are rounded, and rare
          values are pooled. A change that touches only a few patients does not show.
        </p>
      )}
      <Unmapped previews={previews} />
      <BeforeAndAfter previews={previews} />
    </>
  );
}

export function PreviewCard({ preview }: { preview: ReturnType<typeof usePreview> }) {
  const { recipe, check } = useWorkbench();
  const { problems } = check;
  return (
    <Card
      title="Before and after"
      hint="What the recipe would do to each source. Nothing is made yet."
    >
      {problems.length > 0 && (
        <Notice tone="caution">
          {problems.slice(0, PROBLEMS_LISTED).map((problem, place) => (
            <p key={place}>{describeProblem(recipe, problem)}</p>
          ))}
          {problems.length > PROBLEMS_LISTED && (
            <p>And {problems.length - PROBLEMS_LISTED} more.</p>
          )}
        </Notice>
      )}
      <Failure error={preview.error} />
      {preview.data && <Counts previews={preview.data} />}
      {!preview.data && preview.isFetching && <Loading>Counting each source…</Loading>}
      {!preview.data && !preview.isFetching && (
        <Button
          look="primary"
          icon={ListChecks}
          disabled={problems.length > 0}
          onClick={preview.ask}
        >
          Show the counts
        </Button>
      )}
    </Card>
  );
}
