'use client';

import { Code, X } from 'lucide-react';
import { useState } from 'react';
import { startCheck } from '@/lib/builder/edits';
import { parsed } from '@/lib/builder/trees';
import { writeSentence } from '@/lib/builder/write';
import { print } from '@/lib/language/syntax/print';
import { MEASURE } from '@/lib/questions/question';
import { AddSentence } from '../builder/add-sentence';
import { BuilderProvider, useBuilder } from '../builder/builder-context';
import { Line } from '../builder/part';
import { SentenceEditor } from '../builder/sentence-editor';
import { TextEditor } from '../builder/text-editor';
import { CriteriaCard } from '../cohort/criteria-card';
import { SentenceProblems } from '../cohort/definition-row';
import { EntryCard } from '../cohort/entry-card';
import { problemsAt } from '../cohort/expression-field';
import { useOffers } from '../cohort/use-offers';
import { useStudy } from '../study/study-context';
import { Button, IconButton } from '../ui/button';
import { Card } from '../ui/card';

function MeasureCard() {
  const { spec, editSpec, problems: all } = useStudy();
  const lexicon = useBuilder().lexicons.study;
  const place = { lexicon, use: 'outcomes', name: MEASURE } as const;
  const measure = spec.outcomes[MEASURE];
  const problems = problemsAt(all, 'outcomes', MEASURE);
  const isReadable = parsed(measure ?? '') !== undefined;
  const [wantsText, setWantsText] = useState(false);
  const asText = wantsText || !isReadable;
  const set = (text?: string) =>
    editSpec((current) => ({
      ...current,
      outcomes: Object.fromEntries(text === undefined ? [] : [[MEASURE, text]]),
    }));

  function type(text: string) {
    setWantsText(true);
    set(text);
  }

  return (
    <Card
      title="What to find out"
      hint="A yes or no is counted, and a number is summarised. With neither, the answer is how many there are. A skill is judged at the index, so at admission little may be known yet."
      action={
        measure !== undefined && (
          <div className="flex gap-1">
            <IconButton
              icon={Code}
              label="Show it as text"
              aria-expanded={asText}
              disabled={!isReadable}
              onClick={() => setWantsText(!asText)}
            />
            <IconButton icon={X} label="Remove it" onClick={() => set()} />
          </div>
        )
      }
    >
      {measure === undefined && (
        <Line className="gap-2!">
          <AddSentence
            label="Choose a skill or measurement"
            place={place}
            onPick={(syntax) => set(print(writeSentence({ test: startCheck(syntax, place) })))}
          />
          <Button look="quiet" icon={Code} onClick={() => type('')}>
            Write as text
          </Button>
        </Line>
      )}
      {measure !== undefined && asText && (
        <TextEditor label="Expression" value={measure} {...{ lexicon, problems }} onChange={type} />
      )}
      {measure !== undefined && !asText && (
        <>
          <SentenceEditor expression={measure} place={place} onChange={(text) => set(text)} />
          <SentenceProblems expression={measure} problems={problems} />
        </>
      )}
    </Card>
  );
}

/** Goes inside a `DraftSpec` of the question. */
export function QuestionBuilder({ busy, onAnswer }: { busy: boolean; onAnswer(): void }) {
  const { problems } = useStudy();
  const offers = useOffers();
  return (
    <BuilderProvider>
      <EntryCard entries={offers.entries} />
      <CriteriaCard offers={offers} />
      <MeasureCard />
      <Button look="primary" disabled={problems.length > 0} busy={busy} onClick={onAnswer}>
        Answer with this definition
      </Button>
    </BuilderProvider>
  );
}
