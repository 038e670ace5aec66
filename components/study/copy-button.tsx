'use client';

import { Copy } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ComponentProps } from 'react';
import { client } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Failure } from '../ui/notice';
import { useStudy } from './study-context';

type CopyProps = ComponentProps<typeof Button> & { onCurrentVersion?: boolean };

export function CopyButton({ onCurrentVersion, ...props }: CopyProps) {
  const { studyId } = useStudy();
  const router = useRouter();
  const copy = useAction(async () => {
    const { id } = await client.copyStudy.mutate({ studyId, onCurrentVersion });
    router.push(`/studies/${id}/cohort`);
  });
  return (
    <>
      <Button icon={Copy} busy={copy.isPending} onClick={() => copy.mutate()} {...props} />
      <Failure error={copy.error} />
    </>
  );
}
