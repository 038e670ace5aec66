'use client';

import { CircleCheck, Info, TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import { useState } from 'react';
import type { Finding, QualityReport } from '@/lib/catalogue/quality/report';
import { codesInWords } from '@/lib/catalogue/quality/wording';
import type { Table } from '@/lib/dataset/mapping';
import { columnNamed } from '@/lib/language/names';
import { isDictionary } from '@/lib/language/check/scope';
import { formatList } from '@/lib/present/format';
import { ImpactSummary } from '../mapping/impact-summary';
import { Button, Spinner } from '../ui/button';
import { Card, Empty } from '../ui/card';
import { Failure } from '../ui/notice';
import { dictionaryHref, useCatalogue } from './context';
import { isLargeTable, useQuality } from './scans';
import { useColumnEdit } from './use-column-edit';

function Remedy({ table, remedy }: { table: Table; remedy: NonNullable<Finding['remedy']> }) {
  const { save, impact, reset, progress } = useColumnEdit();
  const declared = columnNamed(table, remedy.column)?.missingCodes ?? [];
  if (remedy.missingCodes.every((code) => declared.includes(code))) {
    return <p className="text-[13px] text-emerald-800">Declared missing.</p>;
  }
  const missingCodes = [...new Set([...declared, ...remedy.missingCodes])];
  const declare = () => save.mutate({ table: table.name, column: remedy.column, missingCodes });
  return (
    <div className="space-y-2 pt-1">
      {impact && <ImpactSummary impact={impact} />}
      {progress}
      <Failure error={save.error} />
      <div className="flex gap-2">
        <Button busy={save.isPending} disabled={Boolean(impact?.problems.length)} onClick={declare}>
          {impact ? 'Confirm and save' : `Read ${codesInWords(remedy.missingCodes)} as missing`}
        </Button>
        {impact && <Button onClick={reset}>Cancel</Button>}
      </div>
    </div>
  );
}

function FindingItem({ table, finding }: { table: Table; finding: Finding }) {
  const { home } = useCatalogue();
  const { severity, sentence, nextStep, remedy, columns } = finding;
  const column = columns.length === 1 ? columns[0] : undefined;
  return (
    <li className="flex gap-2.5 py-3 first:pt-0 last:pb-0">
      {severity === 'problem' ? (
        <TriangleAlert aria-label="Problem" className="mt-0.5 size-4 shrink-0 text-amber-700" />
      ) : (
        <Info aria-label="Note" className="mt-0.5 size-4 shrink-0 text-muted" />
      )}
      <div className="min-w-0 flex-1 space-y-1">
        <p>{sentence}</p>
        <p className="text-[13px] text-muted">
          {nextStep}{' '}
          {column !== undefined && (
            <Link href={dictionaryHref(home, { table: table.name, column })} className="link">
              See the column
            </Link>
          )}
        </p>
        {remedy && <Remedy table={table} remedy={remedy} />}
      </div>
    </li>
  );
}

function Findings({ table, report }: { table: Table; report: QualityReport }) {
  if (report.skipped) return <p className="text-muted">Not checked. {report.skipped}</p>;
  if (report.findings.length === 0) {
    return (
      <p className="flex items-center gap-2.5">
        <CircleCheck aria-hidden className="size-4 text-emerald-700" />
        The checks found nothing.
      </p>
    );
  }
  return (
    <ul className="divide-y divide-line">
      {report.findings.map((finding) => (
        <FindingItem key={finding.sentence} table={table} finding={finding} />
      ))}
    </ul>
  );
}

function TableQuality({ table }: { table: Table }) {
  const { dataset } = useCatalogue();
  // Asking holds for one mapping, so that a remedy does not set off every long scan again.
  const [askedAt, setAskedAt] = useState<number>();
  const wanted = !isLargeTable(dataset, table.name) || askedAt === dataset.mappingVersion;
  const { data: report, error, isFetching, refetch } = useQuality(table.name, wanted);

  function action() {
    if (isFetching) {
      return (
        <span role="status" className="flex items-center gap-2 text-[13px] text-muted">
          <Spinner />
          Checking…
        </span>
      );
    }
    if (error) return <Button onClick={() => refetch()}>Try again</Button>;
    const ask = () => setAskedAt(dataset.mappingVersion);
    return !wanted && <Button onClick={ask}>{report ? 'Check again' : 'Check this table'}</Button>;
  }

  const hint = wanted || report ? undefined : 'It is large, so checking it may take some minutes.';
  return (
    <Card title={table.name} hint={hint} action={action()}>
      <Failure error={error} />
      {report && <Findings table={table} report={report} />}
    </Card>
  );
}

export function Quality() {
  const { mapping, census, purged } = useCatalogue().dataset;
  if (purged) return <Empty title="Nothing to check">The checks need the rows.</Empty>;
  const isChecked = (table: Table) =>
    !isDictionary(table, mapping) && census.tables[table.name]?.rows !== 0;
  const checked = mapping.tables.filter(isChecked);
  const others = mapping.tables.filter((table) => !isChecked(table)).map(({ name }) => name);
  if (checked.length === 0) {
    return (
      <Empty title="No table is linked to patients yet">
        <p>Under Mapping, say which column of each table holds the patient’s id.</p>
      </Empty>
    );
  }
  return (
    <>
      <p className="max-w-3xl text-muted">
        Each table is checked for duplicates, rows that belong to nobody, impossible values and
        dates, mixed units and codes that mean missing. Nothing is changed unless you ask.
      </p>
      {checked.map((table) => (
        <TableQuality key={table.name} table={table} />
      ))}
      {others.length > 0 && (
        <p className="text-[13px] text-muted">
          Not checked, being empty or not linked to patients: {formatList(others)}.
        </p>
      )}
    </>
  );
}
