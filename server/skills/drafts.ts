// A draft is its author's alone, until it is published.
import type { Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { skillDraftSchema, type Provenance, type SkillDraft } from '@/lib/skills/drafts/draft';
import { db } from '../db/client';
import type { SkillDraft as DraftRow } from '../db/generated/client';
import { toVersionedJson } from '../db/json';
import { findGuideline } from '../guidelines/store';
import { publishSkill } from './publish';

const MOST_DRAFTS = 200;

function assemble(row: DraftRow) {
  return { ...row, content: skillDraftSchema.parse(row.content) };
}

export type StoredDraft = ReturnType<typeof assemble>;

type Origin = Partial<Provenance & Pick<DraftRow, 'guidelineId' | 'rounds'>>;

function changedElsewhere(): Refusal {
  return new Refusal(
    'The draft was changed elsewhere since you opened it. Copy anything you want to keep, then reload.',
    'conflict',
  );
}

export async function listDrafts(actor: Actor): Promise<StoredDraft[]> {
  const rows = await db.skillDraft.findMany({
    where: { ownerId: actor.id },
    orderBy: { updatedAt: 'desc' },
  });
  return rows.map(assemble);
}

export async function findDraft(actor: Actor, id: string): Promise<StoredDraft> {
  const row = await db.skillDraft.findFirst({ where: { id, ownerId: actor.id } });
  if (!row) {
    throw new Refusal(
      'There is no such draft among yours. It may have been published or deleted.',
      'notFound',
    );
  }
  return assemble(row);
}

export async function createDraft(
  actor: Actor,
  content: SkillDraft,
  { guidelineId, model, rounds, importedFrom }: Origin = {},
): Promise<StoredDraft> {
  if (guidelineId) await findGuideline(actor, guidelineId);
  if ((await db.skillDraft.count({ where: { ownerId: actor.id } })) >= MOST_DRAFTS) {
    throw new Refusal(
      `You have ${MOST_DRAFTS} drafts, which is the limit. Publish or delete some.`,
      'limit',
    );
  }
  const data = {
    ownerId: actor.id,
    content: toVersionedJson(content),
    guidelineId,
    model,
    rounds,
    importedFrom,
  };
  return assemble(await db.skillDraft.create({ data }));
}

/** Saves only on top of the revision that the editor last saw. Returns the new revision. */
export async function saveDraft(
  actor: Actor,
  { id, revision }: { id: string; revision: number },
  content: SkillDraft,
  ofModel?: { model: string; rounds: number },
): Promise<number> {
  const { count } = await db.skillDraft.updateMany({
    where: { id, ownerId: actor.id, revision },
    data: { content: toVersionedJson(content), revision: { increment: 1 }, ...ofModel },
  });
  if (count > 0) return revision + 1;
  await findDraft(actor, id);
  throw changedElsewhere();
}

export async function deleteDraft(actor: Actor, id: string): Promise<void> {
  await findDraft(actor, id);
  await db.skillDraft.deleteMany({ where: { id } });
}

/** What is published is the revision that the person was looking at. */
export async function publishDraft(
  actor: Actor,
  id: string,
  { revision, ...wanted }: { revision: number; version: number; note: string },
) {
  const draft = await findDraft(actor, id);
  if (draft.revision !== revision) throw changedElsewhere();
  return publishSkill(actor, { ...draft, ...wanted }, async (transaction) => {
    const { count } = await transaction.skillDraft.deleteMany({ where: { id, revision } });
    if (count === 0) throw changedElsewhere();
  });
}
