import { db } from '../db/client';

const PAGE_SIZE = 20;

/** The latest messages to a model that belong to no study, and so are in no study's ledger. */
export async function recipeModelCalls() {
  const calls = await db.modelCall.findMany({
    where: { studyId: null },
    orderBy: { createdAt: 'desc' },
    take: PAGE_SIZE,
  });
  const people = await db.user.findMany({
    where: { id: { in: calls.map(({ userId }) => userId) } },
    select: { id: true, name: true },
  });
  const names = new Map(people.map(({ id, name }) => [id, name]));
  return calls.map((call) => ({
    ...call,
    personName: names.get(call.userId) ?? 'A removed account',
  }));
}
