'use client';

import { ChevronRight, Copy, Trash2 } from 'lucide-react';
import { methodOf, titleOf } from '@/lib/present/analysis-settings';
import type { Analysis } from '@/lib/study/spec';
import { isFilledIn, QUESTIONS } from '@/lib/study/forms/starters';
import { AnalysisForm } from '../analysis-forms/analysis-form';
import { useChoices } from '../analysis-forms/form-context';
import { CardEditor } from '../checklist/card-editor';
import { Problems, problemsAt } from '../cohort/expression-field';
import { Editable } from '../study/step-frame';
import { useStudy } from '../study/study-context';
import { IconButton } from '../ui/button';
import { Badge } from '../ui/notice';
import { BeforeTraining } from './before-training';

interface AnalysisRowProps {
  name: string;
  analysis: Analysis;
  isOpen: boolean;
  /** It has just been added, and takes the keyboard's focus. */
  isNew: boolean;
  onToggle(): void;
  onChange(analysis: Analysis): void;
  /** Absent when the study can hold no more. */
  onDuplicate?(): void;
  onRemove(title: string): void;
}

export function AnalysisRow(props: AnalysisRowProps) {
  const { name, analysis, isOpen, onDuplicate } = props;
  const { problems, readOnly } = useStudy();
  const { label } = useChoices();
  const isDraft = !isFilledIn(analysis);
  const title = isDraft ? QUESTIONS[analysis.kind].question : titleOf(analysis, label);
  const own = problemsAt(problems, 'analyses', name);
  return (
    <li aria-label={title} className="py-2">
      <div className="flex items-start gap-1">
        <button
          type="button"
          autoFocus={props.isNew}
          aria-expanded={isOpen}
          className="flex min-w-0 flex-1 gap-1.5 rounded-md py-1 text-left"
          onClick={props.onToggle}
        >
          <ChevronRight
            aria-hidden
            className={`mt-0.5 size-4 shrink-0 text-muted ${isOpen ? 'rotate-90' : ''}`}
          />
          <span className="min-w-0 flex-1 wrap-anywhere">
            <span className="font-semibold">{title}</span>{' '}
            {(isDraft || own.length > 0) && <Badge tone="caution">Needs finishing</Badge>}
            <span className="block text-[13px] text-muted">
              {isDraft ? 'It joins the study once each “Choose…” is answered.' : methodOf(analysis)}
            </span>
          </span>
        </button>
        {!readOnly && (
          <>
            <IconButton
              icon={Copy}
              label={`Duplicate ${title}`}
              disabled={isDraft || !onDuplicate}
              onClick={onDuplicate}
            />
            <IconButton
              icon={Trash2}
              label={`Remove ${title}`}
              onClick={() => props.onRemove(title)}
            />
          </>
        )}
      </div>
      <div className="ml-5.5 space-y-4 pt-2 pb-2 empty:hidden">
        {isOpen && (
          <Editable className="space-y-4">
            <AnalysisForm name={name} analysis={analysis} onChange={props.onChange} />
          </Editable>
        )}
        <Problems problems={own} />
        {isOpen && !isDraft && analysis.kind === 'prediction' && <BeforeTraining name={name} />}
        {isOpen && !isDraft && analysis.kind === 'checklist' && (
          <CardEditor name={name} analysis={analysis} onChange={props.onChange} />
        )}
      </div>
    </li>
  );
}
