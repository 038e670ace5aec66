'use client';

import { X } from 'lucide-react';
import { useState } from 'react';
import { shortCitation } from '@/lib/literature/citation';
import { claimProblems, MAX_CLAIM_LENGTH, MAX_SOURCES, type Claim } from '@/lib/literature/gap';
import type { Paper } from '@/lib/literature/paper';
import { shorten } from '@/lib/present/shorten';
import { Button, IconButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field, Select, TextArea, withFields } from '../ui/field';
import { QuotePicker } from './quote-picker';

interface ClaimDialogProps {
  /** Absent for a new one. */
  claim: Claim | undefined;
  kept: Paper[];
  onSave(claim: Claim): void;
  onClose(): void;
}

export function ClaimDialog({ claim, kept, onSave, onClose }: ClaimDialogProps) {
  const [text, setText] = useState(claim?.text ?? '');
  const [sources, setSources] = useState(() =>
    (claim?.sources ?? []).flatMap(({ paperId, quote }) => {
      const paper = kept.find(({ id }) => id === paperId);
      return paper ? { paper, quote: quote ?? '' } : [];
    }),
  );
  const others = kept.filter(({ id }) => !sources.some(({ paper }) => paper.id === id));
  const edited = {
    text: text.trim(),
    sources: sources.map(({ paper, quote }) => ({
      paperId: paper.id,
      quote: quote.trim() || null,
    })),
  };
  const isSound =
    edited.text !== '' && sources.length > 0 && claimProblems(edited, kept).length === 0;

  return (
    <Dialog title={claim ? 'Edit the claim' : 'Add a claim'} onClose={onClose}>
      <form className="space-y-4" onSubmit={withFields(() => onSave(edited))}>
        <Field label="Claim" hint="One sentence. Wardlab adds the citations.">
          {(control) => (
            <TextArea
              {...control}
              value={text}
              maxLength={MAX_CLAIM_LENGTH}
              onChange={(event) => setText(event.target.value)}
            />
          )}
        </Field>
        {sources.map(({ paper, quote }, position) => (
          <div
            key={paper.id}
            role="group"
            aria-label={shortCitation(paper)}
            className="space-y-2 rounded-lg border border-line p-3"
          >
            <div className="flex items-start justify-between gap-2">
              <p className="font-semibold">{paper.title}</p>
              <IconButton
                icon={X}
                label={`Remove ${shortCitation(paper)}`}
                onClick={() => setSources(sources.toSpliced(position, 1))}
              />
            </div>
            <QuotePicker
              paper={paper}
              quote={quote}
              onChange={(next) => setSources(sources.with(position, { paper, quote: next }))}
            />
          </div>
        ))}
        {others.length > 0 && sources.length < MAX_SOURCES && (
          <Field
            label={sources.length > 0 ? 'Another paper that shows it' : 'The paper that shows it'}
          >
            {(control) => (
              <Select
                {...control}
                value=""
                onChange={({ target }) =>
                  setSources([...sources, { paper: others[Number(target.value)]!, quote: '' }])
                }
              >
                <option value="">Choose a kept paper</option>
                {others.map((paper, position) => (
                  <option key={paper.id} value={position}>
                    {shortCitation(paper)}: {shorten(paper.title, 70)}
                  </option>
                ))}
              </Select>
            )}
          </Field>
        )}
        <Button type="submit" look="primary" disabled={!isSound}>
          Save
        </Button>
      </form>
    </Dialog>
  );
}
