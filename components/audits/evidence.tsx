import {
  formatMoment,
  type BlindCase,
  type SomeRows,
  type SourceRow,
  type ChartRow,
} from '@/lib/audit/case-view';
import { counted } from '@/lib/documents/prose';
import { midSentence, sentenceCase } from '@/lib/present/format';
import { useStudy } from '../study/study-context';
import { Card } from '../ui/card';
import { Badge } from '../ui/notice';
import { Table } from '../ui/table';

type AnyRow = ChartRow & Partial<Pick<SourceRow, 'ref'>>;

interface RowsProps extends SomeRows<AnyRow> {
  label: string;
  /** The references of the rows that the agent cited. */
  cited?: string[];
}

export function RowsTable({ label, rows, omitted, cited = [] }: RowsProps) {
  if (rows.length === 0)
    return <p className="text-[13px] text-muted">The record holds no such row.</p>;
  return (
    <>
      <Table
        label={label}
        columns={['When', 'What', 'Recorded']}
        rows={rows.map(({ ref = '', hours, endHours, what, detail, text }) => [
          <span key="when" className="block lg:w-40">
            {hours === null ? '–' : sentenceCase(formatMoment(hours))}
            {endHours !== undefined && (
              <span className="block text-muted">until {formatMoment(endHours)}</span>
            )}
          </span>,
          <span key="what" className="block lg:w-44">
            {sentenceCase(what)} {cited.includes(ref) && <Badge tone="info">Cited</Badge>}
          </span>,
          <div key="recorded" className="min-w-28 wrap-anywhere">
            {detail}
            {text && <p className="whitespace-pre-wrap">{text}</p>}
          </div>,
        ])}
      />
      {omitted > 0 && (
        <p className="text-[13px] text-muted">
          And {counted(omitted, 'row')} further from the index.
        </p>
      )}
    </>
  );
}

/** A note is too long for a column of a table. */
function Notes({ rows, omitted, cited = [] }: RowsProps) {
  return (
    <div className="mt-2 space-y-3 text-[13px]">
      {rows.map(({ ref = '', hours, what, text }) => (
        <div key={ref} className="rounded-lg bg-canvas p-3">
          <p className="mb-1 font-medium">
            {sentenceCase(what)}, {formatMoment(hours)}{' '}
            {cited.includes(ref) && <Badge tone="info">Cited</Badge>}
          </p>
          <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>
        </div>
      ))}
      {omitted > 0 && (
        <p className="text-muted">And {counted(omitted, 'note')} further from the index.</p>
      )}
    </div>
  );
}

export function RecordCard({
  record,
  cited,
}: Pick<BlindCase, 'record'> & Pick<RowsProps, 'cited'>) {
  if (record.length === 0) return null;
  return (
    <Card title="The record" hint="The evidence that the audit requires, within its window.">
      {record.map((section) => (
        <details key={section.label} open={section.label === 'Notes'}>
          <summary className="min-h-6 font-medium">
            {section.label}{' '}
            <span className="font-normal text-muted">
              ({section.rows.length + section.omitted})
            </span>
          </summary>
          {section.label === 'Notes' ? (
            <Notes {...section} cited={cited} />
          ) : (
            <RowsTable {...section} cited={cited} />
          )}
        </details>
      ))}
    </Card>
  );
}

/** Says what "2 h after" is after. */
export function useTimesNote(): string {
  const { index } = useStudy().reading;
  return `Times count from ${index ? midSentence(index) : 'the index'}.`;
}
