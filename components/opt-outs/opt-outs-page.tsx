'use client';

import { useQuery } from '@tanstack/react-query';
import { describeCounts, NO_PERSON_COLUMN } from '@/lib/attachment/opt-outs';
import { sentenceCase } from '@/lib/present/format';
import { api, type Outputs } from '../api/client';
import { useCatalogue } from '../catalogue/context';
import { ButtonLink } from '../ui/button';
import { Card, Empty } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { Warnings } from '../ui/notice';
import { When } from '../ui/when';
import { ChangeCard } from './change-card';

type OptOuts = Outputs['getOptOuts'];

function Counts({ report, fault }: Outputs['countOptOuts']) {
  if (!report) {
    return (
      <Warnings warnings={[`The list applies, but its matches could not be counted. ${fault}`]} />
    );
  }
  const { listed, matched } = describeCounts(report);
  const figures = { 'Ids on the list': listed, 'Patients left out': matched };
  return (
    <>
      <dl className="grid grid-cols-2 gap-4">
        {Object.entries(figures).map(([term, figure]) => (
          <div key={term}>
            <dt className="text-[13px] text-muted">{term}</dt>
            <dd className="text-lg font-semibold tabular-nums">{sentenceCase(figure)}</dd>
          </div>
        ))}
      </dl>
      <p className="text-[13px] text-muted">
        {report.precision === 'approximate' &&
          'These are blurred, because a match would say that somebody is a patient here. '}
        If far fewer are left out than you expect, check that the ids are of the same kind and have
        kept their leading zeros.
      </p>
    </>
  );
}

function ListCard({ datasetId, optOuts }: { datasetId: string; optOuts: OptOuts }) {
  const { applies, changedAt, sources, derived, versionsWithoutIds } = optOuts;
  const counts = useQuery(api.countOptOuts.queryOptions({ datasetId }, { enabled: applies }));
  return (
    <Card
      title="Patients who opted out"
      hint={
        changedAt && (
          <>
            Last changed <When at={changedAt} />
          </>
        )
      }
    >
      {applies ? (
        <Loaded query={counts} waiting="Counting matches…">
          {(loaded) => <Counts {...loaded} />}
        </Loaded>
      ) : (
        <Empty title="Nobody is on the list">
          Add the ids of patients who objected to research.
        </Empty>
      )}
      <ul className="list-disc space-y-1.5 pl-5 marker:text-muted">
        <li>They are left out of every later count, profile and run, in every version.</li>
        <li>
          The list also applies to datasets harmonised from this one
          {derived.length > 0 && `: ${derived.join(', ')}`}.
        </li>
        {sources.length > 0 && (
          <li>The lists of its sources apply here too: {sources.join(', ')}.</li>
        )}
        <li>Results that were already released stay as they are, and no row is deleted.</li>
      </ul>
      {versionsWithoutIds.length > 0 && (
        <Warnings
          warnings={[
            `These versions have no patient column, so they cannot be read while there is a list: ${versionsWithoutIds.join(', ')}.`,
          ]}
        />
      )}
    </Card>
  );
}

export function OptOutsPage() {
  const { dataset, home } = useCatalogue();
  const query = useQuery(api.getOptOuts.queryOptions({ datasetId: dataset.id }));
  return (
    <Loaded query={query}>
      {(optOuts) =>
        optOuts.personColumn === null ? (
          <Empty
            title={
              optOuts.applies ? 'This version cannot be read' : 'This dataset cannot take a list'
            }
          >
            <p>{optOuts.applies ? NO_PERSON_COLUMN.toRead : NO_PERSON_COLUMN.toList}</p>
            <ButtonLink href={`${home}/mapping`}>Open the mapping</ButtonLink>
          </Empty>
        ) : (
          <div className="grid items-start gap-5 md:grid-cols-2">
            <ListCard datasetId={dataset.id} optOuts={optOuts} />
            <ChangeCard
              datasetId={dataset.id}
              personColumn={optOuts.personColumn}
              hasExactResults={optOuts.hasExactResults}
            />
          </div>
        )
      }
    </Loaded>
  );
}
