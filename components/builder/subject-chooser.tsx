'use client';

import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import type { Place } from '@/lib/builder/lexicon';
import { isFound, subjectsFor, type Subject } from '@/lib/builder/subjects';
import { named, parsed, same } from '@/lib/builder/trees';
import { isFlat } from '@/lib/dataset/mapping';
import { print } from '@/lib/language/syntax/print';
import type { Syntax } from '@/lib/language/syntax/syntax';
import { portableSubjects } from '@/lib/skills/drafts/editing';
import { walkResults } from '../codes/result-row';
import { SourcePicker } from '../codes/source-picker';
import { useStudyIfAny } from '../study/study-context';
import { Input } from '../ui/field';

/** With nothing typed, each group shows only its first few. */
const PREVIEW = 5;
const PREVIEWED_GROUPS = 2;
const MOST_SHOWN = 100;

const ROW =
  'block w-full truncate rounded-md px-2 py-1 text-left -outline-offset-2 hover:bg-tint focus-visible:bg-tint';

interface GroupProps {
  title: string;
  members: Subject[];
  shown: number;
  onPick(syntax: Syntax): void;
}

function SubjectGroup({ title, members, shown, onPick }: GroupProps) {
  const [isOpen, setOpen] = useState(false);
  // One more takes no more room than the button that would show it.
  const listed = isOpen || members.length === shown + 1 ? members : members.slice(0, shown);
  const rest = members.length - listed.length;
  return (
    <div role="group" aria-label={title}>
      {listed.length > 0 && <p className="px-2 pb-0.5 eyebrow">{title}</p>}
      {listed.map(({ label, hint, syntax }) => (
        <button
          key={print(syntax)}
          type="button"
          aria-label={label}
          title={hint}
          className={ROW}
          onClick={() => onPick(syntax)}
        >
          {label} <span className="ml-1 text-xs text-muted">{hint}</span>
        </button>
      ))}
      {rest > 0 && (
        <button
          type="button"
          className={`${ROW} text-[13px] text-accent`}
          onClick={() => setOpen(true)}
        >
          Show {rest} more
        </button>
      )}
    </div>
  );
}

function Subjects(props: { subjects: Subject[]; query: string; onPick(syntax: Syntax): void }) {
  const { subjects, query, onPick } = props;
  const [showsAll, setShowsAll] = useState(false);
  const found = subjects.filter(({ label, syntax }) => isFound(query, label, print(syntax)));
  const groups = [...new Set(found.map(({ group }) => group))].map(
    (title) => [title, found.filter(({ group }) => group === title)] as const,
  );
  const listed = query || showsAll ? groups : groups.slice(0, PREVIEWED_GROUPS);
  return (
    <>
      {listed.map(([title, members]) => (
        <SubjectGroup
          key={title}
          {...{ title, members, onPick }}
          shown={query || groups.length === 1 ? MOST_SHOWN : PREVIEW}
        />
      ))}
      {listed.length < groups.length && (
        <button
          type="button"
          className={`${ROW} text-[13px] text-accent`}
          onClick={() => setShowsAll(true)}
        >
          Show scores, and all else that can be tested
        </button>
      )}
    </>
  );
}

/** Neither a flat file nor a skill has codes to search. */
function NameChooser({
  placeholder,
  ...props
}: {
  placeholder: string;
  subjects: Subject[];
  onPick(syntax: Syntax): void;
}) {
  const [query, setQuery] = useState('');
  return (
    <div role="presentation" className="space-y-2" onKeyDown={walkResults}>
      <Input
        type="search"
        aria-label="Search by name"
        placeholder={placeholder}
        autoFocus
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <div className="max-h-80 space-y-2 overflow-y-auto after:hidden after:px-2 after:text-muted after:content-['Nothing_has_that_name.'] empty:after:block">
        <Subjects {...props} query={query.trim()} />
      </div>
    </div>
  );
}

interface SubjectChooserProps {
  place: Place;
  /** The rows that are there now, whose list of codes can then be changed. */
  current?: Syntax;
  onlyRows?: boolean;
  onPick(syntax: Syntax): void;
}

/** One search for all that a sentence can be about. */
export function SubjectChooser({ place, current, onlyRows, onPick }: SubjectChooserProps) {
  const { lexicon, use, name } = place;
  const isPortable = useStudyIfAny() === null;
  const subjects = useMemo(
    () =>
      (isPortable ? portableSubjects(lexicon) : subjectsFor(lexicon, use)).filter(({ syntax }) => {
        if (name !== undefined && same(syntax, named(name))) return false;
        // Death is a date and not rows, but it too can be waited for.
        if (use === 'outcomes' && same(syntax, named('death_date'))) return true;
        return !onlyRows || lexicon.term(syntax)?.type.kind === 'rows';
      }),
    [lexicon, use, name, onlyRows, isPortable],
  );

  // Picking codes adds their list to the study, so the pick waits until the lexicon knows it.
  const [picked, setPicked] = useState<Syntax>();
  const report = useEffectEvent(onPick);
  useEffect(() => picked && report(picked), [picked]);

  if (isPortable || isFlat(lexicon.mapping.layout)) {
    const placeholder = isPortable ? 'Lactate, age, SOFA…' : 'Find a column';
    return <NameChooser {...{ placeholder, subjects, onPick }} />;
  }
  return (
    <SourcePicker
      current={current && print(current)}
      placeholder={onlyRows ? undefined : 'Age, creatinine, heart failure, SOFA…'}
      above={(query) => <Subjects subjects={subjects} query={query} onPick={onPick} />}
      onPick={({ expression }) => setPicked(parsed(expression))}
    />
  );
}
