'use client';

import { useState } from 'react';
import { Choice, TextField } from '../ui/field';

/** Read it with `readOpenReason`. */
export function PolicyFields({ openReason }: { openReason: string | null }) {
  const [open, setOpen] = useState(openReason !== null);
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-1.5 font-medium">Protection</legend>
      <Choice
        type="radio"
        name="policy"
        value="protected"
        label="Protected"
        hint="Small counts are hidden, and analysis needs an approved protocol."
        checked={!open}
        onChange={() => setOpen(false)}
      />
      <Choice
        type="radio"
        name="policy"
        value="open"
        label="Open"
        hint="Exact figures and no approval: for public or synthetic data, or a researcher’s own chart review."
        checked={open}
        onChange={() => setOpen(true)}
      />
      {open && (
        <TextField
          label="Why it needs no protection"
          name="openReason"
          defaultValue={openReason ?? ''}
          maxLength={500}
          required
        />
      )}
    </fieldset>
  );
}

export function readOpenReason(field: (name: string) => string): string | null {
  return field('policy') === 'open' ? field('openReason') : null;
}
