import type { ReactNode } from 'react';
import { tableOne } from '@/lib/present/table-one';
import { isWithheld } from '@/lib/study/results';
import { DocumentTable } from '../documents/document-table';
import { Card } from '../ui/card';
import type { Counted } from './use-preview';

/** A card for each of the study's descriptive tables. `action` goes on the first. */
export function TableOneCards({
  results,
  spec,
  reading,
  action,
}: Counted & { action?: ReactNode }) {
  const tables = Object.entries(results.analyses).filter(
    ([name]) => spec.analyses[name]?.kind === 'describe',
  );
  return tables.map(([name, result], position) => {
    const title = `Table ${position + 1}`;
    const own = position === 0 && action;
    if (isWithheld(result)) {
      return (
        <Card key={name} title={title} action={own}>
          <p className="text-muted">{result.withheld}</p>
        </Card>
      );
    }
    if (result.kind !== 'describe') return null;
    const table = tableOne({ result, spec, reading, name, precision: results.precision });
    return (
      <Card key={name} title={title} hint={table.caption} action={own}>
        <DocumentTable table={table} />
      </Card>
    );
  });
}
