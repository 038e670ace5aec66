'use client';

import { useState } from 'react';
import { isFlat } from '@/lib/dataset/mapping';
import type { StudySpec } from '@/lib/study/spec';
import type { EntrySuggestion } from '@/lib/study/suggestions';
import { Editable } from '../study/step-frame';
import { useStudy } from '../study/study-context';
import { Card } from '../ui/card';
import { Field, Select } from '../ui/field';
import { ExpressionField, Problems, problemsAt } from './expression-field';
import { GroupedOptions } from './grouped-options';

const OWN = 'own';
const PARTS = [
  ['entry', 'Entry expression'],
  ['index', 'Index expression'],
] as const;

function EntryChoice({ entries }: { entries: EntrySuggestion[] }) {
  const { spec, editSpec, problems } = useStudy();
  const { entry, index } = spec.cohort;
  const match = entries.find((each) => each.entry === entry && each.index === index);
  const [writing, setWriting] = useState(false);
  const isOwn = writing || (!match && Boolean(entry || index));
  const change = (parts: Partial<StudySpec['cohort']>) =>
    editSpec((current) => ({ ...current, cohort: { ...current.cohort, ...parts } }));

  function choose(label: string) {
    const chosen = entries.find((each) => each.label === label);
    setWriting(!chosen);
    if (chosen) change({ entry: chosen.entry, index: chosen.index });
  }

  return (
    <Editable className="space-y-3">
      {entries.length > 0 && (
        <Field label="What is counted, and from when">
          {(control) => (
            <Select
              {...control}
              value={isOwn ? OWN : (match?.label ?? '')}
              onChange={(event) => choose(event.target.value)}
            >
              <option value="" disabled>
                Choose…
              </option>
              <GroupedOptions options={entries.map((each) => ({ ...each, value: each.label }))} />
              <option value={OWN}>Something else, written as an expression</option>
            </Select>
          )}
        </Field>
      )}
      {isOwn &&
        PARTS.map(([part, label]) => (
          <div key={part} className="space-y-1">
            <ExpressionField
              label={label}
              value={spec.cohort[part] ?? ''}
              placeholder={entries[0]?.[part]}
              invalid={problemsAt(problems, 'cohort', part).length > 0}
              onChange={(text) => {
                setWriting(true);
                change({ [part]: text || undefined });
              }}
            />
            <Problems problems={problemsAt(problems, 'cohort', part)} text={spec.cohort[part]} />
          </div>
        ))}
    </Editable>
  );
}

export function EntryCard({ entries }: { entries: EntrySuggestion[] }) {
  const { reading, study } = useStudy();
  const [table] = study.mapping.tables;
  const flat = isFlat(study.mapping.layout);
  return (
    <Card title="Entry">
      <EntryChoice entries={entries} />
      {reading.entry && (
        <p className="text-muted">
          The cohort starts from <strong className="font-medium text-ink">{reading.entry}</strong>.{' '}
          {reading.index && (
            <>
              The index, from which everything is timed, is{' '}
              <strong className="font-medium text-ink">{reading.index}</strong>.
            </>
          )}
          {flat &&
            (table?.roles.person
              ? `Records with the same ${table.roles.person} are one patient.`
              : 'Each record counts as a different patient.')}
        </p>
      )}
    </Card>
  );
}
