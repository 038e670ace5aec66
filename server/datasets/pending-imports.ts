// The vault and the app store share no transaction, so a schema is noted here until it is listed.
import { Refusal } from '@/lib/refusal';
import { db } from '../db/client';
import type { Prisma } from '../db/generated/client';
import { logFailure } from '../log';
import { dropSchema } from '../release/intake';

const HEARTBEAT_MS = 10_000;
const SILENCE_MS = 5 * 60_000;

/** Marked first, so that no import can list a schema that is on its way out. */
async function discard(where: Prisma.PendingImportWhereInput): Promise<void> {
  const marked = await db.pendingImport.updateManyAndReturn({ where, data: { abandoned: true } });
  for (const { schema } of marked) {
    await dropSchema(schema);
    await db.pendingImport.deleteMany({ where: { schema } });
  }
}

/** Removes the rows that were loaded by imports whose process has died. */
export function discardDeadImports(): Promise<void> {
  return discard({ updatedAt: { lt: new Date(Date.now() - SILENCE_MS) } });
}

/** Runs `fill`, and drops the schema unless `fill` committed a call of `keepSchema`. */
export async function withPendingSchema<Result>(
  schema: string,
  fill: () => Promise<Result>,
): Promise<Result> {
  await db.pendingImport.create({ data: { schema } });
  const heartbeat = setInterval(() => {
    db.pendingImport
      .updateMany({ where: { schema }, data: { updatedAt: new Date() } })
      .catch((error) => logFailure('An import missed a heartbeat', error));
  }, HEARTBEAT_MS);
  try {
    return await fill();
  } finally {
    clearInterval(heartbeat);
    await discard({ schema }).catch((error) => logFailure('Removing a failed import', error));
  }
}

/** Call it in the transaction that lists the dataset. */
export async function keepSchema(
  transaction: Prisma.TransactionClient,
  schema: string,
): Promise<void> {
  const { count } = await transaction.pendingImport.deleteMany({
    where: { schema, abandoned: false },
  });
  if (count === 0) {
    throw new Refusal(
      'The import stalled for so long that it was removed. Import again.',
      'unavailable',
    );
  }
}
