'use client';

import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { formatList } from '@/lib/present/format';
import { PLAN_SECTION_IDS } from '@/lib/study/plan/plan';
import { changedParts, PLAN_PARTS } from '@/lib/study/plan/parts';
import { api } from '../api/client';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { Badge } from '../ui/notice';
import { When } from '../ui/when';
import { CompareVersions, type Version } from './compare-versions';

const ORIGINS: Record<string, string> = {
  edited: 'Edited by',
  template: 'Drafted by',
  model: 'Written by the model for',
  restored: 'Restored by',
};

function whatChanged({ plan }: Version, earlier: Version | undefined): string {
  if (!earlier) return 'The study was started';
  const parts = changedParts(earlier.plan, plan);
  if (parts.length === 0) return 'No change';
  if (parts.length > PLAN_SECTION_IDS.length / 2) return 'Most of the plan';
  const [first, ...rest] = parts.map((part) => PLAN_PARTS[part]);
  return formatList([first!, ...rest.map((name) => name.toLowerCase())]);
}

export function PlanVersions() {
  const { studyId } = useStudy();
  const versions = useQuery(api.listPlanVersions.queryOptions({ studyId }));
  const [compared, setCompared] = useState<number | null>(null);

  return (
    <Card title="Versions" hint="Compare two, then restore a whole version or one part of it.">
      <Loaded query={versions}>
        {(loaded) => (
          <>
            <ol className="max-h-80 divide-y divide-line overflow-y-auto">
              {loaded.map((version, position) => (
                <li key={version.number} className="flex items-center justify-between gap-3 py-2">
                  <div className="min-w-0">
                    <p>
                      <span className="font-medium">Version {version.number}</span>
                      <span className="text-muted">
                        {' · '}
                        {whatChanged(version, loaded[position + 1])}
                      </span>
                    </p>
                    <p className="text-[13px] text-muted">
                      {ORIGINS[version.origin]} {version.authorName},{' '}
                      <When at={version.updatedAt} />
                    </p>
                  </div>
                  {position === 0 ? (
                    <Badge tone="info">Current</Badge>
                  ) : (
                    <Button
                      look="quiet"
                      aria-label={`Compare version ${version.number}`}
                      onClick={() => setCompared(version.number)}
                    >
                      Compare
                    </Button>
                  )}
                </li>
              ))}
            </ol>
            {compared !== null && (
              <CompareVersions
                versions={loaded}
                first={compared}
                onClose={() => setCompared(null)}
              />
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
