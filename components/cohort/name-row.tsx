'use client';

import type { ReactNode } from 'react';
import { isYesOrNo } from '@/lib/builder/edits';
import { isOutdated, labelFor } from '@/lib/builder/labels';
import { readSentence } from '@/lib/builder/read';
import type { Sentence } from '@/lib/builder/sentence';
import { parsed } from '@/lib/builder/trees';
import { isFlat } from '@/lib/dataset/mapping';
import { lateNames, withColumnLabels } from '@/lib/study/check/check';
import {
  modelOf,
  removeName,
  withDefinition,
  withLabel,
  withOutcomeKind,
} from '@/lib/study/forms/edit';
import type { ValueKind } from '@/lib/study/reading';
import { labelOf, type StudySpec } from '@/lib/study/spec';
import { useBuilder } from '../builder/builder-context';
import { SentenceEditor } from '../builder/sentence-editor';
import { useStudy } from '../study/study-context';
import { AdviceNotes } from './advice';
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

const MODEL_REMOVED = 'Only a yes or a no can be predicted, so the model was removed.';

interface NameRowProps {
  section: 'variables' | 'outcomes';
  name: string;
  warning?: string;
  /** Labels that the author clicked and never wrote, which an edit is free to replace. */
  readyMade?: string[];
  children?: ReactNode;
}

/** A variable or an outcome. */
export function NameRow({ section, name, warning, readyMade, children }: NameRowProps) {
  const { spec, editSpec, reading, problems, study } = useStudy();
  const { lexicons, justAdded, undoable } = useBuilder();
  const lexicon = lexicons.study;
  const own = <Value,>(record: Record<string, Value>) =>
    Object.hasOwn(record, name) ? record[name] : undefined;
  const read = own(reading.names);
  const expression = own(spec[section]);
  const title = labelOf(own(spec.labels) ? spec : withColumnLabels(spec, reading), name);
  const notes = [
    read && KIND_NAMES[read.kind],
    read?.unit && !title.includes(`(${read.unit})`) && read.unit,
    section === 'variables' && read?.afterOutcome && 'known only after the outcome',
  ].filter(Boolean);

  function rewrite(after: string, sentence?: Sentence) {
    const edit = { before: expression ?? '', after };
    const isStale = isOutdated(title, edit, lexicon, readyMade);
    const label = isStale ? labelFor(after, lexicon) : undefined;
    const old = parsed(edit.before);
    const wasBinary = old && isYesOrNo(readSentence(old).test, lexicon);
    const isBinary = sentence && isYesOrNo(sentence.test, lexicon);
    function change(current: StudySpec): StudySpec {
      const next = withDefinition(current, section, { name, label, expression: after });
      if (section === 'variables' || isBinary === undefined || isBinary === wasBinary) return next;
      return withOutcomeKind(next, name, isBinary, lateNames(reading));
    }
    const losesModel = modelOf(spec) && !modelOf(change(spec));
    if (losesModel) undoable(MODEL_REMOVED, () => editSpec(change));
    else editSpec(change);
  }

  return (
    <DefinitionRow
      {...{ title, expression, lexicon, warning }}
      heading={
        <p className="font-medium">
          {title}{' '}
          {read && (
            <span className="inline-block text-xs font-normal text-muted">
              · {notes.join(' · ')}
            </span>
          )}
        </p>
      }
      label={own(spec.labels) ?? ''}
      sentence={
        expression !== undefined && (
          <SentenceEditor
            expression={expression}
            place={{ lexicon, use: section, name }}
            onChange={rewrite}
          />
        )
      }
      advice={section === 'outcomes' && <AdviceNotes about={{ part: 'outcome', name }} />}
      folds={section === 'variables'}
      startsOpen={section === 'variables' && justAdded === name}
      example={(isFlat(study.mapping.layout) ? FLAT_EXAMPLES : EXAMPLES)[section]}
      reading={read?.text}
      problems={problemsAt(problems, section, name)}
      onLabel={(label) => editSpec((current) => withLabel(current, name, label))}
      onExpression={(text) => rewrite(text)}
      onRemove={() => editSpec((current) => removeName(current, name))}
    >
      {children}
      <p className="text-[13px] text-muted">
        In the study file and its results, this is <code>{name}</code>.
      </p>
    </DefinitionRow>
  );
}
