'use client';

import { Plus } from 'lucide-react';
import type { MouseEvent } from 'react';
import type { Place } from '@/lib/builder/lexicon';
import type { Syntax } from '@/lib/language/syntax/syntax';
import { Button, Chip } from '../ui/button';
import { Popover } from '../ui/popover';
import { SubjectChooser } from './subject-chooser';

interface AddSentenceProps {
  label: string;
  place: Place;
  onlyRows?: boolean;
  onPick(syntax: Syntax): void;
}

/** A button that opens the search for what a new sentence is about. */
export function AddSentence({ label, onPick, ...chooser }: AddSentenceProps) {
  return (
    <Popover
      title={label}
      wide
      trigger={(props) => (
        <Button icon={Plus} {...props}>
          {label}
        </Button>
      )}
    >
      {(close) => (
        <SubjectChooser
          {...chooser}
          onPick={(syntax) => {
            close();
            onPick(syntax);
          }}
        />
      )}
    </Popover>
  );
}

/** For a chip that goes when it is pressed, and so hands the keyboard's focus to its neighbour. */
export function usedUp(add: () => void) {
  return ({ currentTarget: chip }: MouseEvent<HTMLElement>) => {
    const neighbour = chip.nextElementSibling ?? chip.previousElementSibling;
    (neighbour as HTMLElement | null)?.focus({ preventScroll: true });
    add();
  };
}

/** Whole sentences, each added by one click and then changed like any other. */
export function ReadyMade({ offers }: { offers: [label: string, add: () => void][] }) {
  if (offers.length === 0) return null;
  return (
    <div role="group" aria-label="Ready-made" className="flex flex-wrap items-center gap-1.5">
      <span className="mr-1 text-[13px] text-muted">Ready-made</span>
      {offers.map(([label, add]) => (
        <Chip key={label} adds onClick={usedUp(add)}>
          {label}
        </Chip>
      ))}
    </div>
  );
}
