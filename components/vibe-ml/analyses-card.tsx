'use client';

import { useState } from 'react';
import { checkStudy } from '@/lib/study/check/check';
import { choicesFor } from '@/lib/study/forms/choices';
import { newAnalysisName, withNamedAnalysis, withoutAnalysis } from '@/lib/study/forms/edit';
import { withBothHalves } from '@/lib/study/follow-up';
import { datasetNames } from '@/lib/study/forms/offers';
import { MAX_ANALYSES, type Analysis } from '@/lib/study/spec';
import { isFilledIn, starter, type Kind } from '@/lib/study/forms/starters';
import { UndoBar, useUndo } from '../builder/undo';
import { useStudy } from '../study/study-context';
import { Card } from '../ui/card';
import { AnalysisRow } from './analysis-row';
import { Questions } from './questions';
import { RunControls } from './run-controls';

const USES_TIME: Kind[] = ['association', 'effect', 'survival', 'incidence'];

export interface Opened {
  /** The analysis whose form is showing. */
  open: string | undefined;
  onOpen(name: string | undefined): void;
}

export function AnalysesCard({ open, onOpen }: Opened) {
  const { study, spec, editSpec, readOnly } = useStudy();
  const { undoable, offer } = useUndo();
  // A study cannot be saved with a name unchosen, so such analyses wait here.
  const [drafts, setDrafts] = useState<Record<string, Analysis>>({});
  const [newest, setNewest] = useState<string>();
  const analyses = { ...drafts, ...spec.analyses };
  const names = [...new Set([...Object.keys(spec.analyses), ...Object.keys(drafts)])];
  const hasRoom = names.length < MAX_ANALYSES;
  const asksNothing = Object.values(analyses).every(({ kind }) => kind === 'describe');

  function dropDraft(name: string) {
    setDrafts(({ [name]: dropped, ...others }) => others);
  }

  function save(name: string, analysis: Analysis) {
    if (!isFilledIn(analysis)) return setDrafts({ ...drafts, [name]: analysis });
    editSpec((current) => withNamedAnalysis(current, name, analysis));
    dropDraft(name);
  }

  function add(analysis: Analysis) {
    const name = newAnalysisName({ ...spec, analyses }, analysis.kind);
    save(name, analysis);
    setNewest(name);
    onOpen(name);
  }

  function ask(kind: Kind) {
    const whole = USES_TIME.includes(kind)
      ? withBothHalves(spec, datasetNames(study.mapping))
      : spec;
    if (whole !== spec) editSpec(() => whole);
    add(starter(kind, whole, choicesFor(whole, checkStudy(whole, study.mapping).reading, [])));
  }

  function remove(name: string, title: string) {
    if (Object.hasOwn(drafts, name)) return dropDraft(name);
    undoable(`Removed: ${title}`, () => editSpec((current) => withoutAnalysis(current, name)));
  }

  const hint = study.review.unlocked
    ? 'They run together, on the same cohort.'
    : 'You can set these up now. They run once the protocol is approved.';
  return (
    <Card title="Analyses" hint={readOnly ? undefined : hint}>
      <ul className="divide-y divide-line border-y border-line empty:hidden">
        {names.map((name) => (
          <AnalysisRow
            key={name}
            name={name}
            analysis={analyses[name]!}
            isOpen={name === open}
            isNew={name === newest}
            onToggle={() => onOpen(name === open ? undefined : name)}
            onChange={(analysis) => save(name, analysis)}
            onDuplicate={hasRoom ? () => add(analyses[name]!) : undefined}
            onRemove={(title) => remove(name, title)}
          />
        ))}
      </ul>
      {!readOnly && hasRoom && <Questions isWanted={asksNothing} onAsk={ask} />}
      {!hasRoom && <p className="text-muted">A study holds at most {MAX_ANALYSES} analyses.</p>}
      {Object.keys(spec.analyses).length > 0 && <RunControls areAnalysesListed />}
      <UndoBar offer={offer} />
    </Card>
  );
}
