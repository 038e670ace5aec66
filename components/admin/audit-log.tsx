'use client';

import { useQuery } from '@tanstack/react-query';
import { api } from '../api/client';
import { SURFACE } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { Page } from '../ui/page-frame';
import { Table } from '../ui/table';
import { When } from '../ui/when';

export function AuditLog() {
  const log = useQuery(api.readAuditLog.queryOptions());
  return (
    <Page title="Audit log" lead="The latest changes to people, datasets and approvals.">
      <Loaded query={log}>
        {(events) => (
          <div className={`${SURFACE} px-5 py-3`}>
            <Table
              label="Audit log"
              columns={['When', 'Who', 'What', 'Detail']}
              rows={events.map(({ createdAt, actorName, action, detail }) => [
                <When key="when" at={createdAt} />,
                actorName,
                action,
                <p key="detail">{detail}</p>,
              ])}
            />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
