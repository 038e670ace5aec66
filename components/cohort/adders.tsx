'use client';

import { Code, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { TextField, withFields } from '../ui/field';

interface AddersProps {
  /** Ready-made pieces, as chips. */
  chips?: ReactNode[];
  /** The button that opens `form`. */
  opener: string;
  form(close: () => void): ReactNode;
  /** Starts a definition with this label and an empty expression. */
  onWrite(label: string): void;
}

function LabelForm({ onWrite, onClose }: { onWrite(label: string): void; onClose(): void }) {
  const submit = withFields((field) => {
    onWrite(field('label').trim());
    onClose();
  });
  return (
    <form className="flex flex-wrap items-end gap-2 rounded-lg bg-canvas p-3.5" onSubmit={submit}>
      <div className="flex-1 basis-52">
        <TextField label="What will you call it?" name="label" maxLength={300} required autoFocus />
      </div>
      <Button type="submit" look="primary">
        Continue
      </Button>
      <Button onClick={onClose}>Cancel</Button>
    </form>
  );
}

/** The three ways to add to a list: click a ready-made piece, fill in a form, or write it. */
export function Adders({ chips = [], opener, form, onWrite }: AddersProps) {
  const [open, setOpen] = useState<'form' | 'label' | null>(null);
  const close = () => setOpen(null);
  if (useStudy().readOnly) return null;
  if (open === 'form') return form(close);
  if (open === 'label') return <LabelForm onWrite={onWrite} onClose={close} />;
  return (
    <div className="space-y-3">
      {chips.length > 0 && <div className="flex flex-wrap gap-1.5">{chips}</div>}
      <div className="flex flex-wrap gap-2">
        <Button icon={Plus} onClick={() => setOpen('form')}>
          {opener}
        </Button>
        <Button look="quiet" icon={Code} onClick={() => setOpen('label')}>
          Write an expression
        </Button>
      </div>
    </div>
  );
}
