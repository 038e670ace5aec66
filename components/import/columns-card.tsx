import { counted } from '@/lib/dataset/inference/places';
import type { ColumnType } from '@/lib/dataset/mapping';
import type { Review } from '@/lib/dataset/questions';
import { Card } from '../ui/card';
import { Badge } from '../ui/notice';
import { Table } from '../ui/table';
import { Disclosure } from './disclosure';

const TYPE_NAMES: Record<ColumnType, string> = {
  number: 'Number',
  text: 'Text',
  code: 'Code',
  time: 'Date or time',
  boolean: 'Yes or no',
};
const CLOSED_NAMES = { identifier: 'Closed: identifier', freeText: 'Closed: free text' };

type ReviewedTable = Review['tables'][number];

function Columns({ table, waiting }: { table: ReviewedTable; waiting: string[] }) {
  const isDescribed = table.columns.some(({ description }) => description);
  const rows = table.columns.map(({ name, type, closed, unit, description }) => [
    <span key="name" className="font-medium wrap-anywhere">
      {name}
    </span>,
    waiting.includes(name) ? (
      <Badge key="type" tone="caution">
        Awaits an answer
      </Badge>
    ) : (
      <span key="type" className="inline-flex flex-wrap items-center gap-x-2">
        {unit ? `${TYPE_NAMES[type]}, ${unit}` : TYPE_NAMES[type]}
        {closed && <Badge>{CLOSED_NAMES[closed]}</Badge>}
      </span>
    ),
    ...(isDescribed ? [description] : []),
  ]);
  const columns = ['Column', 'Read as', ...(isDescribed ? ['Description'] : [])];
  return <Table label={`Columns of ${table.name}`} columns={columns} rows={rows} />;
}

/** `waiting` names the columns with an open question. */
export function ColumnsCard({ tables, waiting }: Pick<Review, 'tables'> & { waiting: string[] }) {
  return (
    <Card
      title="How each column will be read"
      hint="A closed column’s values are never shown to anyone. You can correct a type, or close a column, after the import."
    >
      {tables.length === 1 ? (
        <Columns table={tables[0]!} waiting={waiting} />
      ) : (
        tables.map((table) => (
          <Disclosure
            key={table.name}
            summary={`${table.name} (${counted(table.columns.length, 'column')})`}
          >
            <Columns table={table} waiting={[]} />
          </Disclosure>
        ))
      )}
    </Card>
  );
}
