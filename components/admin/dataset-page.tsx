'use client';

import { useQuery } from '@tanstack/react-query';
import { useParams } from 'next/navigation';
import type { Column, Table as DatasetTable } from '@/lib/dataset/mapping';
import { LAYOUT_NAMES } from '@/lib/dataset/profile';
import { formatCount } from '@/lib/present/format';
import { api, client, refresh, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { DatasetBadges } from '../ui/dataset-badges';
import { Choice, TextField, withFields } from '../ui/field';
import { Loaded } from '../ui/loaded';
import { Badge, Failure, Notice, Warnings } from '../ui/notice';
import { Page } from '../ui/page-frame';
import { Table } from '../ui/table';
import { PolicyFields, readOpenReason } from './policy-fields';

type Dataset = Outputs['getDataset'];

const TYPE_NAMES: Record<Column['type'], string> = {
  number: 'Number',
  text: 'Text',
  code: 'Code',
  time: 'Date or time',
  boolean: 'Yes or no',
};
const CLOSED_NAMES = { identifier: 'Identifier: never shown', freeText: 'Free text: never shown' };

function Grants({ datasetId }: { datasetId: string }) {
  const people = useQuery(api.listPeople.queryOptions());
  const grant = useAction(async (change: { userId: string; granted: boolean }) => {
    await client.setDatasetGrant.mutate({ datasetId, ...change });
    await refresh(api.listPeople, api.listGrantedDatasets);
  });
  const pending = grant.isPending ? grant.variables : undefined;
  return (
    <Card
      title="Who may study it"
      hint="Without a grant, a clinician cannot open even their own earlier studies of it."
    >
      <Loaded query={people}>
        {(everyone) =>
          everyone
            .filter(
              ({ roles, datasetIds }) =>
                roles.includes('clinician') || datasetIds.includes(datasetId),
            )
            .map(({ id, name, email, datasetIds }) => (
              <Choice
                key={id}
                label={name}
                hint={email}
                checked={pending?.userId === id ? pending.granted : datasetIds.includes(datasetId)}
                onChange={(event) => grant.mutate({ userId: id, granted: event.target.checked })}
              />
            ))
        }
      </Loaded>
      <Failure error={grant.error} />
    </Card>
  );
}

function Policy({ id: datasetId, openReason, minimumCell }: Dataset) {
  const save = useAction(async (field: (name: string) => string) => {
    const policy = { openReason: readOpenReason(field), minimumCell: Number(field('minimumCell')) };
    await client.setDatasetPolicy.mutate({ datasetId, ...policy });
    await refresh(api.getDataset);
  });
  return (
    <Card title="Policy">
      <form
        className="space-y-4"
        onChange={save.reset}
        onSubmit={withFields((field) => save.mutate(field))}
      >
        <PolicyFields openReason={openReason} />
        <TextField
          label="Fewest patients in a figure"
          name="minimumCell"
          type="number"
          min={3}
          max={100}
          defaultValue={minimumCell}
          className="block w-24"
          required
        />
        <Failure error={save.error} />
        {save.isSuccess && <Notice tone="good">Saved, and written in the audit log.</Notice>}
        <Button type="submit" busy={save.isPending}>
          Save policy
        </Button>
      </form>
    </Card>
  );
}

function Columns({
  table,
  rows,
  open,
}: {
  table: DatasetTable;
  rows: number | null;
  open: boolean;
}) {
  const rolesOf = (name: string) =>
    Object.entries(table.roles).flatMap(([role, column]) => (column === name ? role : []));
  return (
    <details open={open} className="py-2">
      <summary className="marker:text-muted">
        <span className="ml-1 font-medium">{table.name}</span>
        <span className="float-right text-muted tabular-nums">
          {rows === null ? 'Number of rows hidden' : `${formatCount(rows)} rows`}
        </span>
      </summary>
      <Table
        label={`Columns of ${table.name}`}
        columns={['Column', 'Type', 'Role', 'Values']}
        rows={table.columns.map(({ name, type, closed }) => [
          name,
          TYPE_NAMES[type],
          rolesOf(name).join(', '),
          closed ? (
            <Badge key="closed" tone="info">
              {CLOSED_NAMES[closed]}
            </Badge>
          ) : (
            'In aggregates'
          ),
        ])}
      />
    </details>
  );
}

function DatasetView(dataset: Dataset) {
  const { mapping, census } = dataset;
  const patients =
    census.patients === null
      ? 'too few patients to count'
      : `${formatCount(census.patients)} patients`;
  const lead = (
    <>
      <DatasetBadges dataset={dataset} /> · {LAYOUT_NAMES[dataset.layout]}, version{' '}
      {dataset.version} · {patients}
    </>
  );
  return (
    <Page title={dataset.name} lead={lead}>
      <Warnings warnings={census.warnings} />
      <div className="grid items-start gap-5 md:grid-cols-2">
        <Grants datasetId={dataset.id} />
        <Policy {...dataset} />
      </div>
      <Card
        title="Tables and columns"
        hint="Check that every identifier and every column of notes is marked as never shown."
      >
        <div className="divide-y divide-line">
          {mapping.tables.map((table) => (
            <Columns
              key={table.name}
              table={table}
              rows={census.tables[table.name]?.rows ?? null}
              open={mapping.tables.length === 1}
            />
          ))}
        </div>
      </Card>
    </Page>
  );
}

export function DatasetPage() {
  const { datasetId } = useParams<{ datasetId: string }>();
  const dataset = useQuery(api.getDataset.queryOptions({ datasetId }));
  return <Loaded query={dataset}>{(loaded) => <DatasetView {...loaded} />}</Loaded>;
}
