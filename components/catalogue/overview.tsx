'use client';

import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { isDictionary } from '@/lib/language/check/scope';
import { formatCount, sentenceCase } from '@/lib/present/format';
import { client } from '../api/client';
import { useAction } from '../api/use-action';
import { useSession } from '../shell/session';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { TextField, withFields } from '../ui/field';
import { Failure } from '../ui/notice';
import { Table } from '../ui/table';
import { AboutCard } from './about-card';
import { dictionaryHref, useCatalogue } from './context';

export function StartStudyCard() {
  const { dataset } = useCatalogue();
  const { person } = useSession();
  const router = useRouter();
  const start = useAction(async (topic: string) => {
    const { id } = await client.createStudy.mutate({ datasetId: dataset.id, topic });
    router.push(`/studies/${id}/plan`);
  });
  if (!person.roles.includes('clinician') || dataset.retired || dataset.purged) return null;
  if (!dataset.granted) {
    return (
      <Card title="Start a study on it">
        <p className="text-muted">First tick your own name under “Who may study it”.</p>
      </Card>
    );
  }
  return (
    <Card title="Start a study on it">
      <form
        className="grid items-end gap-3 sm:grid-cols-[minmax(0,1fr)_auto]"
        onSubmit={withFields((field) => start.mutate(field('topic')))}
      >
        <TextField
          label="What would you like to find out?"
          name="topic"
          maxLength={2000}
          required
        />
        <Button type="submit" look="primary" busy={start.isPending}>
          Start study
        </Button>
      </form>
      <Failure error={start.error} />
    </Card>
  );
}

export function TablesCard() {
  const { dataset, manages, home } = useCatalogue();
  const { mapping, census } = dataset;
  const hint = manages
    ? 'Open each, and check that every identifier and every column of notes is marked as never shown.'
    : 'Open one to see its columns.';
  return (
    <Card title="Tables" hint={hint}>
      <Table
        label="Tables"
        columns={[
          'Table',
          'Holds',
          { heading: 'Columns', align: 'right' },
          { heading: 'Rows', align: 'right' },
        ]}
        rows={mapping.tables.map((table) => {
          const hasPatients = !isDictionary(table, mapping);
          const isRounded = hasPatients || mapping.layout === 'tables';
          const rows = census.tables[table.name]?.rows ?? null;
          return [
            <Link key="name" href={dictionaryHref(home, { table: table.name })} className="link">
              {table.name}
            </Link>,
            table.description ??
              `${sentenceCase(table.noun.many)}${hasPatients ? '' : ', not linked to patients'}`,
            table.columns.length,
            formatCount(rows, isRounded ? census.precision : 'exact'),
          ];
        })}
      />
    </Card>
  );
}

/** What a clinician sees first of a dataset that was granted to them. */
export function GrantedOverview() {
  return (
    <>
      <AboutCard />
      <StartStudyCard />
      <TablesCard />
    </>
  );
}
