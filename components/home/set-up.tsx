import Link from 'next/link';
import type { SetUpStep } from '@/lib/home/set-up';
import { StepMarker } from '../study/step-marker';
import { Card } from '../ui/card';

const STATE_NAMES = { done: 'Done', todo: '', optional: 'Optional' };

export function SetUp({ steps }: { steps: SetUpStep[] }) {
  return (
    <Card title="Set Wardlab up" hint="This list goes once a study can be run.">
      <ol className="-mx-2.5 grid gap-1 md:grid-cols-2 lg:grid-cols-3">
        {steps.map(({ title, hint, href, state }, place) => (
          <li key={title}>
            <Link
              href={href}
              prefetch={false}
              className="flex h-full gap-3 rounded-lg p-2.5 hover:bg-canvas"
            >
              <StepMarker number={place + 1} state={state} />
              <span>
                <span className="font-medium">{title}</span>{' '}
                <span className="text-xs text-muted">{STATE_NAMES[state]}</span>
                <span className="block text-[13px] text-muted">{hint}</span>
              </span>
            </Link>
          </li>
        ))}
      </ol>
    </Card>
  );
}
