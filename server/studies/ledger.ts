import { db } from '../db/client';

const PAGE_SIZE = 100;

/** What was released for a study, and what was sent to a model for it, newest first. */
export async function studyLedger(studyId: string) {
  const recent = { where: { studyId }, orderBy: { createdAt: 'desc' }, take: PAGE_SIZE } as const;
  const [releases, modelCalls, people] = await Promise.all([
    db.release.findMany({ ...recent, omit: { request: true, result: true } }),
    db.modelCall.findMany(recent),
    db.user.findMany({ select: { id: true, name: true } }),
  ]);
  const names = new Map(people.map(({ id, name }) => [id, name]));
  const nameOf = (userId: string | null) => names.get(userId ?? '') ?? 'A removed account';
  return {
    releases: releases.map((release) => ({ ...release, personName: nameOf(release.userId) })),
    modelCalls: modelCalls.map((call) => ({ ...call, personName: nameOf(call.userId) })),
  };
}
