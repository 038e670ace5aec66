'use client';

import { useState } from 'react';
import type { VariableOffer } from '@/lib/study/offers';
import { Button, Chip } from '../ui/button';
import { Input } from '../ui/field';

interface VariablePickerProps {
  offers: VariableOffer[];
  onAdd(offers: VariableOffer[]): void;
  onClose(): void;
}

export function VariablePicker({ offers, onAdd, onClose }: VariablePickerProps) {
  const [sought, setSought] = useState('');
  const words = sought.toLowerCase().split(/\s+/);
  const found = offers.filter(({ name, subject }) =>
    words.every((word) => `${name} ${subject.label}`.toLowerCase().includes(word)),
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
      {found.length === 0 && (
        <p className="text-muted">
          {sought
            ? 'Nothing has that name. You can write it as an expression.'
            : 'All have been added.'}
        </p>
      )}
    </div>
  );
}
