'use client';

import { Copy, Pencil, Plus, Ruler, X } from 'lucide-react';
import { useState } from 'react';
import { BLANK_PATIENT, MAX_TEST_PATIENTS, type DraftPatient } from '@/lib/skills/drafts/draft';
import { newBoundaryCases, type CaseResult } from '@/lib/skills/drafts/verify';
import { skillsOf } from '@/lib/skills/local';
import { conceptsUnder, finderOf } from '@/lib/skills/uses';
import { conceptList, recordWords, valueWords } from '@/lib/skills/words';
import { useAction } from '../api/use-action';
import { Button, Chip, IconButton } from '../ui/button';
import { Card } from '../ui/card';
import { Choice, Input, TextField } from '../ui/field';
import { Badge, Failure } from '../ui/notice';
import { RecordEditor } from './record-editor';
import type { Editing } from './use-draft';

/** What the skill gives is shown only once someone has said what it should. */
function Result({ result }: { result: CaseResult | undefined }) {
  if (!result) return null;
  if (result.status === 'passed') return <Badge tone="good">Passes</Badge>;
  if (result.status === 'unanswered') return <Badge tone="caution">Needs your answer</Badge>;
  if (result.status !== 'failed') return <Badge tone="bad">Cannot be read</Badge>;
  return <Badge tone="bad">Fails: it gives {valueWords(result.gives)}</Badge>;
}

function Expected({
  expect,
  isYesOrNo,
  onChange,
}: {
  expect: string;
  isYesOrNo: boolean;
  onChange(expect: string): void;
}) {
  return (
    <div role="group" aria-label="The right answer" className="flex flex-wrap items-center gap-1.5">
      <span className="mr-1 text-[13px] text-muted">The right answer is</span>
      {!isYesOrNo && (
        <Input
          aria-label="Expected answer"
          maxLength={200}
          className="min-h-7! w-28 py-0.5!"
          value={expect === 'null' ? '' : expect}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
      {(isYesOrNo ? ['true', 'false', 'null'] : ['null']).map((answer) => (
        <Chip key={answer} aria-pressed={expect === answer} onClick={() => onChange(answer)}>
          {valueWords(answer)}
        </Chip>
      ))}
    </div>
  );
}

interface PatientRowProps {
  editing: Editing;
  place: number;
  isOpen: boolean;
  onOpen(place: number | undefined): void;
}

function PatientRow({
  editing: { draft, set, verified, setting, guideline },
  place,
  isOpen,
  onOpen,
}: PatientRowProps) {
  const { patients } = draft;
  const patient = patients[place]!;
  const title = patient.name.trim() || `Patient ${place + 1}`;
  const change = (next: Partial<DraftPatient>) =>
    set({ patients: patients.with(place, { ...patient, ...next }) });
  const result = verified?.results[verified.of.patients.indexOf(patient)];
  const { bench, type } = verified?.runs ?? {};
  const find = bench && finderOf(skillsOf(bench.library));
  const settings = [
    ...Object.entries(patient.given).map(([name, value]) => `With ${name}: ${value}.`),
    ...(patient.without.length > 0 ? [`The dataset lacks ${conceptList(patient.without)}.`] : []),
  ];

  function copy() {
    const { given, without, facts } = patient;
    set({
      patients: patients.toSpliced(place + 1, 0, { ...BLANK_PATIENT, given, without, facts }),
    });
    onOpen(place + 1);
  }

  function remove() {
    set({ patients: patients.toSpliced(place, 1) });
    onOpen(undefined);
  }

  return (
    <li aria-label={title} className="space-y-1.5 py-3">
      <div className="flex items-start gap-1">
        <p className="flex min-w-0 flex-1 flex-wrap items-center gap-1.5 pt-1">
          <span className="mr-1 font-medium wrap-anywhere">{title}</span>
          {patient.boundary && <Badge>Boundary</Badge>}
          {patient.heldBack && <Badge tone="info">Held back</Badge>}
          {patient.byModel && <Badge>Model-labelled</Badge>}
        </p>
        <IconButton
          icon={Pencil}
          label={`Edit ${title}`}
          aria-expanded={isOpen}
          onClick={() => onOpen(isOpen ? undefined : place)}
        />
        <IconButton
          icon={Copy}
          label={`Copy ${title}`}
          disabled={patients.length >= MAX_TEST_PATIENTS}
          onClick={copy}
        />
        <IconButton icon={X} label={`Remove ${title}`} onClick={remove} />
      </div>
      {isOpen ? (
        <div className="space-y-3 rounded-lg bg-canvas p-3.5">
          <TextField
            label="What it tests"
            placeholder="Just under the threshold"
            maxLength={200}
            value={patient.name}
            onChange={({ target }) => change({ name: target.value })}
          />
          <p className="font-medium">Their record</p>
          <RecordEditor
            facts={patient.facts}
            concepts={setting.concepts}
            read={bench && find ? conceptsUnder(find(bench.name)!, find) : []}
            onChange={(facts) => change({ facts, boundary: undefined })}
          />
          {guideline && setting.model && (
            <Choice
              label="Hold it back from the model, for the final check"
              checked={patient.heldBack ?? false}
              onChange={({ target }) => change({ heldBack: target.checked })}
            />
          )}
        </div>
      ) : (
        <p className="text-[13px] wrap-anywhere text-muted">
          {recordWords(patient)}. {settings.join(' ')}
        </p>
      )}
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Expected
          expect={patient.expect}
          isYesOrNo={(type?.kind ?? 'boolean') === 'boolean'}
          onChange={(expect) => change({ expect, byModel: undefined })}
        />
        <Result result={result} />
      </div>
      {result?.status === 'unreadable' && (
        <p className="text-[13px] text-red-800">{result.message}</p>
      )}
      {result?.status === 'failed' && result.asCriterion && (
        <p className="text-[13px] text-red-800">
          As a criterion it reads rows from after the index. Give each clause a window that ends
          there.
        </p>
      )}
    </li>
  );
}

export function PatientsCard({ editing }: { editing: Editing }) {
  const { draft, edit, verified } = editing;
  const { patients } = draft;
  const [open, setOpen] = useState<number>();
  const append = (added: DraftPatient[]) =>
    edit((current) => ({ ...current, patients: [...current.patients, ...added] }));
  const runs = verified?.of === draft ? verified.runs : undefined;
  const generate = useAction(async () => {
    const cases = runs ? await newBoundaryCases(draft, runs) : [];
    append(cases);
    setOpen(undefined);
    return cases.length;
  });
  return (
    <Card
      title="Test patients"
      hint="Invent each one: never copy a real patient. Say what the source gives for them, and Wardlab runs the skill to see if it agrees."
    >
      {patients.length > 0 && (
        <ol className="divide-y divide-line border-y border-line">
          {patients.map((_, place) => (
            <PatientRow
              key={place}
              {...{ editing, place }}
              isOpen={open === place}
              onOpen={setOpen}
            />
          ))}
        </ol>
      )}
      {patients.length < MAX_TEST_PATIENTS && (
        <div className="flex flex-wrap items-center gap-2">
          <Button
            icon={Plus}
            onClick={() => {
              append([BLANK_PATIENT]);
              setOpen(patients.length);
            }}
          >
            Add a patient
          </Button>
          <Button
            icon={Ruler}
            disabled={!runs || patients.length === 0}
            busy={generate.isPending}
            onClick={() => generate.mutate()}
          >
            Add boundary cases
          </Button>
          <p role="status" className="text-[13px] text-muted">
            {generate.data === 0 && 'These patients reach no other threshold.'}
          </p>
        </div>
      )}
      <Failure error={generate.error} />
    </Card>
  );
}
