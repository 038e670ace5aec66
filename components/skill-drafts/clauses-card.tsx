'use client';

import { Code, X } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { isYesOrNo, startCheck } from '@/lib/builder/edits';
import type { Lexicon } from '@/lib/builder/lexicon';
import { qualityOfValue, startRelation } from '@/lib/builder/relations';
import { parsed } from '@/lib/builder/trees';
import { writeSentence } from '@/lib/builder/write';
import { print } from '@/lib/language/syntax/print';
import type { Syntax } from '@/lib/language/syntax/syntax';
import { sentenceCase, withFullStop } from '@/lib/present/format';
import type { Clause } from '@/lib/skills/drafts/draft';
import {
  lexiconsOfDraft,
  withNewPart,
  withPartRenamed,
  withParts,
} from '@/lib/skills/drafts/editing';
import { MAX_PARTS, MAX_SKILL_NAME, SKILL_NAME } from '@/lib/skills/local';
import { MAX_EXPRESSION_LENGTH } from '@/lib/study/spec';
import { AddSentence } from '../builder/add-sentence';
import { SentencesProvider } from '../builder/builder-context';
import { Line } from '../builder/part';
import { SentenceEditor } from '../builder/sentence-editor';
import { TextEditor } from '../builder/text-editor';
import { SentenceProblems } from '../cohort/definition-row';
import { Button, IconButton } from '../ui/button';
import { Card } from '../ui/card';
import { Input } from '../ui/field';
import { CiteLines } from './cite-lines';
import { Parameters } from './parameters';
import type { Editing } from './use-draft';

interface ClauseRowProps {
  editing: Editing;
  lexicon: Lexicon;
  clause: Clause;
  place: number;
  heading: ReactNode;
  onChange(change: Partial<Clause>): void;
  onRemove?(): void;
}

function ClauseRow({
  editing,
  lexicon,
  clause,
  place,
  heading,
  onChange,
  onRemove,
}: ClauseRowProps) {
  const { name, expression, cites } = clause;
  const { verified, guideline } = editing;
  const title = name ?? 'the result';
  const syntax = parsed(expression);
  const [wantsText, setWantsText] = useState(!syntax && name !== undefined);
  const asText = wantsText || !syntax;
  const faults = verified?.faults.filter((fault) => fault.clause === place) ?? [];
  const problems = faults
    .filter(({ about }) => about === 'expression')
    .map((fault) => ({ ...fault, path: [] }));
  const remarks = [...faults, ...(verified?.cautions ?? [])].filter(
    (each) => each.clause === place && each.about === 'citation',
  );
  const reading = syntax && lexicon.term(syntax) && lexicon.words(syntax, true);

  function type(text: string) {
    setWantsText(true);
    onChange({ expression: text.slice(0, MAX_EXPRESSION_LENGTH) });
  }

  return (
    <li aria-label={sentenceCase(title)} className="space-y-2 py-3">
      <div className="flex items-center gap-1">
        <div className="flex min-w-0 flex-1 flex-wrap items-center gap-2">{heading}</div>
        <IconButton
          icon={Code}
          label={`Show ${title} as text`}
          aria-expanded={asText}
          disabled={!syntax}
          onClick={() => setWantsText(!asText)}
        />
        {onRemove && <IconButton icon={X} label={`Remove ${title}`} onClick={onRemove} />}
      </div>
      {asText ? (
        <>
          <TextEditor
            label="Expression"
            value={expression}
            placeholder="lactate.before(24h).max() > 2"
            {...{ lexicon, problems }}
            onChange={type}
          />
          {reading && (
            <p className="text-[13px] text-muted">{withFullStop(sentenceCase(reading))}</p>
          )}
        </>
      ) : (
        <>
          <SentenceEditor
            expression={expression}
            place={{ lexicon, use: 'variables', name }}
            onChange={(text) => onChange({ expression: text })}
          />
          <SentenceProblems expression={expression} problems={problems} />
        </>
      )}
      {guideline && (
        <CiteLines
          guideline={guideline}
          cites={cites}
          onChange={(span) => onChange({ cites: span })}
        />
      )}
      {expression.trim() !== '' &&
        remarks.map(({ message }) => (
          <p key={message} role="status" className="text-[13px] text-amber-900">
            {message}
          </p>
        ))}
    </li>
  );
}

/** It changes only once it is typed, since other clauses follow it. */
function ClauseName({
  name,
  taken,
  onRename,
}: {
  name: string;
  taken: string[];
  onRename(name: string): void;
}) {
  return (
    <Input
      aria-label="Name of the clause"
      defaultValue={name}
      maxLength={MAX_SKILL_NAME}
      spellCheck={false}
      className="min-h-7! w-64 border-line! py-0.5! font-mono text-[13px]"
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
      onBlur={({ target }) => {
        const wanted = target.value
          .trim()
          .toLowerCase()
          .replace(/[\s-]+/g, '_');
        if (SKILL_NAME.test(wanted) && !taken.includes(wanted)) onRename(wanted);
        else target.value = name;
      }}
    />
  );
}

export function ClausesCard({ editing }: { editing: Editing }) {
  const { draft, edit, set, setting } = editing;
  const { parts, parameters } = draft;
  const lexicons = useMemo(
    () => lexiconsOfDraft({ parts, parameters }, setting),
    [parts, parameters, setting],
  );
  const lexicon = lexicons.study;
  const place = { lexicon, use: 'variables' } as const;
  const names = parts.map(({ name }) => name);

  function add(subject: Syntax) {
    const check = startCheck(subject, place);
    // Most clauses are thresholds, so a value starts with one to fill in.
    const relation = isYesOrNo(check, lexicon)
      ? check.relation
      : startRelation(qualityOfValue(check.value, lexicon));
    const expression = print(writeSentence({ test: { ...check, relation } }));
    edit((current) => withNewPart(current, `${print(subject)} clause`, expression, setting));
  }

  return (
    <Card
      title="Definition"
      hint="Each clause tests or works out one thing at the index, which is the moment that a study asks about."
    >
      <SentencesProvider lexicons={lexicons} edited={draft}>
        {parts.length > 0 && (
          <ol className="divide-y divide-line border-y border-line">
            {parts.map((part, position) => (
              <ClauseRow
                key={position}
                {...{ editing, lexicon }}
                clause={part}
                place={position}
                heading={
                  <ClauseName
                    key={part.name}
                    name={part.name}
                    taken={names}
                    onRename={(name) => edit((current) => withPartRenamed(current, position, name))}
                  />
                }
                onChange={(change) =>
                  edit((current) => ({
                    ...current,
                    parts: current.parts.with(position, { ...current.parts[position]!, ...change }),
                  }))
                }
                onRemove={() =>
                  confirm(`Remove “${part.name}”?`) &&
                  edit((current) => withParts(current, parts.toSpliced(position, 1)))
                }
              />
            ))}
          </ol>
        )}
        {parts.length < MAX_PARTS && (
          <Line className="gap-2!">
            <AddSentence label="Add a clause" place={place} onPick={add} />
            <Button
              look="quiet"
              icon={Code}
              onClick={() => edit((current) => withNewPart(current, '', '', setting))}
            >
              Write as text
            </Button>
          </Line>
        )}
        {(parts.length > 0 || draft.expression !== '') && (
          <ul className="border-t border-line">
            <ClauseRow
              {...{ editing, lexicon }}
              clause={{ expression: draft.expression, cites: draft.cites }}
              place={parts.length}
              heading={
                <>
                  <h3 className="font-medium">Result</h3>
                  <span className="text-[13px] text-muted">
                    What the skill answers, made from the clauses above.
                  </span>
                </>
              }
              onChange={set}
            />
          </ul>
        )}
      </SentencesProvider>
      <Parameters editing={editing} />
    </Card>
  );
}
