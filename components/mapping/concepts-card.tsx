import { Pencil, Plus, Trash2 } from 'lucide-react';
import { useMemo, useState } from 'react';
import { isFlat, type Concept } from '@/lib/dataset/mapping';
import { libraryScope } from '@/lib/language/check/library';
import { describeScales } from '@/lib/mapping/changes';
import { conceptProblem } from '@/lib/mapping/check-concepts';
import { tableNamed } from '@/lib/mapping/parts';
import { suggestConcepts } from '@/lib/mapping/suggest-concepts';
import { sentenceCase } from '@/lib/present/format';
import { Button, Chip, IconButton } from '../ui/button';
import { Card } from '../ui/card';
import { Table } from '../ui/table';
import { Binder, type Start } from './binder';
import { useManyCodes, type Editor } from './use-editor';

function Suggestions({ editor, onChoose }: { editor: Editor; onChoose(start: Start): void }) {
  const { mapping, base } = editor;
  const coded = mapping.tables.filter(
    ({ name, roles }) => roles.code && tableNamed(base, name)?.roles.person,
  );
  const lists = useManyCodes(
    editor,
    coded.map(({ name, roles }) => [name, roles.code!]),
  );
  const codes = Object.fromEntries(coded.map(({ name }, place) => [name, lists[place]]));
  const suggested = suggestConcepts(mapping, codes);
  if (suggested.length === 0) return null;
  return (
    <div role="group" aria-label="Suggested concepts" className="flex flex-wrap items-center gap-2">
      <span className="eyebrow">Suggested</span>
      {suggested.map(({ concept, table }) => (
        <Chip key={concept.name} adds onClick={() => onChoose({ heading: concept, table })}>
          {sentenceCase(concept.label)}
        </Chip>
      ))}
    </div>
  );
}

export function ConceptsCard({ editor }: { editor: Editor }) {
  const { mapping } = editor;
  const [start, setStart] = useState<Start>();
  const scope = useMemo(() => libraryScope(mapping), [mapping]);
  const remove = (concept: Concept) =>
    editor.edit((now) => ({ ...now, concepts: now.concepts.filter((other) => other !== concept) }));

  const rows = mapping.concepts.map((concept) => [
    <span key="name" className="font-medium">
      {concept.name}
    </span>,
    <span key="unit" className="whitespace-nowrap">
      {concept.unit}
    </span>,
    <div key="definition" className="space-y-0.5 wrap-anywhere">
      <code className="line-clamp-3 text-xs">{concept.expression}</code>
      {concept.scales && <p className="text-muted">{describeScales(concept)}</p>}
      <p className="text-red-800">{conceptProblem(concept, scope)}</p>
    </div>,
    <div key="actions" className="flex justify-end">
      <IconButton
        icon={Pencil}
        label={`Change ${concept.name}`}
        onClick={() => setStart({ heading: concept, existing: concept })}
      />
      <IconButton icon={Trash2} label={`Remove ${concept.name}`} onClick={() => remove(concept)} />
    </div>,
  ]);

  return (
    <Card
      title="Concepts"
      hint="Standard names for your local codes. A study that says “creatinine” then runs here as it does anywhere, in the same unit."
      action={
        <Button icon={Plus} onClick={() => setStart({})}>
          Bind a concept
        </Button>
      }
    >
      {mapping.layout === 'tables' && <Suggestions editor={editor} onChoose={setStart} />}
      {rows.length > 0 ? (
        <Table
          label="Concepts"
          columns={['Name', 'Unit', 'Stands for', { heading: 'Change', align: 'right' }]}
          rows={rows}
        />
      ) : (
        <p className="text-muted">
          {isFlat(mapping.layout)
            ? 'None is bound. A single table seldom needs any, as studies use its columns by name.'
            : 'None is bound yet. Start with the date of birth and sex, which give studies a patient’s age and sex.'}
        </p>
      )}
      {start && <Binder editor={editor} start={start} onClose={() => setStart(undefined)} />}
    </Card>
  );
}
