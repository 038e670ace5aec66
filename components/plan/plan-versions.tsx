'use client';

import { useQuery } from '@tanstack/react-query';
import type { Plan } from '@/lib/study/plan';
import { api } from '../api/client';
import { useAction } from '../api/use-action';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { Badge } from '../ui/notice';
import { When } from '../ui/when';

const ORIGINS: Record<string, string> = {
  edited: 'Edited',
  template: 'Drafted',
  model: 'Model’s proposal accepted',
  restored: 'Restored',
};

export function PlanVersions() {
  const { studyId, replacePlan, readOnly } = useStudy();
  const versions = useQuery(api.listPlanVersions.queryOptions({ studyId }));
  const restore = useAction((plan: Plan) => replacePlan(() => plan, 'restored'));

  return (
    <Card title="Versions" hint="Restoring makes a new version, so nothing is lost.">
      <Loaded query={versions}>
        {(loaded) => (
          <ol className="max-h-80 space-y-3 overflow-y-auto">
            {loaded.map(({ number, origin, authorName, updatedAt, plan }, position) => (
              <li key={number} className="flex items-center justify-between gap-2">
                <div className="text-[13px] text-muted">
                  <p className="font-medium text-ink">Version {number}</p>
                  <p>
                    {ORIGINS[origin]} by {authorName}
                  </p>
                  <When at={updatedAt} />
                </div>
                {position === 0 && <Badge tone="info">Current</Badge>}
                {position > 0 && !readOnly && (
                  <Button
                    look="quiet"
                    aria-label={`Restore version ${number}`}
                    onClick={() => restore.mutate(plan)}
                  >
                    Restore
                  </Button>
                )}
              </li>
            ))}
          </ol>
        )}
      </Loaded>
    </Card>
  );
}
