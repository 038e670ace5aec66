'use client';

import { FileUp, FolderUp } from 'lucide-react';
import Link from 'next/link';
import { formatCount } from '@/lib/present/format';
import {
  isSkillFile,
  MAX_ZIP_BYTES,
  requireImportable,
  unzipSkills,
} from '@/lib/skills/files/folders';
import type { Unpacked } from '@/lib/skills/files/folders';
import { pathOfDraft } from '@/lib/skills/words';
import { api, client, refresh, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { Dialog } from '../ui/dialog';
import { FileButton } from '../ui/file-button';
import { Failure, Notice } from '../ui/notice';

const pathOf = (file: File) => file.webkitRelativePath || file.name;

async function unpack(chosen: File[]): Promise<Unpacked> {
  const only = chosen.length === 1 ? chosen[0] : undefined;
  if (only && /\.(zip|skill)$/i.test(only.name)) {
    if (only.size > MAX_ZIP_BYTES)
      throw new Error('A zip may be at most 50 MB. Choose one skill’s folder.');
    return unzipSkills(new Uint8Array(await only.arrayBuffer()));
  }
  const wanted = chosen.filter(
    (file) => isSkillFile(file.name) || (only && /\.md$/i.test(file.name)),
  );
  requireImportable(wanted.map((file) => ({ path: pathOf(file), size: file.size })));
  const files = await Promise.all(
    wanted.map(async (file) => ({ path: pathOf(file), text: await file.text() })),
  );
  return { files, leftOut: chosen.length - files.length };
}

function Outcome({ outcome }: { outcome: Outputs['importSkills'][number] }) {
  if (outcome.became === 'nothing') {
    return (
      <Notice tone="bad">
        {outcome.path} was not imported. {outcome.reason}
      </Notice>
    );
  }
  return (
    <Notice tone="good">
      {outcome.became === 'draft' ? (
        <p>
          <Link href={pathOfDraft(outcome.draftId)} className="link">
            {outcome.title}
          </Link>{' '}
          is now a draft, for you to check and publish.
        </p>
      ) : (
        `“${outcome.title}” is guidance for your assistant. It is off until you tick it on the Skills page.`
      )}
    </Notice>
  );
}

export function ImportSkills({ onClose }: { onClose(): void }) {
  const take = useAction(async (chosen: File[]) => {
    const { files, leftOut } = await unpack(chosen);
    const outcomes = await client.importSkills.mutate({ skillFiles: files });
    await refresh(api.listSkillDrafts, api.listInstructions);
    return { outcomes, leftOut };
  });
  return (
    <Dialog title="Import skills" onClose={onClose}>
      <div className="space-y-3 text-sm">
        <p className="text-muted">
          Wardlab reads only each folder’s SKILL.md. Scripts and other files stay on your computer,
          and nothing is run.
        </p>
        <div className="flex flex-wrap gap-2">
          <FileButton
            icon={FileUp}
            accept=".zip,.skill,.md"
            busy={take.isPending}
            onFiles={take.mutate}
          >
            Choose a zip or SKILL.md
          </FileButton>
          <FileButton icon={FolderUp} folder disabled={take.isPending} onFiles={take.mutate}>
            Choose a folder
          </FileButton>
        </div>
        <Failure error={take.error} />
        <div role="status" className="space-y-2">
          {take.data?.outcomes.map((outcome) => (
            <Outcome key={outcome.path} outcome={outcome} />
          ))}
          {Boolean(take.data?.leftOut) && (
            <p className="text-[13px] text-muted">
              Other files left unread: {formatCount(take.data!.leftOut)}.
            </p>
          )}
        </div>
      </div>
    </Dialog>
  );
}
