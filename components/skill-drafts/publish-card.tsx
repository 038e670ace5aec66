'use client';

import { CircleCheck, CircleDashed, CircleX, Sparkles } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { MOST_ROUNDS, type DraftPatient, type SkillDraft } from '@/lib/skills/drafts/draft';
import { pathOfSkill } from '@/lib/skills/words';
import { client } from '../api/client';
import { useAction } from '../api/use-action';
import type { useStoppable } from '../api/use-stoppable';
import { refreshLibrary, usePublishedVersions } from '../skills/library';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Choice, TextField, withFields } from '../ui/field';
import { Failure, Notice } from '../ui/notice';
import type { Editing } from './use-draft';

const LOOKS = {
  true: { Icon: CircleCheck, colour: 'text-emerald-800', word: 'Pass' },
  false: { Icon: CircleX, colour: 'text-red-800', word: 'Fail' },
  null: { Icon: CircleDashed, colour: 'text-muted', word: 'Not yet' },
};

function Check({ label, passes, note }: { label: string; passes: boolean | null; note?: string }) {
  const { Icon, colour, word } = LOOKS[`${passes}`];
  return (
    <li className="flex items-center gap-2">
      <Icon aria-hidden className={`size-4 shrink-0 ${colour}`} />
      <span className="flex-1">{label}</span>
      <span className={`text-[13px] ${colour}`}>{note ?? word}</span>
    </li>
  );
}

function Checks({
  verified,
  cites,
}: {
  verified: NonNullable<Editing['verified']>;
  cites: boolean;
}) {
  const { of: draft, results, faults } = verified;
  const isBegun = draft.expression.trim() !== '';
  const isClear = (about: string) =>
    isBegun ? !faults.some((fault) => fault.about === about) : null;
  function cases(label: string, isAmong: (patient: DraftPatient) => unknown) {
    const own = results.filter((_, place) => isAmong(draft.patients[place]!));
    const passed = own.filter(({ status }) => status === 'passed').length;
    if (own.length === 0) return <Check label={label} passes={null} />;
    return (
      <Check label={label} passes={passed === own.length} note={`${passed} of ${own.length}`} />
    );
  }
  return (
    <ul aria-label="Checks" className="space-y-1.5">
      <Check label="Clauses" passes={isClear('expression')} />
      {cites && <Check label="Lines are cited" passes={isClear('citation')} />}
      {cases('Test patients', ({ boundary, heldBack }) => !boundary && !heldBack)}
      {cases('Boundary cases', ({ boundary, heldBack }) => boundary && !heldBack)}
      {draft.patients.some(({ heldBack }) => heldBack) &&
        cases('Held-back cases', ({ heldBack }) => heldBack)}
    </ul>
  );
}

export function PublishCard({ editing }: { editing: Editing }) {
  const { draftId, draft, verified, guideline, stored } = editing;
  const router = useRouter();
  const { data: earlier } = usePublishedVersions(draft.name);
  const skillVersion = (earlier?.versions.length ?? 0) + 1;
  // Any edit takes the tick away.
  const [vouchedFor, setVouchedFor] = useState<SkillDraft>();
  const publish = useAction(async (note: string) => {
    const { name } = await client.publishSkillDraft.mutate({
      draftId,
      revision: stored().revision,
      skillVersion,
      note,
    });
    await refreshLibrary();
    router.push(pathOfSkill(name));
  });
  const obstacles = [
    ...(verified?.obstacles ?? []),
    ...(earlier?.mayRevise === false
      ? [
          `${earlier.versions.at(-1)?.publisherName} has published a skill of this name. Choose another.`,
        ]
      : []),
  ];
  return (
    <Card title="Verification">
      {verified ? (
        <Checks verified={verified} cites={guideline !== undefined} />
      ) : (
        <p className="text-muted">Checking…</p>
      )}
      {obstacles.length > 0 && (
        <div className="space-y-1">
          <h3 className="eyebrow">Before it can be published</h3>
          <ul className="list-disc space-y-1 pl-5 text-[13px] wrap-anywhere">
            {obstacles.map((obstacle) => (
              <li key={obstacle}>{obstacle}</li>
            ))}
          </ul>
        </div>
      )}
      {verified && obstacles.length === 0 && (
        <form className="space-y-3" onSubmit={withFields((field) => publish.mutate(field('note')))}>
          {verified.cautions.length > 0 && (
            <Notice tone="caution">
              Some figures are not in the lines that are cited for them.
            </Notice>
          )}
          {skillVersion > 1 && (
            <TextField
              label="What has changed?"
              name="note"
              required
              maxLength={500}
              hint="Studies keep the version that they have."
            />
          )}
          <Choice
            label="I have compared the definition and the test patients’ answers with the source."
            hint="It is published in your name, for every clinician here."
            checked={vouchedFor === draft}
            onChange={({ target }) => setVouchedFor(target.checked ? draft : undefined)}
          />
          <Button
            type="submit"
            look="primary"
            className="w-full"
            disabled={vouchedFor !== draft || verified.of !== draft || !earlier}
            busy={publish.isPending || publish.isSuccess}
          >
            Publish version {publish.isSuccess ? '' : skillVersion}
          </Button>
        </form>
      )}
      <Failure error={publish.error} />
    </Card>
  );
}

export function RepairCard({
  editing,
  repair,
}: {
  editing: Editing;
  repair: ReturnType<typeof useStoppable<string, void>>;
}) {
  const { rounds } = editing.stored();
  const tries = rounds > 0 ? `It has had ${rounds} of at most ${MOST_ROUNDS} tries. ` : '';
  return (
    <Card
      title="Ask the model"
      hint={`${tries}It rewrites the clauses, and is told what fails but for the held-back cases.`}
    >
      <form className="space-y-2" onSubmit={withFields((field) => repair.mutate(field('request')))}>
        <TextField
          label="What should change?"
          name="request"
          placeholder="Leave blank to mend what fails"
          maxLength={1000}
        />
        <div className="flex gap-2">
          <Button type="submit" icon={Sparkles} busy={repair.isPending}>
            Send it back
          </Button>
          {repair.isPending && <Button onClick={repair.stop}>Stop</Button>}
        </div>
      </form>
      <Failure error={repair.error} />
    </Card>
  );
}
