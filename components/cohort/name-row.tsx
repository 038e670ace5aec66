'use client';

import type { ReactNode } from 'react';
import { isFlat } from '@/lib/dataset/mapping';
import { withColumnLabels } from '@/lib/study/check';
import { removeName, withDefinition, withLabel } from '@/lib/study/edit';
import type { ValueKind } from '@/lib/study/reading';
import { labelOf } from '@/lib/study/spec';
import { useStudy } from '../study/study-context';
import { DefinitionRow } from './definition-row';
import { problemsAt } from './expression-field';

const KIND_NAMES: Record<ValueKind, string> = {
  number: 'number',
  boolean: 'yes or no',
  category: 'category',
  other: 'cannot be analysed',
};

const EXAMPLES = {
  variables: 'creatinine.before(48h).max()',
  outcomes: 'hospital_admission.after(30d).exists()',
};
const FLAT_EXAMPLES = { variables: 'weight / pow(height, 2)', outcomes: 'status == "died"' };

interface NameRowProps {
  section: 'variables' | 'outcomes';
  name: string;
  warning?: string;
  children?: ReactNode;
}

export function NameRow({ section, name, warning, children }: NameRowProps) {
  const { spec, editSpec, reading, problems, study } = useStudy();
  const own = <Value,>(record: Record<string, Value>) =>
    Object.hasOwn(record, name) ? record[name] : undefined;
  const read = own(reading.names);
  const warnings = warning ? [{ path: [], message: warning }] : [];
  const title = labelOf(withColumnLabels(spec, reading), name);
  const notes = [
    read && KIND_NAMES[read.kind],
    read?.unit && !title.includes(`(${read.unit})`) && read.unit,
    section === 'variables' && read?.afterOutcome && 'known only after the outcome',
  ].filter(Boolean);
  return (
    <DefinitionRow
      title={title}
      label={own(spec.labels) ?? ''}
      expression={own(spec[section])}
      example={(isFlat(study.mapping.layout) ? FLAT_EXAMPLES : EXAMPLES)[section]}
      reading={read?.text}
      problems={[...problemsAt(problems, section, name), ...warnings]}
      badge={read && <span className="text-xs font-normal text-muted">· {notes.join(' · ')}</span>}
      onLabel={(label) => editSpec((current) => withLabel(current, name, label))}
      onExpression={(expression) =>
        editSpec((current) => withDefinition(current, section, { name, expression }))
      }
      onRemove={() => editSpec((current) => removeName(current, name))}
    >
      {children}
      <p className="text-[13px] text-muted">
        Other expressions call it <code>{name}</code>.
      </p>
    </DefinitionRow>
  );
}
