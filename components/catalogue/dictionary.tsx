'use client';

import { useSearchParams } from 'next/navigation';
import { useDeferredValue, useMemo, useState } from 'react';
import type { Place } from '@/lib/catalogue/dates';
import { searchDictionary } from '@/lib/catalogue/search';
import type { Concept } from '@/lib/dataset/mapping';
import { formatCount, sentenceCase } from '@/lib/present/format';
import { Button } from '../ui/button';
import { Card, Empty } from '../ui/card';
import { Field, Select, TextField } from '../ui/field';
import { Table } from '../ui/table';
import { ColumnRow } from './column-row';
import { useCatalogue } from './context';

const PAGE_SIZE = 25;

function Columns({ places, namesTable }: { places: Place[]; namesTable: boolean }) {
  const { dataset } = useCatalogue();
  const linked = useSearchParams().get('column');
  const [shown, setShown] = useState(PAGE_SIZE);
  const hint =
    dataset.openReason === null
      ? `Figures are approximate. Values that fewer than ${dataset.minimumCell} patients have are pooled, and no extreme is shown.`
      : undefined;
  const title = `${formatCount(places.length)} ${places.length === 1 ? 'column' : 'columns'}`;
  return (
    <Card title={title} hint={hint}>
      <ul className="divide-y divide-line border-t border-line">
        {places.slice(0, shown).map(({ table, column }) => (
          <ColumnRow
            key={JSON.stringify([table.name, column.name])}
            table={table}
            column={column}
            namesTable={namesTable}
            startsOpen={column.name === linked}
          />
        ))}
      </ul>
      {places.length > shown && (
        <Button onClick={() => setShown(shown + 2 * PAGE_SIZE)}>
          Show more ({formatCount(places.length - shown)} left)
        </Button>
      )}
    </Card>
  );
}

function Concepts({ concepts }: { concepts: Concept[] }) {
  return (
    <Card
      title="Concepts"
      hint="Names that a study can use, whatever this dataset’s own codes are."
    >
      <div className="*:max-h-96">
        <Table
          label="Concepts"
          columns={['Name', 'Meaning', 'Kind', 'Unit']}
          rows={concepts.map(({ name, label, kind, unit, expression }) => [
            <code key="name" title={expression}>
              {name}
            </code>,
            sentenceCase(label),
            sentenceCase(kind),
            unit,
          ])}
        />
      </div>
    </Card>
  );
}

export function Dictionary() {
  const { mapping } = useCatalogue().dataset;
  const linked = useSearchParams();
  const hasTables = mapping.tables.length > 1;
  const [tableName, setTableName] = useState(hasTables ? (linked.get('table') ?? '') : '');
  const [typed, setTyped] = useState(linked.get('column') ?? '');
  const query = useDeferredValue(typed);
  const found = useMemo(() => searchDictionary(mapping, query), [mapping, query]);
  const places = found.columns.filter(({ table }) => !tableName || table.name === tableName);
  const concepts = tableName ? [] : found.concepts;

  return (
    <>
      <div role="search" className="flex flex-wrap gap-4">
        <div className="flex-1 basis-72">
          <TextField
            label="Search"
            type="search"
            placeholder="Names, descriptions, labels of values, concepts"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        </div>
        {hasTables && (
          <div className="w-64">
            <Field label="Table">
              {(control) => (
                <Select
                  {...control}
                  value={tableName}
                  onChange={(event) => setTableName(event.target.value)}
                >
                  <option value="">All tables</option>
                  {mapping.tables.map(({ name }) => (
                    <option key={name}>{name}</option>
                  ))}
                </Select>
              )}
            </Field>
          </div>
        )}
      </div>
      {query !== '' && concepts.length > 0 && <Concepts concepts={concepts} />}
      {places.length > 0 && <Columns places={places} namesTable={hasTables && !tableName} />}
      {query === '' && concepts.length > 0 && <Concepts concepts={concepts} />}
      {places.length + concepts.length === 0 && (
        <Empty title="Nothing matches">
          <p>Try fewer words{tableName && ', or all tables'}. Patients’ values are not searched.</p>
        </Empty>
      )}
    </>
  );
}
