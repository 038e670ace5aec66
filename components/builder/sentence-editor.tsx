'use client';

import { useMemo, useState, type ReactNode } from 'react';
import { isYesOrNo } from '@/lib/builder/edits';
import type { Place } from '@/lib/builder/lexicon';
import { readSentence } from '@/lib/builder/read';
import type { Sentence } from '@/lib/builder/sentence';
import { parsed } from '@/lib/builder/trees';
import { writeSentence } from '@/lib/builder/write';
import { print } from '@/lib/language/syntax/print';
import { TestView } from './test-view';
import { DEFINITION_UNKNOWNS, UnknownNote, type UnknownChoices } from './unknown-note';

const TOO_LONG =
  'That change would make this too long, or too deeply nested. Move part of it into a variable.';

interface SentenceEditorProps {
  expression: string;
  place: Place;
  /** The words that open it. A variable or an outcome has its own. */
  lead?: ReactNode;
  unknowns?: UnknownChoices;
  onChange(expression: string, sentence: Sentence): void;
}

/** An expression as a sentence. It keeps no copy: each edit is printed, saved and read again. */
export function SentenceEditor(props: SentenceEditorProps) {
  const { expression, place, unknowns = DEFINITION_UNKNOWNS } = props;
  const [isRefused, setRefused] = useState(false);
  const sentence = useMemo(() => {
    const syntax = parsed(expression);
    return syntax && readSentence(syntax);
  }, [expression]);
  if (!sentence) return null;

  function change(next: Sentence) {
    const hasAnswer = isYesOrNo(next.test, place.lexicon);
    const kept = hasAnswer ? next : { test: next.test };
    const text = print(writeSentence(kept));
    const isReadable = parsed(text) !== undefined;
    setRefused(!isReadable);
    if (isReadable) props.onChange(text, kept);
  }

  const hasAnswer = isYesOrNo(sentence.test, place.lexicon);
  return (
    <div className="space-y-1">
      <TestView
        test={sentence.test}
        place={place}
        lead={props.lead ?? <span>{hasAnswer ? 'Whether' : 'Take'}</span>}
        onChange={(test) => change({ ...sentence, test })}
      />
      {(hasAnswer || sentence.unknown !== undefined) && (
        <UnknownNote sentence={sentence} choices={unknowns} onChange={change} />
      )}
      {isRefused && (
        <p role="alert" className="text-[13px] text-red-800">
          {TOO_LONG}
        </p>
      )}
    </div>
  );
}
