import { createHash } from 'node:crypto';
import { isSame } from '@/lib/assistant/merge';
import type { DocumentKind } from '@/lib/documents/model';
import { passagesSchema } from '@/lib/documents/passages';
import type { SectionEdit } from '@/lib/editing/overlay';
import type { StoredEdit, Writing, WritingOrigin } from '@/lib/editing/writing';
import type { Actor } from '@/lib/people/roles';
import { db } from '../db/client';
import type { Prisma } from '../db/generated/client';
import { fromJson, toJson, toVersionedJson } from '../db/json';
import { lockStudy } from '../studies/edit-study';

/** One person's typing goes into one version until they have left it alone for this long. */
const SITTING_MS = 10 * 60 * 1000;

/** Changes whenever the edit does, so that a save can say which one it replaces. */
export function stampOf(edit: SectionEdit | undefined): string | null {
  if (!edit) return null;
  return createHash('sha256')
    .update(JSON.stringify([edit.base, edit.lines]))
    .digest('hex');
}

function latestVersion(store: Prisma.TransactionClient, studyId: string) {
  return store.writingVersion.findFirst({ where: { studyId }, orderBy: { number: 'desc' } });
}

export async function currentEdits(studyId: string, document: DocumentKind) {
  const latest = await latestVersion(db, studyId);
  const edits = latest ? fromJson<Writing>(latest.writing).edits : [];
  return new Map<string, StoredEdit>(
    edits.filter((edit) => edit.document === document).map((edit) => [edit.sectionId, edit]),
  );
}

/** Every change to an edit or a passage is made here, one at a time, and kept as a version. */
export async function changeWriting(
  actor: Actor,
  studyId: string,
  origin: WritingOrigin,
  change: (current: Writing) => Writing,
): Promise<void> {
  await db.$transaction(async (transaction) => {
    const study = await lockStudy(transaction, studyId);
    const stored = await latestVersion(transaction, studyId);
    const before = {
      edits: stored ? fromJson<Writing>(stored.writing).edits : [],
      passages: passagesSchema.parse(study.passages),
    };
    const after = change(before);
    if (isSame(before, after)) return;

    const first = { studyId, number: 1, origin: 'template', authorName: 'Wardlab' };
    const latest =
      stored ??
      (await transaction.writingVersion.create({
        data: { ...first, writing: toVersionedJson(before) },
      }));
    const isSameSitting =
      origin === 'edited' &&
      latest.origin === 'edited' &&
      latest.authorId === actor.id &&
      Date.now() - latest.updatedAt.getTime() < SITTING_MS;
    const number = isSameSitting ? latest.number : latest.number + 1;
    const writing = toVersionedJson(after);
    await transaction.writingVersion.upsert({
      where: { studyId_number: { studyId, number } },
      update: { writing },
      create: { studyId, number, writing, origin, authorId: actor.id, authorName: actor.name },
    });
    await transaction.study.update({
      where: { id: studyId },
      data: { passages: toJson(after.passages) },
    });
  });
}
