'use client';

import { Trash2 } from 'lucide-react';
import { describeTest } from '@/lib/language/english/english';
import type { Term } from '@/lib/language/term';
import type { ResolvedCriterion } from '@/lib/audit/resolve';
import {
  MAX_AUDIT_CRITERIA,
  MAX_POLICY_LINES,
  MAX_SENTENCE,
  type AuditCriterion,
} from '@/lib/study/kinds/audit';
import { FieldRow, NumbersField } from '../analysis-forms/fields';
import { ExpressionField } from '../cohort/expression-field';
import { useStudy } from '../study/study-context';
import { Chip, IconButton } from '../ui/button';
import { TextField } from '../ui/field';

interface TestFieldProps {
  label: string;
  text: string | undefined;
  /** Absent if the text has a mistake. */
  term: Term | undefined;
  placeholder: string;
  onChange(text: string): void;
}

export function TestField({ text = '', term, ...field }: TestFieldProps) {
  const { mapping } = useStudy().study;
  return (
    <div className="min-w-0 space-y-1">
      <ExpressionField {...field} value={text} invalid={text !== '' && !term} />
      {term && <p className="text-[13px] text-muted">Reads as: {describeTest(term, mapping)}.</p>}
    </div>
  );
}

interface CriterionProps {
  criterion: AuditCriterion;
  resolved: ResolvedCriterion | undefined;
  onChange(parts: Partial<AuditCriterion>): void;
}

function CriterionFields({ criterion, resolved, onChange }: CriterionProps) {
  const { label, met, ask, ambiguous, missing = '', lines = [] } = criterion;
  return (
    <div className="min-w-0 flex-1 space-y-3">
      <FieldRow>
        <TextField
          label="Criterion"
          maxLength={300}
          value={label}
          onChange={({ target }) => onChange({ label: target.value })}
        />
        <NumbersField
          label="Lines of the policy"
          values={lines}
          most={MAX_POLICY_LINES}
          accepts={(line) => Number.isSafeInteger(line) && line > 0}
          rule="Type line numbers, with commas between them."
          onChange={(next) => onChange({ lines: next })}
        />
      </FieldRow>
      {ask === undefined ? (
        <TestField
          label="Met when"
          placeholder="lactate.after(6h).max() <= 2"
          text={met}
          term={resolved?.met}
          onChange={(next) => onChange({ met: next })}
        />
      ) : (
        <TextField
          label="Question for the notes"
          hint="Yes must mean that the criterion is met."
          maxLength={MAX_SENTENCE}
          value={ask}
          onChange={({ target }) => onChange({ ask: target.value })}
        />
      )}
      <FieldRow>
        <TestField
          label="Ambiguous when"
          placeholder="Never"
          text={ambiguous}
          term={resolved?.ambiguous}
          onChange={(next) => onChange({ ambiguous: next || undefined })}
        />
        <TextField
          label="What is lacking if it cannot be decided"
          placeholder={label}
          maxLength={300}
          value={missing}
          onChange={({ target }) => onChange({ missing: target.value || undefined })}
        />
      </FieldRow>
    </div>
  );
}

interface CriteriaProps {
  criteria: AuditCriterion[];
  resolved: ResolvedCriterion[];
  onChange(criteria: AuditCriterion[]): void;
}

export function CriteriaFields({ criteria, resolved, onChange }: CriteriaProps) {
  const isFull = criteria.length >= MAX_AUDIT_CRITERIA;
  return (
    <div className="space-y-3">
      <ol aria-label="Criteria" className="space-y-3 empty:hidden">
        {criteria.map((criterion, place) => (
          <li key={place} className="flex gap-2 rounded-lg border border-line p-3">
            <CriterionFields
              criterion={criterion}
              resolved={resolved[place]}
              onChange={(parts) => onChange(criteria.with(place, { ...criterion, ...parts }))}
            />
            <IconButton
              icon={Trash2}
              label={`Remove criterion ${place + 1}`}
              onClick={() => onChange(criteria.toSpliced(place, 1))}
            />
          </li>
        ))}
      </ol>
      <div className="flex flex-wrap gap-2">
        <Chip
          adds
          disabled={isFull}
          onClick={() => onChange([...criteria, { label: '', met: '' }])}
        >
          A criterion from the data
        </Chip>
        <Chip
          adds
          disabled={isFull}
          onClick={() => onChange([...criteria, { label: '', ask: '' }])}
        >
          A criterion from the notes
        </Chip>
      </div>
    </div>
  );
}
