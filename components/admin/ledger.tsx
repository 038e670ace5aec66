'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { ALERT_DAYS, PROBES_FOR_ALERT, VARIANTS_FOR_ALERT } from '@/lib/disclosure/near-identical';
import { api, type Outputs } from '../api/client';
import { releaseName } from '../study/release-names';
import { Card } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page-frame';
import { Pager } from '../ui/pager';
import { Table } from '../ui/table';
import { When } from '../ui/when';

function Expressions({ lines }: { lines: string[] }) {
  return (
    <pre className="text-xs leading-5 wrap-anywhere whitespace-pre-wrap">{lines.join('\n')}</pre>
  );
}

function Alert({ variants, first, last }: Outputs['listLedgerAlerts'][number]) {
  const only = (these: string[], others: string[]) =>
    these.filter((line) => !others.includes(line));
  const differences = [
    ...only(first.expressions, last.expressions),
    ...only(last.expressions, first.expressions),
  ];
  return (
    <Notice tone="caution">
      <p>
        <strong className="font-semibold">{last.personName}</strong> asked {variants} forms of one
        query of “{last.dataset}”, from <When at={first.createdAt} /> to{' '}
        <When at={last.createdAt} />, in “{last.title}”.
      </p>
      <p className="eyebrow">
        {differences.length > 0 ? 'The first and the last differ in' : 'All are in one query'}
      </p>
      <Expressions lines={differences.length > 0 ? differences : last.expressions} />
    </Notice>
  );
}

function Alerts() {
  const alerts = useQuery(api.listLedgerAlerts.queryOptions());
  return (
    <Card
      title="Runs of near-identical queries"
      hint={`${VARIANTS_FOR_ALERT} or more in a day that differ only in their numbers or codes, or ${PROBES_FOR_ALERT} of a criterion that removes now nobody and now a few. That is how a patient could be singled out, and also how a threshold is chosen: ask before you judge.`}
    >
      <Loaded query={alerts}>
        {(found) =>
          found.length === 0 ? (
            <p className="text-muted">None on a protected dataset in the last {ALERT_DAYS} days.</p>
          ) : (
            found.map((alert) => <Alert key={alert.last.id} {...alert} />)
          )
        }
      </Loaded>
    </Card>
  );
}

function Releases() {
  const [ledgerPage, setPage] = useState(0);
  const page = useQuery({
    ...api.listAllReleases.queryOptions({ ledgerPage }),
    placeholderData: keepPreviousData,
  });
  return (
    <Card title="Releases">
      <Loaded query={page}>
        {({ total, pageSize, releases }) =>
          total === 0 ? (
            <p className="text-muted">Nothing has been released yet.</p>
          ) : (
            <>
              <Table
                label="Releases"
                columns={['When', 'Who', 'Dataset', 'What', 'Figures', 'Study']}
                rows={releases.map(
                  ({ createdAt, personName, dataset, kind, precision, title, expressions }) => [
                    <When key="when" at={createdAt} />,
                    personName,
                    dataset ?? 'An upload',
                    releaseName(kind),
                    precision === 'exact' ? 'Exact' : 'Approximate',
                    title && (
                      <details key="study" className="min-w-56">
                        <summary>{title}</summary>
                        <Expressions lines={expressions} />
                      </details>
                    ),
                  ],
                )}
              />
              <Pager
                skipped={ledgerPage * pageSize}
                shown={releases.length}
                total={total}
                onNewer={() => setPage(ledgerPage - 1)}
                onOlder={() => setPage(ledgerPage + 1)}
              />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}

export function LedgerPage() {
  return (
    <Page
      title="Ledger"
      lead="Who asked what of which dataset. Results stay with each study’s members."
    >
      <Alerts />
      <Releases />
    </Page>
  );
}
