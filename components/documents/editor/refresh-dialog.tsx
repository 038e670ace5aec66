'use client';

import { RefreshCw } from 'lucide-react';
import { useId, useState } from 'react';
import { textOf, type Line } from '@/lib/editing/lines';
import { settle, staleIn, type Choice as Outcome, type Stale } from '@/lib/editing/overlay';
import { useAction } from '../../api/use-action';
import { refreshWhatFollows } from '../../study/editors';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Choice } from '../../ui/field';
import { Failure, Warnings } from '../../ui/notice';
import { Wording } from '../wording';
import { saveSection, type EditableSection, type SectionAddress } from './section-session';

const OUTCOMES: [Outcome, string][] = [
  ['merged', 'My edits, with Wardlab’s changes'],
  ['mine', 'My wording as it is'],
  ['template', 'Wardlab’s new wording'],
];

const wordsOf = (line: Line | null) => (line ? textOf(line) : '');

interface PassageProps {
  stale: Stale;
  chosen: Outcome;
  onChoose(outcome: Outcome): void;
}

function StalePassage({
  stale: { reason, was, now, choices, clashes },
  chosen,
  onChoose,
}: PassageProps) {
  const name = useId();
  // Where merging adds nothing to the author's wording, the two are one choice.
  const offered = OUTCOMES.filter(
    ([outcome]) => outcome !== 'mine' || wordsOf(choices.mine) !== wordsOf(choices.merged),
  );
  return (
    <li className="space-y-2.5 py-4 first:pt-0">
      <p className="eyebrow">
        {reason === 'figures'
          ? 'A figure or citation in your text has changed'
          : 'What Wardlab writes here has changed'}
      </p>
      <p className="rounded-lg bg-canvas p-3">
        <Wording before={wordsOf(was)} after={wordsOf(now)} />
      </p>
      {reason === 'figures' && (
        <p className="text-[13px] text-muted">Check that your words still fit it.</p>
      )}
      {clashes && (
        <Warnings
          warnings={[
            'You changed the same words, so this change cannot be made in full. Check that yours are still true.',
          ]}
        />
      )}
      {reason === 'wording' &&
        offered.map(([outcome, label]) => (
          <Choice
            key={outcome}
            type="radio"
            name={name}
            label={label}
            hint={wordsOf(choices[outcome]) || 'The paragraph is left out.'}
            checked={chosen === outcome}
            onChange={() => onChoose(outcome)}
          />
        ))}
    </li>
  );
}

interface RefreshProps {
  address: SectionAddress;
  section: EditableSection;
  onClose(): void;
}

export function RefreshDialog({ address, section, onClose }: RefreshProps) {
  const { template: base, stamp } = section;
  const places = section.places ?? [];
  const stale = staleIn(places);
  const [chosen, setChosen] = useState<Record<number, Outcome>>({});
  const outcomeOf = (each: Stale) => chosen[stale.indexOf(each)] ?? 'merged';
  const refreshing = useAction(async () => {
    await saveSection(
      address,
      { base, stamp, lines: settle(places, outcomeOf) },
      'refreshed',
    ).finally(refreshWhatFollows);
    onClose();
  });
  return (
    <Dialog title={`Refresh “${address.heading}”`} wide onClose={onClose}>
      <ul className="divide-y divide-line">
        {stale.map((each, place) => (
          <StalePassage
            key={place}
            stale={each}
            chosen={outcomeOf(each)}
            onChoose={(outcome) => setChosen({ ...chosen, [place]: outcome })}
          />
        ))}
      </ul>
      <Failure error={refreshing.error} />
      <Button
        look="primary"
        icon={RefreshCw}
        busy={refreshing.isPending}
        onClick={() => refreshing.mutate()}
      >
        Refresh the section
      </Button>
    </Dialog>
  );
}
