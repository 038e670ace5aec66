'use client';

import type { KeyboardEvent } from 'react';
import { STATES, type State } from '@/lib/study/kinds/surveillance';
import { byFamily } from '@/lib/surveillance/findings';
import type { Timeline } from '@/lib/surveillance/timeline';

export interface Cell {
  finding: string;
  checkpoint: number;
}

/** A mark as well as a colour, for those who cannot tell the colours apart. */
const LOOKS: Record<State, { mark: string; style: string }> = {
  present: { mark: '●', style: 'bg-accent text-white' },
  absent: { mark: '○', style: 'bg-tint text-accent' },
  unknown: { mark: '?', style: 'bg-white text-muted' },
};
const BOX = 'grid h-6 min-w-6 place-items-center rounded-sm border border-line text-xs';

interface TimelineGridProps {
  timeline: Timeline;
  labelOf(name: string): string;
  chosen: Cell | undefined;
  onChoose(cell: Cell): void;
}

/** The grid is one stop for the Tab key, and the arrows move within it. */
function moveFocus(event: KeyboardEvent<HTMLButtonElement>, columns: number) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  const cells = [...event.currentTarget.closest('table')!.querySelectorAll('button')];
  cells[cells.indexOf(event.currentTarget) + step]?.focus();
}

export function TimelineGrid({ timeline, labelOf, chosen, onChoose }: TimelineGridProps) {
  const { hours, isCounted, findings } = timeline;
  const shownHours = hours.map((hour) => Number(hour.toFixed(2)));
  const families = byFamily(findings, ({ name }) => name);
  const stop = chosen ?? { finding: families[0]?.[1][0]?.name, checkpoint: 0 };
  const seen = findings.filter(({ states }) => states.includes('present'));

  function cell(finding: string, state: State, checkpoint: number) {
    const isChosen = chosen?.finding === finding && chosen.checkpoint === checkpoint;
    return (
      <td key={checkpoint} className="p-px">
        <button
          type="button"
          aria-label={`${labelOf(finding)} at hour ${shownHours[checkpoint]}: ${state}`}
          aria-pressed={isChosen}
          tabIndex={stop.finding === finding && stop.checkpoint === checkpoint ? 0 : -1}
          onKeyDown={(event) => moveFocus(event, hours.length)}
          className={`${BOX} w-full aria-pressed:ring-2 aria-pressed:ring-ink ${LOOKS[state].style} ${isCounted[checkpoint] ? '' : 'border-dashed border-muted'}`}
          onClick={() => onChoose({ finding, checkpoint })}
        >
          {LOOKS[state].mark}
        </button>
      </td>
    );
  }

  return (
    <div className="space-y-3 text-[13px]">
      <p>
        <strong className="font-semibold">Present at some time:</strong>{' '}
        {seen.map(({ name }) => labelOf(name)).join('; ') || 'nothing'}.
      </p>
      <p className="flex flex-wrap items-center gap-x-4 gap-y-1 text-muted">
        {STATES.map((state) => (
          <span key={state} className="flex items-center gap-1.5 capitalize">
            <span aria-hidden className={`${BOX} ${LOOKS[state].style}`}>
              {LOOKS[state].mark}
            </span>
            {state}
          </span>
        ))}
        {isCounted.includes(false) && <span>Dashed checkpoints do not count in the results.</span>}
      </p>
      <div className="overflow-x-auto p-0.5">
        <table className="w-full" aria-label="Findings at each checkpoint">
          <thead>
            <tr className="text-muted">
              <th className="w-48 text-left font-normal">Hours after the index</th>
              {shownHours.map((hour) => (
                <th key={hour} scope="col" className="font-normal tabular-nums">
                  {hour}
                </th>
              ))}
            </tr>
          </thead>
          {families.map(([family, members]) => (
            <tbody key={family}>
              <tr>
                <th scope="rowgroup" colSpan={hours.length + 1} className="pt-2 text-left eyebrow">
                  {family}
                </th>
              </tr>
              {members.map(({ name, states }) => (
                <tr key={name}>
                  <th scope="row" className="pr-2 text-left font-normal whitespace-nowrap">
                    {labelOf(name)}
                  </th>
                  {states.map((state, checkpoint) => cell(name, state, checkpoint))}
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      </div>
    </div>
  );
}
