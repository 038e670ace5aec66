import clsx from 'clsx';
import type { TableBlock } from '@/lib/present/table-one';
import { Table } from '../ui/table';
import { Inlines } from './inlines';

export function DocumentTable({ table }: { table: TableBlock }) {
  const rows = table.rows.map(({ cells, indented }) =>
    cells.map((content, column) => (
      <div
        key={column}
        className={clsx(
          indented && column === 0 && 'pl-4 text-muted',
          table.columns[column]?.align === 'right' ? 'whitespace-nowrap' : 'min-w-28 wrap-anywhere',
        )}
      >
        <Inlines content={content} />
      </div>
    )),
  );
  return (
    <div className="space-y-2 leading-normal">
      <Table label={table.caption} columns={table.columns} rows={rows} />
      {table.note && <p className="text-xs text-muted">{table.note}</p>}
    </div>
  );
}
