import { useState } from 'react';
import type { Concept } from '@/lib/dataset/mapping';
import { bindingOf } from '@/lib/mapping/bind';
import { tableNamed } from '@/lib/mapping/parts';
import { STANDARD_CONCEPTS, standardConcept, type ConceptHeading } from '@/lib/mapping/standard';
import { likelyColumn, tablesFor } from '@/lib/mapping/suggest-concepts';
import { sentenceCase } from '@/lib/present/format';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field, Select, TextField } from '../ui/field';
import { Notice } from '../ui/notice';
import { AttributeBinder } from './bind-attribute';
import { ExpressionBinder } from './bind-expression';
import { MeasurementBinder } from './bind-measurement';
import { RowsBinder } from './bind-rows';
import type { Editor } from './use-editor';

export interface Start {
  heading?: ConceptHeading;
  table?: string;
  existing?: Concept;
}

const KINDS: Record<Concept['kind'], { name: string; needs: string }> = {
  attribute: { name: 'About the patient', needs: 'one row for each patient' },
  measurement: { name: 'Measurement', needs: 'a patient’s id, and a value or a time' },
  condition: { name: 'Diagnosis', needs: 'a patient’s id and a code' },
  drug: { name: 'Drug', needs: 'a patient’s id and a code' },
  encounter: { name: 'Stay, visit or procedure', needs: 'a patient’s id and a time' },
};
const BINDERS = {
  attribute: AttributeBinder,
  measurement: MeasurementBinder,
  condition: RowsBinder,
  drug: RowsBinder,
  encounter: RowsBinder,
};
const OWN = 'another';
const BLANK: ConceptHeading = { name: '', label: '', kind: 'measurement' };

interface HeadingProps {
  heading: ConceptHeading;
  onChange(heading: ConceptHeading): void;
}

function OwnHeading({ heading, onChange }: HeadingProps) {
  const field = (key: 'name' | 'label' | 'unit', label: string, hint?: string) => (
    <TextField
      label={label}
      hint={hint}
      value={heading[key] ?? ''}
      maxLength={100}
      onChange={({ target }) => onChange({ ...heading, [key]: target.value })}
    />
  );
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      {field('name', 'Name', 'As a study writes it: troponin_t')}
      {field('label', 'In a sentence', 'As a report reads: troponin T')}
      <Field label="Kind">
        {(control) => (
          <Select
            {...control}
            value={heading.kind}
            onChange={(e) => onChange({ ...heading, kind: e.target.value as Concept['kind'] })}
          >
            {Object.entries(KINDS).map(([kind, { name }]) => (
              <option key={kind} value={kind}>
                {name}
              </option>
            ))}
          </Select>
        )}
      </Field>
      {heading.kind === 'measurement' && field('unit', 'Unit that studies see')}
    </div>
  );
}

function ConceptField(props: { editor: Editor; value: string; onChange(name: string): void }) {
  const bound = new Set(props.editor.mapping.concepts.map(({ name }) => name));
  const free = STANDARD_CONCEPTS.filter(({ name }) => !bound.has(name));
  return (
    <Field label="Concept">
      {(control) => (
        <Select {...control} value={props.value} onChange={(e) => props.onChange(e.target.value)}>
          <option value="" disabled>
            Choose…
          </option>
          {Object.entries(KINDS).map(([kind, group]) => (
            <optgroup key={kind} label={group.name}>
              {free
                .filter((concept) => concept.kind === kind)
                .map(({ name, label, unit }) => (
                  <option key={name} value={name}>
                    {sentenceCase(label) + (unit ? ` (${unit})` : '')}
                  </option>
                ))}
            </optgroup>
          ))}
          <option value={OWN}>Another, that I name…</option>
        </Select>
      )}
    </Field>
  );
}

export function Binder({
  editor,
  start,
  onClose,
}: {
  editor: Editor;
  start: Start;
  onClose(): void;
}) {
  const { mapping } = editor;
  const { existing } = start;
  const [bound] = useState(() => existing && bindingOf(existing, mapping));
  const [choice, setChoice] = useState(start.heading?.name ?? '');
  const [heading, setHeading] = useState(start.heading ?? BLANK);
  const [tableName, setTableName] = useState(start.table ?? bound?.table);
  const [isWritten, setWritten] = useState(existing !== undefined && !bound?.isPicked);

  const tables = tablesFor(heading.kind, mapping);
  const table = tables.find(({ name }) => name === tableName) ?? tables[0];
  const KindBinder = BINDERS[heading.kind];
  const shared = { editor, heading, existing, onClose };
  const isOwn = choice !== '' && !standardConcept(choice);
  const isUnsaved = table?.roles.person !== tableNamed(editor.base, table?.name)?.roles.person;

  function choose(name: string) {
    setChoice(name);
    const chosen = standardConcept(name) ?? BLANK;
    setHeading(chosen);
    setTableName(
      tablesFor('measurement', mapping).find((each) => likelyColumn(chosen, each))?.name,
    );
  }

  return (
    <Dialog title={existing ? `Change ${existing.name}` : 'Bind a concept'} onClose={onClose}>
      <div className="grid gap-4 sm:grid-cols-2">
        {!existing && <ConceptField editor={editor} value={choice} onChange={choose} />}
        {choice && table && !isWritten && (
          <Field label="Table">
            {(control) => (
              <Select
                {...control}
                value={table.name}
                onChange={(e) => setTableName(e.target.value)}
              >
                {tables.map(({ name }) => (
                  <option key={name}>{name}</option>
                ))}
              </Select>
            )}
          </Field>
        )}
      </div>
      {isOwn && <OwnHeading heading={heading} onChange={setHeading} />}
      {choice && isWritten && <ExpressionBinder key={choice} {...shared} />}
      {choice && !isWritten && !table && (
        <Notice tone="caution">
          It needs a table with {KINDS[heading.kind].needs}. Set that under Tables first.
        </Notice>
      )}
      {choice && !isWritten && table && isUnsaved && (
        <Notice tone="caution">
          Save the patient’s id of {table.name} first, so that its patients can be counted.
        </Notice>
      )}
      {choice && !isWritten && table && !isUnsaved && (
        <KindBinder
          key={`${choice} ${heading.kind} ${table.name}`}
          {...shared}
          table={table}
          codes={bound?.table === table.name ? bound.codes : undefined}
          specimens={bound?.table === table.name ? bound.specimens : undefined}
        />
      )}
      {choice && (
        <Button look="quiet" className="-ml-3.5" onClick={() => setWritten(!isWritten)}>
          {isWritten ? 'Pick from a table instead' : 'Write an expression instead'}
        </Button>
      )}
    </Dialog>
  );
}
