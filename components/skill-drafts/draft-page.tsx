'use client';

import { useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import { useParams, useRouter } from 'next/navigation';
import { useState } from 'react';
import { pathOfGuideline } from '@/lib/guidelines/guideline';
import type { SkillDraft } from '@/lib/skills/drafts/draft';
import { saveEverything } from '../api/autosaver';
import { api, client, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { useStoppable } from '../api/use-stoppable';
import { useGuideline, type Guideline } from '../guidelines/quotation';
import { Button, ButtonLink } from '../ui/button';
import { LoadedPage } from '../ui/loaded';
import { Failure, Notice } from '../ui/notice';
import { Page } from '../ui/page-frame';
import { AboutCard } from './about-card';
import { AgreementCard } from './agreement-card';
import { ClausesCard } from './clauses-card';
import { PatientsCard } from './patients-card';
import { PublishCard, RepairCard } from './publish-card';
import { useDraft, type StoredDraft } from './use-draft';

interface EditorProps {
  opened: StoredDraft;
  shared: Outputs['getSkillSetting'];
  guideline?: Guideline;
}

function Editor({ opened, shared, guideline }: EditorProps) {
  const router = useRouter();
  const editing = useDraft(opened, shared, guideline);
  const { draftId, draft, saveError, unsaved } = editing;
  const progress = unsaved ? 'Saving…' : 'All changes saved.';
  const [rewritten, setRewritten] = useState<{ before: SkillDraft; after: SkillDraft }>();
  const repair = useStoppable(async (request: string, options) => {
    const latest = await client.repairSkillDraft.mutate({ draftId, request }, options);
    setRewritten({ before: draft, after: latest.content });
    editing.adopt(latest);
  });
  const remove = useAction(async () => {
    if (!confirm('Delete this draft?')) return;
    await client.deleteSkillDraft.mutate({ draftId });
    router.push('/skills');
  });
  return (
    <Page
      title={draft.title.trim() || 'Untitled skill'}
      lead={
        <>
          A draft
          {guideline && (
            <>
              {' from '}
              <Link href={pathOfGuideline(guideline.id)} className="link">
                {guideline.title}
              </Link>
            </>
          )}
          . <span role="status">{saveError ? 'Not saved.' : progress}</span>
        </>
      }
      action={
        <div className="flex gap-2">
          <Button look="quiet" busy={remove.isPending} onClick={() => remove.mutate()}>
            Delete
          </Button>
          <ButtonLink href="/skills">All skills</ButtonLink>
        </div>
      }
    >
      <Failure error={saveError ?? remove.error} />
      {Boolean(saveError) && (
        <Button onClick={() => saveEverything().catch(() => {})}>Save again</Button>
      )}
      {editing.stored().model && (
        <Notice tone="caution">
          A language model drafted this. Passing its own test patients shows that it is consistent,
          not that it is right: read each clause against its lines.
        </Notice>
      )}
      <div className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_21rem]">
        <div inert={repair.isPending} className="min-w-0 space-y-5 inert:opacity-60">
          <AboutCard editing={editing} />
          <ClausesCard editing={editing} />
          <PatientsCard editing={editing} />
          <AgreementCard editing={editing} />
        </div>
        <div className="min-w-0 space-y-5 lg:sticky lg:top-4 lg:max-h-[calc(100vh-2rem)] lg:overflow-y-auto">
          <PublishCard editing={editing} />
          {rewritten?.after === draft && (
            <Notice>
              <p>The model has rewritten the definition.</p>
              <Button onClick={() => editing.set(rewritten.before)}>Undo</Button>
            </Notice>
          )}
          {guideline && shared.model && <RepairCard editing={editing} repair={repair} />}
        </div>
      </div>
    </Page>
  );
}

export function DraftPage() {
  const { draftId } = useParams<{ draftId: string }>();
  // The editor starts from this answer, so it must never be one left over from an earlier visit.
  const draft = useQuery({ ...api.getSkillDraft.queryOptions({ draftId }), gcTime: 0 });
  const setting = useQuery(api.getSkillSetting.queryOptions());
  const guideline = useGuideline(draft.data?.guidelineId ?? null);
  if (draft.data && setting.data && (guideline.data || !draft.data.guidelineId)) {
    return (
      <Editor key={draftId} opened={draft.data} shared={setting.data} guideline={guideline.data} />
    );
  }
  const awaited = [draft, setting, guideline].find(({ data }) => !data)!;
  return (
    <LoadedPage<unknown> query={awaited} back={{ name: 'Skills', href: '/skills' }}>
      {() => null}
    </LoadedPage>
  );
}
