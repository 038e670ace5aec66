'use client';

import { Code } from 'lucide-react';
import { useState } from 'react';
import { startEntry, withEntry } from '@/lib/builder/entry';
import { readEntry } from '@/lib/builder/read';
import { ENTRY_START, parsed } from '@/lib/builder/trees';
import { isFlat } from '@/lib/dataset/mapping';
import { print } from '@/lib/language/syntax/print';
import type { StudySpec } from '@/lib/study/spec';
import type { EntrySuggestion } from '@/lib/study/forms/suggestions';
import { AddSentence, ReadyMade } from '../builder/add-sentence';
import { useBuilder } from '../builder/builder-context';
import { EntrySentence } from '../builder/entry-sentence';
import { MomentField } from '../builder/fields';
import { Options } from '../builder/options';
import { Hint, Line, PanelEnd, Part } from '../builder/part';
import { TextEditor } from '../builder/text-editor';
import { useStudy } from '../study/study-context';
import { IconButton } from '../ui/button';
import { Card, focusCard } from '../ui/card';
import { AdviceNotes } from './advice';
import { SentenceProblems } from './definition-row';
import { problemsAt } from './expression-field';

type Cohort = StudySpec['cohort'];

const MOST_READY_MADE = 6;

function useCohortEdit() {
  const { editSpec } = useStudy();
  return (parts: Partial<Cohort>) =>
    editSpec((current) => ({ ...current, cohort: { ...current.cohort, ...parts } }));
}

function FirstChoice({ entries }: { entries: EntrySuggestion[] }) {
  const lexicon = useBuilder().lexicons.entry;
  const edit = useCohortEdit();
  function change(parts: Partial<Cohort>) {
    focusCard(document.activeElement?.closest('section'));
    edit(parts);
  }
  const written = useStudy().spec.cohort.criteria;
  const start = ({ entry, index, criteria = [] }: EntrySuggestion) =>
    change({ entry, index, criteria: written.length > 0 ? written : criteria });
  const usual = entries.filter(({ group }) => group === entries[0]?.group);
  return (
    <>
      <Line>
        <AddSentence
          label="Start from…"
          place={{ lexicon, use: 'entry' }}
          onlyRows
          onPick={(source) => change(withEntry({}, startEntry(source, lexicon), lexicon))}
        />
        <span className="ml-1 text-muted">a kind of stay, a diagnosis, a drug or a test</span>
      </Line>
      <ReadyMade
        offers={usual.slice(0, MOST_READY_MADE).map((offer) => [offer.label, () => start(offer)])}
      />
    </>
  );
}

function IndexLine() {
  const { index: written } = useStudy().spec.cohort;
  const lexicon = useBuilder().lexicons.index;
  const change = useCohortEdit();
  const index = written?.trim() ? parsed(written) : lexicon.term(ENTRY_START) && ENTRY_START;
  if (!index) return null;
  return (
    <Line>
      <span>The index, from which all is timed, is</span>
      <Part title="Index" words={lexicon.words(index)}>
        {(close) => (
          <>
            <MomentField
              label="The index"
              value={index}
              lexicon={lexicon}
              onChange={(moment) => change({ index: print(moment) })}
            />
            <Hint>
              Variables see only what was known by this moment. Outcomes are counted from it.
            </Hint>
            <PanelEnd close={close} />
          </>
        )}
      </Part>
    </Line>
  );
}

const KEEPS = [
  { id: 'all', label: 'every one', hint: 'A patient can be counted several times.' },
  {
    id: 'first',
    label: 'each patient’s first',
    hint: 'The first eligible. A patient whose first ever fails a criterion can still come in with a later one.',
  },
  { id: 'last', label: 'each patient’s last', hint: 'The last eligible.' },
] as const;

function KeepLine() {
  const { keep = 'all' } = useStudy().spec.cohort;
  const change = useCohortEdit();
  const options = KEEPS.map((each) => ({
    ...each,
    choose: () => change({ keep: each.id === 'all' ? undefined : each.id }),
  }));
  return (
    <Line>
      <span>Of those that meet the criteria, keep</span>
      <Part title="Keep" words={KEEPS.find(({ id }) => id === keep)!.label}>
        {(close) => <Options options={options} chosen={keep} close={close} />}
      </Part>
    </Line>
  );
}

const PARTS = [
  ['entry', 'Entry expression'],
  ['index', 'Index expression'],
] as const;

function EntryText({ example }: { example?: EntrySuggestion }) {
  const { spec, problems, readOnly } = useStudy();
  const { lexicons } = useBuilder();
  const change = useCohortEdit();
  return PARTS.map(([part, label]) => (
    <div key={part} className="space-y-1.5">
      <p className="font-medium">{label}</p>
      <TextEditor
        label={label}
        value={spec.cohort[part] ?? ''}
        placeholder={example?.[part]}
        lexicon={lexicons[part]}
        problems={problemsAt(problems, 'cohort', part)}
        readOnly={readOnly}
        onChange={(text) => change({ [part]: text || undefined })}
      />
    </div>
  ));
}

export function EntryCard({ entries }: { entries: EntrySuggestion[] }) {
  const { spec, reading, problems, study, readOnly } = useStudy();
  const { lexicons } = useBuilder();
  const change = useCohortEdit();
  const { cohort } = spec;
  const [table] = study.mapping.tables;
  const flat = isFlat(study.mapping.layout);
  const isReadable = [cohort.entry, cohort.index].every((text) => !text?.trim() || parsed(text));
  const [wantsText, setWantsText] = useState(!isReadable);
  const asText = wantsText || !isReadable;
  const syntax = parsed(cohort.entry ?? '');
  const entry = syntax && readEntry(syntax);
  const picksOne = entry && entry.pick.kind !== 'every' && entry.pick.kind !== 'firstPer';
  const mayRepeat = !picksOne && lexicons.index.entryTable?.roles.person !== undefined;
  const faults = PARTS.flatMap(([part]) => problemsAt(problems, 'cohort', part));

  return (
    <Card
      title="Entry"
      hint="What is counted, and from when."
      action={
        <IconButton
          icon={Code}
          label="Show the entry as text"
          aria-expanded={asText}
          disabled={!isReadable}
          onClick={() => setWantsText(!asText)}
        />
      }
    >
      {asText && <EntryText example={entries[0]} />}
      {!asText && !entry && !flat && !readOnly && <FirstChoice entries={entries} />}
      <div className="space-y-2 empty:hidden">
        {!asText && entry && (
          <EntrySentence
            entry={entry}
            lexicon={lexicons.entry}
            onChange={(next) => change(withEntry(cohort, next, lexicons.entry))}
          />
        )}
        {flat && !entry && (
          <p>
            Start from {reading.entry}.{' '}
            {table?.roles.person
              ? `Records with the same ${table.roles.person} are one patient.`
              : 'Each record counts as a different patient.'}
          </p>
        )}
        {!asText && <IndexLine />}
        {(mayRepeat || (cohort.keep && cohort.keep !== 'all')) && <KeepLine />}
        {!asText && entry && <SentenceProblems expression={cohort.entry} problems={faults} />}
        <AdviceNotes about={{ part: 'entry' }} />
      </div>
    </Card>
  );
}
