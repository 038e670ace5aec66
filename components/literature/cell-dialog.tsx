'use client';

import { useState } from 'react';
import { shortCitation } from '@/lib/literature/citation';
import {
  cellProblem,
  COLUMNS,
  MAX_CELL_LENGTH,
  type Cell,
  type Column,
} from '@/lib/literature/evidence';
import type { Paper } from '@/lib/literature/paper';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field, TextArea, withFields } from '../ui/field';
import { Failure } from '../ui/notice';
import { QuotePicker } from './quote-picker';

interface CellDialogProps {
  paper: Paper;
  column: Column;
  cell: Cell | undefined;
  onSave(cell: Cell | null): Promise<void>;
  onClose(): void;
}

export function CellDialog({ paper, column, cell, onSave, onClose }: CellDialogProps) {
  const [text, setText] = useState(cell?.text ?? '');
  const [quote, setQuote] = useState(cell?.quote ?? '');
  const saving = useAction(async (next: Cell | null) => {
    await onSave(next);
    onClose();
  });
  const { name, hint } = COLUMNS[column];
  const isAsItWas = cell?.text === text && cell.quote === quote;
  const edited: Cell = {
    text,
    quote: quote.trim() || null,
    origin: isAsItWas ? cell.origin : 'person',
  };

  return (
    <Dialog title={`${name}: ${shortCitation(paper)}`} onClose={onClose}>
      <form className="space-y-4" onSubmit={withFields(() => saving.mutate(edited))}>
        <Field label={hint}>
          {(control) => (
            <TextArea
              {...control}
              value={text}
              maxLength={MAX_CELL_LENGTH}
              onChange={(event) => setText(event.target.value)}
              required
            />
          )}
        </Field>
        <QuotePicker
          paper={paper}
          quote={quote}
          onChange={(next) => {
            // Until something else is typed, the cell is the quotation itself.
            if (text === '' || text === quote) setText(next.slice(0, MAX_CELL_LENGTH));
            setQuote(next);
          }}
        />
        <Failure error={saving.error} />
        <div className="flex gap-2">
          <Button
            type="submit"
            look="primary"
            busy={saving.isPending}
            disabled={cellProblem(paper, edited) !== null}
          >
            Save
          </Button>
          {cell && <Button onClick={() => saving.mutate(null)}>Empty the cell</Button>}
        </div>
      </form>
    </Dialog>
  );
}
