'use client';

import { History } from 'lucide-react';
import { useState } from 'react';
import { changedParts, differsIn, PLAN_PARTS, withPartOf } from '@/lib/study/plan/parts';
import type { PlanPart } from '@/lib/study/plan/parts';
import type { Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { DifferenceView } from '../assistant/difference-view';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field, Select } from '../ui/field';
import { Failure } from '../ui/notice';

export type Version = Outputs['listPlanVersions'][number];

interface ChoiceProps {
  label: string;
  versions: Version[];
  chosen: Version;
  onChoose(number: number): void;
}

function VersionChoice({ label, versions, chosen, onChoose }: ChoiceProps) {
  return (
    <Field label={label}>
      {(control) => (
        <Select
          {...control}
          value={chosen.number}
          onChange={({ target }) => onChoose(Number(target.value))}
        >
          {versions.map(({ number }, position) => (
            <option key={number} value={number}>
              Version {number}
              {position === 0 && ' (current)'}
            </option>
          ))}
        </Select>
      )}
    </Field>
  );
}

interface CompareProps {
  /** Newest first. */
  versions: Version[];
  first: number;
  onClose(): void;
}

export function CompareVersions({ versions, first, onClose }: CompareProps) {
  const { plan, replacePlan, readOnly } = useStudy();
  const [fromNumber, setFrom] = useState(first);
  const [toNumber, setTo] = useState(versions[0]!.number);
  const numbered = (wanted: number) => versions.find(({ number }) => number === wanted)!;
  const [from, to] = [numbered(fromNumber), numbered(toNumber)];
  const parts = changedParts(from.plan, to.plan);
  const restoring = useAction(async (part: PlanPart | null) => {
    await replacePlan((now) => (part ? withPartOf(now, from.plan, part) : from.plan), 'restored');
    if (!part) onClose();
  });

  return (
    <Dialog title="Compare versions" wide onClose={onClose}>
      <div className="grid grid-cols-2 gap-4">
        <VersionChoice label="From" versions={versions} chosen={from} onChoose={setFrom} />
        <VersionChoice label="To" versions={versions} chosen={to} onChoose={setTo} />
      </div>
      {parts.length === 0 && <p className="text-muted">These two read the same.</p>}
      <ul className="divide-y divide-line">
        {parts.map((part) => {
          const isAsItWas = !differsIn(plan, from.plan, part);
          const after = withPartOf(from.plan, to.plan, part);
          return (
            <li key={part} className="flex items-start gap-4 py-3">
              <div className="min-w-0 flex-1">
                <DifferenceView change={{ kind: 'plan', before: from.plan, after }} />
              </div>
              {!readOnly && (
                <Button
                  className="w-26 shrink-0 aria-disabled:opacity-55"
                  aria-disabled={isAsItWas}
                  onClick={() => isAsItWas || restoring.isPending || restoring.mutate(part)}
                >
                  {isAsItWas ? 'In use' : 'Restore'}
                  <span className="sr-only">
                    {isAsItWas && ':'} the {PLAN_PARTS[part].toLowerCase()}
                  </span>
                </Button>
              )}
            </li>
          );
        })}
      </ul>
      <Failure error={restoring.error} />
      {!readOnly && (
        <div className="flex flex-wrap items-center gap-3 border-t border-line pt-4">
          <Button
            icon={History}
            disabled={restoring.isPending || changedParts(plan, from.plan).length === 0}
            onClick={() => restoring.mutate(null)}
          >
            Restore all of version {from.number}
          </Button>
          <p className="text-[13px] text-muted">
            Restoring makes a new version, so nothing is lost.
          </p>
        </div>
      )}
    </Dialog>
  );
}
