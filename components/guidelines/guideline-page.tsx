'use client';

import { useQuery } from '@tanstack/react-query';
import { useParams, useRouter, useSearchParams } from 'next/navigation';
import { useState } from 'react';
import { FORMAT_NAMES, readSpan } from '@/lib/guidelines/guideline';
import { formatCount } from '@/lib/present/format';
import { api, client } from '../api/client';
import { useAction } from '../api/use-action';
import { WriteSkill } from '../skills/new-skill';
import { Button, ButtonLink } from '../ui/button';
import { Card, SURFACE } from '../ui/card';
import { Loaded, LoadedPage } from '../ui/loaded';
import { Failure, Warnings } from '../ui/notice';
import { Page } from '../ui/page-frame';
import { When } from '../ui/when';
import { GuidelineLines } from './guideline-lines';
import { ProposeSkills } from './propose-skills';
import { useGuideline, type Guideline } from './quotation';

function Reader({ guideline }: { guideline: Guideline }) {
  const { id, title, format, lineCount, ownerName, createdAt } = guideline;
  const router = useRouter();
  const linked = useSearchParams().get('lines');
  const [marked, setMarked] = useState(readSpan(linked ?? ''));
  const setting = useQuery(api.getSkillSetting.queryOptions());
  const remove = useAction(async () => {
    if (!confirm(`Delete “${title}” for everyone?`)) return;
    await client.deleteGuideline.mutate({ guidelineId: id });
    router.push('/guidelines');
  });
  return (
    <Page
      title={title}
      lead={
        <>
          {FORMAT_NAMES[format]}, {formatCount(lineCount)} lines. Added by {ownerName},{' '}
          <When at={createdAt} />.
        </>
      }
      action={
        <div className="flex gap-2">
          {guideline.mayDelete && (
            <Button look="quiet" busy={remove.isPending} onClick={() => remove.mutate()}>
              Delete
            </Button>
          )}
          <ButtonLink href="/guidelines">All guidelines</ButtonLink>
        </div>
      }
    >
      <Failure error={remove.error} />
      <Warnings warnings={guideline.warnings} />
      <div className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <div className={`${SURFACE} p-5`}>
          <GuidelineLines
            key={marked?.from}
            lines={guideline.lines}
            marked={marked}
            className="max-h-[70vh]"
          />
        </div>
        <div className="min-w-0 space-y-5">
          <Loaded query={setting}>
            {({ model }) => (
              <>
                {model && (
                  <Card
                    title="Draft skills with the model"
                    hint={`The guideline is sent to ${model}. You check and publish what it writes.`}
                  >
                    <ProposeSkills guideline={guideline} onShow={setMarked} />
                  </Card>
                )}
                <Card
                  title={model ? 'Or write one yourself' : 'Make a skill from it'}
                  hint={`${model ? '' : 'No language model is available, so you write it. '}Build each clause as a sentence, and cite the lines that state it.`}
                >
                  <WriteSkill guidelineId={id} look={model ? undefined : 'primary'} />
                </Card>
              </>
            )}
          </Loaded>
        </div>
      </div>
    </Page>
  );
}

export function GuidelinePage() {
  const { guidelineId } = useParams<{ guidelineId: string }>();
  const query = useGuideline(guidelineId);
  if (query.data) return <Reader guideline={query.data} />;
  return (
    <LoadedPage query={query} back={{ name: 'Guidelines', href: '/guidelines' }}>
      {() => null}
    </LoadedPage>
  );
}
