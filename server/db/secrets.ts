import { randomBytes } from 'node:crypto';
import { db } from './client';

/** A random value that is made once and then shared by every process of this installation. */
export async function secret(name: string): Promise<string> {
  const stored = await db.secret.findUnique({ where: { name } });
  if (stored) return stored.value;
  await db.secret.createMany({
    data: { name, value: randomBytes(32).toString('base64url') },
    skipDuplicates: true,
  });
  return (await db.secret.findUniqueOrThrow({ where: { name } })).value;
}
