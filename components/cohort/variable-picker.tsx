'use client';

import { useState } from 'react';
import { searchAmong } from '@/lib/codes/search';
import type { VariableOffer } from '@/lib/study/forms/offers';
import { Button, Chip } from '../ui/button';
import { Input } from '../ui/field';

interface VariablePickerProps {
  offers: VariableOffer[];
  onAdd(offers: VariableOffer[]): void;
  onClose(): void;
}

export function VariablePicker({ offers, onAdd, onClose }: VariablePickerProps) {
  const [sought, setSought] = useState('');
  const found = searchAmong(
    offers,
    ({ name, subject }) => ({ text: `${name} ${subject.label}` }),
    sought,
  );
  const groups = [...new Set(found.map(({ group }) => group))];

  return (
    <div
      role="group"
      aria-label="Variables to add"
      className="space-y-3 rounded-lg bg-canvas p-3.5"
    >
      <div className="flex gap-2">
        <Input
          type="search"
          aria-label="Find a variable"
          placeholder="Find a variable"
          value={sought}
          autoFocus
          onChange={(event) => setSought(event.target.value)}
        />
        <Button onClick={onClose}>Done</Button>
      </div>
      <div className="max-h-96 space-y-3 overflow-y-auto p-0.5">
        {groups.map((group) => {
          const members = found.filter((offer) => offer.group === group);
          return (
            <div key={group} role="group" aria-label={group} className="space-y-1.5">
              <p className="flex items-baseline justify-between gap-3">
                <span className="eyebrow">{group}</span>
                {members.length > 2 && (
                  <button
                    type="button"
                    className="min-h-6 shrink-0 text-[13px] link"
                    onClick={() => onAdd(members)}
                  >
                    Add all {members.length}
                  </button>
                )}
              </p>
              <div className="flex flex-wrap gap-1.5">
                {members.map((offer) => (
                  <Chip key={offer.name} adds onClick={() => onAdd([offer])}>
                    {offer.subject.label}
                  </Chip>
                ))}
              </div>
            </div>
          );
        })}
      </div>
      {found.length === 0 && (
        <p className="text-muted">
          {sought ? 'Nothing has that name. You can build it instead.' : 'All have been added.'}
        </p>
      )}
    </div>
  );
}
