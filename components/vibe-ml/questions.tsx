'use client';

import { Activity, ChartSpline, GitCompareArrows, Microscope, Network } from 'lucide-react';
import {
  ClipboardCheck,
  ListChecks,
  Plus,
  Radar,
  Table2,
  Timer,
  type LucideIcon,
} from 'lucide-react';
import { useState } from 'react';
import { QUESTIONS, type Kind } from '@/lib/study/forms/starters';
import { Button } from '../ui/button';

const ICONS: Record<Kind, LucideIcon> = {
  prediction: ChartSpline,
  checklist: ListChecks,
  association: Network,
  effect: GitCompareArrows,
  survival: Timer,
  incidence: Activity,
  accuracy: Microscope,
  surveillance: Radar,
  audit: ClipboardCheck,
  describe: Table2,
};

/** Adds an analysis by the question that it answers. */
export function Questions({ isWanted, onAsk }: { isWanted: boolean; onAsk(kind: Kind): void }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <div className="space-y-3">
      {isWanted ? (
        <h3 className="font-semibold">What would you like to find out?</h3>
      ) : (
        <Button icon={Plus} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          Add an analysis
        </Button>
      )}
      {(isWanted || isOpen) && (
        <ul className="grid grid-cols-[repeat(auto-fill,minmax(17rem,1fr))] gap-2">
          {(Object.keys(QUESTIONS) as Kind[]).map((kind) => {
            const Icon = ICONS[kind];
            return (
              <li key={kind}>
                <button
                  type="button"
                  className="flex size-full gap-3 rounded-lg border border-line p-3 text-left hover:border-accent hover:bg-tint"
                  onClick={() => {
                    setOpen(false);
                    onAsk(kind);
                  }}
                >
                  <Icon aria-hidden className="mt-0.5 size-4.5 shrink-0 text-accent" />
                  <span>
                    <span className="block font-medium">{QUESTIONS[kind].question}</span>
                    <span className="text-[13px] text-muted">{QUESTIONS[kind].method}</span>
                  </span>
                </button>
              </li>
            );
          })}
        </ul>
      )}
    </div>
  );
}
