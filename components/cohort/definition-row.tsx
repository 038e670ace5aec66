'use client';

import { Pencil, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { sentenceCase, withFullStop } from '@/lib/present/format';
import type { Problem } from '@/lib/study/reading';
import { useStudy } from '../study/study-context';
import { IconButton } from '../ui/button';
import { TextField } from '../ui/field';
import { ExpressionField, Problems } from './expression-field';

interface DefinitionRowProps {
  /** What the row is called, whether or not the author has given it a label. */
  title: string;
  label: string;
  /** Absent for a column that is used as it is. */
  expression?: string;
  example: string;
  reading: string | null | undefined;
  problems: Problem[];
  badge?: ReactNode;
  /** More buttons, and more controls for when the row is open. */
  actions?: ReactNode;
  children?: ReactNode;
  onLabel(label: string): void;
  onExpression(expression: string): void;
  onRemove(): void;
}

function bareWords(text: string): string {
  return text
    .replace(/ \(years\)$/, '')
    .replaceAll('_', ' ')
    .toLowerCase();
}

/** A criterion, variable or outcome: its label, what it means in words, and a way to change it. */
export function DefinitionRow(props: DefinitionRowProps) {
  const { title, expression, reading, problems } = props;
  const { readOnly } = useStudy();
  const [open, setOpen] = useState(expression === '');
  const saysNoMore = bareWords(reading ?? '') === bareWords(title);

  return (
    <li aria-label={title} className="space-y-2 py-2.5">
      <div className="flex items-start gap-1">
        <div className="min-w-0 flex-1 pt-0.5">
          <p className="font-medium">
            {title} {props.badge}
          </p>
          {reading && !saysNoMore && (
            <p className="text-[13px] text-muted">{withFullStop(sentenceCase(reading))}</p>
          )}
          {expression !== '' && <Problems problems={problems} text={expression} />}
        </div>
        {!readOnly && props.actions}
        <IconButton
          icon={Pencil}
          label={`Edit ${title}`}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        />
        {!readOnly && <IconButton icon={X} label={`Remove ${title}`} onClick={props.onRemove} />}
      </div>
      {open && (
        <fieldset disabled={readOnly} className="min-w-0 space-y-3 rounded-lg bg-canvas p-3.5">
          <TextField
            label="Label"
            value={props.label}
            placeholder={title}
            maxLength={300}
            onChange={(event) => props.onLabel(event.target.value)}
          />
          {expression !== undefined && (
            <ExpressionField
              label="Expression"
              value={expression}
              placeholder={props.example}
              invalid={expression !== '' && problems.length > 0}
              onChange={props.onExpression}
            />
          )}
          {props.children}
        </fieldset>
      )}
    </li>
  );
}

export function Rows({ children }: { children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <ol className="divide-y divide-line border-y border-line last:-mb-2.5 last:border-b-0">
      {children}
    </ol>
  );
}
