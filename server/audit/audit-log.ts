import type { Actor } from '@/lib/people/roles';
import { db } from '../db/client';
import type { Prisma } from '../db/generated/client';

const PAGE_SIZE = 200;

/** Call it inside the change's own transaction, so that neither is kept without the other. */
export async function recordEvent(
  transaction: Prisma.TransactionClient,
  actor: Pick<Actor, 'id' | 'name'> | null,
  action: string,
  detail: string,
): Promise<void> {
  await transaction.auditEvent.create({
    data: { actorId: actor?.id, actorName: actor?.name ?? 'Command line', action, detail },
  });
}

export function recentEvents() {
  return db.auditEvent.findMany({ orderBy: { id: 'desc' }, take: PAGE_SIZE });
}
