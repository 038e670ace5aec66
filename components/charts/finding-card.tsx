'use client';

import { Download } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { drawing, type Drawing } from '@/lib/documents/figures/svg';
import type { Finding } from '@/lib/present/prediction/finding';
import { DocumentTable } from '../documents/document-table';
import { Inlines } from '../documents/inlines';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { saveFile } from '../ui/download';

/** The chart as it stands on the page, with the stamp that synthetic data must carry. */
function copyOf(frame: HTMLElement | null, synthetic: boolean): Drawing | undefined {
  const svg = frame?.querySelector('svg');
  if (!svg) return undefined;
  const parts = [...svg.children].map((part) => new XMLSerializer().serializeToString(part));
  return drawing(svg.clientWidth, svg.clientHeight, parts, synthetic);
}

export function FoldedTable({ table }: Pick<Finding, 'table'>) {
  if (!table) return null;
  return (
    <details className="text-[13px]">
      <summary className="min-h-6 text-muted">Show as a table</summary>
      <DocumentTable table={table} />
    </details>
  );
}

interface FindingCardProps {
  finding: Finding | null;
  /** How to read the picture. */
  hint?: string;
  /** Drawn on the page, or else `figure`, as the report draws it. */
  chart?: ReactNode;
  figure?: (Drawing & { alt: string }) | null;
  /** Controls, which stand over the sentence. */
  children?: ReactNode;
  /** What can be done about it. */
  after?: ReactNode;
}

/** A sentence, a picture to download, and the table behind it. With no picture, the table is open. */
export function FindingCard({ finding, hint, chart, figure, children, after }: FindingCardProps) {
  const { synthetic } = useStudy().study.dataset;
  const frame = useRef<HTMLDivElement>(null);
  if (!finding) return null;
  const { title, sentence, table } = finding;
  const hasPicture = Boolean(chart || figure);

  function save() {
    const { svg } = figure ?? copyOf(frame.current, synthetic) ?? {};
    const name = title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-');
    if (svg) saveFile(new Blob([svg], { type: 'image/svg+xml' }), `${name ?? 'figure'}.svg`);
  }

  const download = hasPicture && (
    <Button look="quiet" icon={Download} aria-label={`Download ${title} as SVG`} onClick={save}>
      SVG
    </Button>
  );
  return (
    <Card title={title} action={download}>
      {children}
      {sentence.length > 0 && (
        <p aria-live={children ? 'polite' : undefined} className="max-w-4xl">
          <Inlines content={sentence} />
        </p>
      )}
      {hasPicture && (
        <figure className="space-y-2">
          <div ref={frame} className="text-xs">
            {figure ? (
              // oxlint-disable-next-line nextjs/no-img-element -- as an image, an SVG can run nothing
              <img
                src={`data:image/svg+xml,${encodeURIComponent(figure.svg)}`}
                alt={figure.alt}
                width={figure.width * 1.15}
                height={figure.height * 1.15}
                className="mx-auto h-auto max-w-full"
              />
            ) : (
              chart
            )}
          </div>
          {hint && <figcaption className="text-[13px] text-muted">{hint}</figcaption>}
        </figure>
      )}
      {hasPicture ? <FoldedTable table={table} /> : table && <DocumentTable table={table} />}
      {after}
    </Card>
  );
}
