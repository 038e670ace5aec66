'use client';

import clsx from 'clsx';
import { ListChecks, PinOff, Undo2, X } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { withoutWritten } from '@/lib/checklist/edits';
import { readRule } from '@/lib/checklist/read-rule';
import { ruleWords } from '@/lib/checklist/words';
import { AUTHOR_NAMES, STATUS_NAMES, wholePercent } from '@/lib/present/checklist/card';
import { formatFixed, formatInterval } from '@/lib/present/format';
import { withSettings } from '@/lib/study/forms/edit';
import type { ChecklistAnalysis } from '@/lib/study/kinds/checklist';
import type { ChecklistDraft } from '@/lib/study/kinds/checklist-result';
import { isWithheld } from '@/lib/study/results';
import { AskAssistant } from '../assistant/ask-assistant';
import { Tile } from '../results/answer-card';
import { useStudy } from '../study/study-context';
import { Button, IconButton, Spinner } from '../ui/button';
import { focusCard } from '../ui/card';
import { Badge, Failure, Notice, Warnings } from '../ui/notice';
import { RuleRow, type Editing } from './rule-row';
import { RuleWriter } from './rule-writer';
import { sameAs, useDraft, useKinds, useNaming } from './use-draft';

function Figures({ draft }: { draft: ChecklistDraft }) {
  const { cv, threshold, rules, sensitivity, specificity } = draft;
  return (
    <div aria-live="polite" className="grid gap-3 sm:grid-cols-2">
      <Tile
        label="Cross-validated AUROC"
        value={formatFixed(cv.auroc.estimate, 3)}
        note={`95% CI ${formatInterval(cv.auroc)}, allowing for the search’s optimism`}
      />
      <Tile
        label="Positive at"
        value={`${threshold} of ${rules.length}`}
        note={
          sensitivity === null
            ? 'Too few patients to show its accuracy'
            : `Catches ${wholePercent(sensitivity)} of events, and clears ${wholePercent(specificity)} of the rest`
        }
      />
    </div>
  );
}

function Verdicts({ draft, analysis, kinds, edit }: Editing) {
  const offCard = draft.proposals.filter(({ status }) => status !== 'onCard');
  if (offCard.length === 0) return null;
  return (
    <div className="space-y-1">
      <h4 className="eyebrow">Proposed, and not on the card</h4>
      <ul aria-label="Proposed, and not on the card" className="divide-y divide-line">
        {offCard.map(({ expression, text, by, status, reason }) => (
          <li key={expression} className="flex items-start gap-2 py-1.5">
            <div className="min-w-0 flex-1">
              {text}{' '}
              <Badge tone={status === 'refused' ? 'caution' : 'neutral'}>
                {STATUS_NAMES[status]}
              </Badge>
              <p className="text-[13px] text-muted">
                {AUTHOR_NAMES[by]}. {reason ?? 'Other rules add more.'}
              </p>
            </div>
            <IconButton
              icon={X}
              label={`Withdraw ${text}`}
              onClick={() => edit(withoutWritten(analysis, sameAs(expression, kinds)))}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}

function Vetoed({ analysis, kinds, edit }: Pick<Editing, 'analysis' | 'kinds' | 'edit'>) {
  const naming = useNaming();
  const { vetoed = [] } = analysis;
  if (vetoed.length === 0) return null;
  return (
    <div className="space-y-1">
      <h4 className="eyebrow">Vetoed, at every cut-off</h4>
      <ul aria-label="Vetoed" className="divide-y divide-line">
        {vetoed.map(({ expression, by, reason }, place) => {
          const rule = readRule(expression, kinds);
          const text = 'problem' in rule ? expression : ruleWords(rule, naming);
          const rest = withSettings(analysis, { vetoed: vetoed.toSpliced(place, 1) });
          return (
            <li key={place} className="flex items-start gap-2 py-1.5">
              <div className="min-w-0 flex-1">
                {text}
                <p className="text-[13px] text-muted">
                  {AUTHOR_NAMES[by]}. {reason}
                </p>
              </div>
              <IconButton icon={X} label={`Lift the veto of ${text}`} onClick={() => edit(rest)} />
            </li>
          );
        })}
      </ul>
    </div>
  );
}

interface CardEditorProps {
  name: string;
  analysis: ChecklistAnalysis;
  onChange(analysis: ChecklistAnalysis): void;
}

/** It is opened on request, since each draft is a release. Then it follows every edit. */
export function CardEditor({ name, analysis, onChange }: CardEditorProps) {
  const { study, problems, readOnly } = useStudy();
  const [isOpen, setOpen] = useState(false);
  const [history, setHistory] = useState<ChecklistAnalysis[]>([]);
  const { unlocked } = study.review;
  const { draft: answer, error, isSettled } = useDraft(name, isOpen && unlocked);
  const kinds = useKinds(analysis);
  // An edit can take away the button that made it, and the keyboard's focus with it.
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (answer && document.activeElement === document.body) focusCard(frame.current);
  }, [answer]);
  if (readOnly) return null;

  const draft = answer && !isWithheld(answer) && unlocked ? answer : undefined;
  function edit(next: ChecklistAnalysis) {
    setHistory([...history, analysis]);
    onChange(next);
  }
  function undo() {
    // The form's own settings stay as they now are.
    const { pinned, proposed, vetoed, suggested, maxRules } = history.at(-1)!;
    onChange(withSettings(analysis, { pinned, proposed, vetoed, suggested, maxRules }));
    setHistory(history.slice(0, -1));
  }
  const editing = draft && { name, draft, analysis, kinds, edit };
  const isWaiting = isOpen && unlocked && !isSettled && !error && problems.length === 0;

  return (
    <div
      ref={frame}
      role="group"
      aria-label="The card"
      className="space-y-4 rounded-xl border border-line p-4 outline-none"
    >
      <div className="flex flex-wrap items-start gap-2">
        <div className="min-w-0 flex-1 basis-64">
          <h3 className="flex items-center gap-2 font-semibold">
            The card {isWaiting && <Spinner />}
          </h3>
          <p className="text-[13px] text-muted">
            {unlocked
              ? 'Edit it as often as you like: this uses the training set alone. When it is finished, run the analysis to test it, once.'
              : 'Once the protocol is approved, you can draft and edit the card here. Rules can be proposed now.'}
          </p>
        </div>
        {isOpen && (
          <Button icon={Undo2} disabled={history.length === 0} onClick={undo}>
            Undo
          </Button>
        )}
        {isOpen && analysis.pinned && (
          <Button icon={PinOff} onClick={() => edit(withSettings(analysis, { pinned: [] }))}>
            Unpin all
          </Button>
        )}
        {!isOpen && unlocked && (
          <Button icon={ListChecks} disabled={problems.length > 0} onClick={() => setOpen(true)}>
            Draft the card
          </Button>
        )}
      </div>
      <Failure error={error} />
      {answer && isWithheld(answer) && <Notice tone="caution">{answer.withheld}</Notice>}
      {isWaiting && !answer && <p role="status">Searching for rules…</p>}
      {editing && (
        <div
          aria-busy={!isSettled}
          className={clsx('space-y-4', !isSettled && 'pointer-events-none opacity-55')}
        >
          {editing.draft.rules.length > 0 && <Figures draft={editing.draft} />}
          <Warnings warnings={editing.draft.warnings} />
          <ol aria-label="Rules" className="divide-y divide-line border-y border-line empty:hidden">
            {editing.draft.rules.map(({ expression }, place) => (
              <RuleRow
                key={expression}
                place={place}
                {...editing}
                edit={(next) => isSettled && edit(next)}
              />
            ))}
          </ol>
          <Verdicts {...editing} />
        </div>
      )}
      <Vetoed {...{ analysis, kinds, edit }} />
      <RuleWriter {...{ analysis, kinds, edit }} predictors={draft?.predictors}>
        <AskAssistant
          say="Propose rules for the checklist"
          task={{ tool: 'propose_rules' }}
          disabled={problems.length > 0}
        >
          Ask the model for rules
        </AskAssistant>
      </RuleWriter>
    </div>
  );
}
