'use client';

import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '../ui/card';
import { Button } from '../ui/button';
import { saveFile } from '../ui/download';
import { Table } from '../ui/table';

interface ChartCardProps {
  title: string;
  hint: string;
  fileName: string;
  /** The figure as the report draws it. */
  svg(): string;
  columns: string[];
  rows: string[][];
  children: ReactNode;
}

/** A chart with its table and its download. */
export function ChartCard({ title, hint, fileName, svg, columns, rows, children }: ChartCardProps) {
  if (rows.length === 0) {
    return (
      <Card title={title}>
        <p className="text-muted">
          The test set holds too few patients to draw this without revealing some.
        </p>
      </Card>
    );
  }
  const save = () => saveFile(new Blob([svg()], { type: 'image/svg+xml' }), `${fileName}.svg`);
  return (
    <Card
      title={title}
      hint={hint}
      action={
        <Button look="quiet" icon={Download} aria-label={`Download ${title} as SVG`} onClick={save}>
          SVG
        </Button>
      }
    >
      <div className="mx-auto w-full max-w-md text-xs">{children}</div>
      <details className="text-[13px]">
        <summary className="text-muted">Show as a table</summary>
        <Table
          label={title}
          columns={columns.map((heading) => ({ heading, align: 'right' }))}
          rows={rows}
        />
      </details>
    </Card>
  );
}
