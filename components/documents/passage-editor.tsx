'use client';

import { useRef } from 'react';
import { passageProblems } from '@/lib/documents/check-passage';
import type { Fact } from '@/lib/documents/facts';
import { PASSAGES, type PassageId } from '@/lib/documents/passages';
import type { Paper } from '@/lib/literature/paper';
import { shorten } from '@/lib/present/shorten';
import { MAX_PASSAGE_LENGTH } from '@/lib/study/plan';
import { client } from '../api/client';
import { useAction } from '../api/use-action';
import { AskButton } from '../assistant/ask';
import { useHasAssistant } from '../assistant/assistant-card';
import { Changes, Proposal } from '../assistant/proposal';
import { useStudy } from '../study/study-context';
import { Select, TextArea } from '../ui/field';
import { Badge, Warnings } from '../ui/notice';

const DRAFTABLE = ['rationale', 'benefits', 'interpretation'] as const;
type Draftable = (typeof DRAFTABLE)[number];

export interface Citables {
  papers: Paper[];
  facts: Fact[];
}

interface InserterProps {
  label: string;
  options: [markup: string, words: string][];
  onInsert(markup: string): void;
}

function Inserter({ label, options, onInsert }: InserterProps) {
  if (options.length === 0) return null;
  return (
    <Select
      aria-label={label}
      value=""
      className="w-44"
      onChange={(event) => onInsert(event.target.value)}
    >
      <option value="">{label}</option>
      {options.map(([markup, words]) => (
        <option key={markup} value={markup}>
          {shorten(words, 90)}
        </option>
      ))}
    </Select>
  );
}

function ModelDraft(props: { passage: Draftable; text: string; onAccept(text: string): void }) {
  const { studyId } = useStudy();
  const { passage, text, onAccept } = props;
  const asking = useAction(() => client.proposePassage.mutate({ studyId, passage }));
  const proposed = asking.data?.text;
  if (proposed === undefined) return <AskButton asking={asking}>Draft it for me</AskButton>;
  return (
    <div className="w-full">
      <Proposal
        onAccept={() => {
          onAccept(proposed);
          asking.reset();
        }}
        onReject={asking.reset}
      >
        <Changes
          changes={[{ heading: PASSAGES[passage].heading, before: text, after: proposed }]}
        />
      </Proposal>
    </div>
  );
}

interface PassageEditorProps extends Citables {
  passage: PassageId;
  /** The document is complete without it. */
  optional: boolean;
}

export function PassageEditor({ passage, optional, papers, facts }: PassageEditorProps) {
  const { passages, editPassages } = useStudy();
  const hasAssistant = useHasAssistant();
  const box = useRef<HTMLTextAreaElement>(null);
  const { heading, hint } = PASSAGES[passage];
  const text = passages[passage] ?? '';
  const unwritten = optional ? <Badge>Optional</Badge> : <Badge tone="caution">To write</Badge>;
  const draftable = DRAFTABLE.find((id) => id === passage);
  const write = (next: string) => editPassages((current) => ({ ...current, [passage]: next }));

  function insert(markup: string) {
    const area = box.current!;
    area.setRangeText(markup, area.selectionStart, area.selectionEnd, 'end');
    write(area.value);
    area.focus();
  }

  return (
    <details aria-label={heading} className="py-2.5">
      <summary className="marker:text-muted">
        <span className="ml-1 font-medium">{heading}</span>
        <span className="float-right">
          {text.trim() ? <Badge tone="good">Written</Badge> : unwritten}
        </span>
      </summary>
      <div className="mt-2 space-y-2.5">
        <p className="text-[13px] text-muted">{hint}</p>
        <TextArea
          ref={box}
          aria-label={heading}
          value={text}
          maxLength={MAX_PASSAGE_LENGTH}
          className="min-h-20"
          onChange={(event) => write(event.target.value)}
        />
        <Warnings warnings={passageProblems(text, { facts, papers })} />
        {draftable && (
          <div className="flex flex-wrap gap-2">
            <Inserter
              label="Cite a paper"
              options={papers.map(({ pmid, title }) => [`[PMID ${pmid}]`, title])}
              onInsert={insert}
            />
            <Inserter
              label="Insert a result"
              options={facts.map((fact) => [`{{${fact.path}}}`, `${fact.label}: ${fact.text}`])}
              onInsert={insert}
            />
            {hasAssistant && <ModelDraft passage={draftable} text={text} onAccept={write} />}
          </div>
        )}
      </div>
    </details>
  );
}
