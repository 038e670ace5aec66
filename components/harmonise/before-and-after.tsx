import clsx from 'clsx';
import { ArrowRight } from 'lucide-react';
import type { Column } from '@/lib/dataset/mapping';
import type { SourcePreview } from '@/lib/harmonise/preview';
import { ruleFor } from '@/lib/harmonise/recipe';
import { resultsOf, summaryLines } from '@/lib/harmonise/summary-lines';
import { valueLabelsOf } from '@/lib/harmonise/target';
import type { Precision, VariableSummary } from '@/lib/study/results';
import { Badge } from '../ui/notice';
import { useWorkbench } from './workbench';

interface FiguresProps {
  heading: string;
  summary: VariableSummary;
  precision: Precision;
  column: Partial<Column>;
  order?: string[];
}

function Figures({ heading, summary, precision, column, order }: FiguresProps) {
  return (
    <div role="group" aria-label={heading} className="min-w-0 text-[13px]">
      <p className="border-b border-line pb-0.5 font-medium">{heading}</p>
      {'withheld' in summary ? (
        <p className="text-muted">
          Not shown: too few patients have a value, or differ from the rest.
        </p>
      ) : (
        // Focusable, so that a long list can be scrolled by keyboard.
        <dl
          tabIndex={'levels' in summary && Object.keys(summary.levels).length > 10 ? 0 : undefined}
          className="max-h-64 overflow-y-auto"
        >
          {summaryLines(summary, precision, column, order).map(({ label, figure }, place) => (
            <div key={place} className="flex justify-between gap-2">
              <dt className="min-w-0 wrap-anywhere text-muted">{label}</dt>
              <dd className="shrink-0 tabular-nums">{figure}</dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}

function InSource({
  place,
  label,
  preview,
}: {
  place: number;
  label: string;
  preview: SourcePreview;
}) {
  const { recipe, check } = useWorkbench();
  const checked = check.variables[place]!;
  const { precision } = preview;
  const comparison = preview.variables[place];
  if (!comparison) return <Badge tone="caution">Missing for everyone</Badge>;
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_auto_minmax(0,1fr)] items-start gap-x-3">
      <div className="space-y-2">
        {comparison.before.map(({ column, summary }, position) => (
          <Figures
            key={position}
            heading={`Before: ${column.name}`}
            {...{ summary, precision, column }}
          />
        ))}
      </div>
      <ArrowRight aria-hidden className="mt-0.5 size-4 text-muted" />
      <Figures
        heading="After"
        order={resultsOf(ruleFor(checked.variable, label))}
        summary={comparison.after}
        precision={precision}
        column={{ type: checked.variable.type, valueLabels: valueLabelsOf(recipe, checked) }}
      />
    </div>
  );
}

export function BeforeAndAfter({ previews }: { previews: SourcePreview[] }) {
  const { recipe, check } = useWorkbench();
  return (
    <ul className="divide-y divide-line border-t border-line">
      {check.variables.map(({ variable, closed }, place) => (
        <li key={place} aria-label={variable.name} className="space-y-1.5 py-3 last:pb-0">
          <h3 className="font-semibold">
            {variable.name}{' '}
            <span className="ml-1 font-normal text-muted">{variable.description}</span>
          </h3>
          {closed ? (
            <p className="text-[13px] text-muted">
              It reads an identifier or free text, so it is closed and has no counts.
            </p>
          ) : (
            <div
              className={clsx(
                'grid gap-x-10 gap-y-3',
                previews.length > 1 ? 'lg:grid-cols-2' : 'max-w-xl',
              )}
            >
              {previews.map((preview, source) => (
                <div
                  key={source}
                  role="group"
                  aria-label={recipe.sources[source]!.label}
                  className="min-w-0 space-y-1"
                >
                  <p className="eyebrow">{recipe.sources[source]!.label}</p>
                  <InSource place={place} label={recipe.sources[source]!.label} preview={preview} />
                </div>
              ))}
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}
