import { createHash, randomBytes } from 'node:crypto';
import type { Actor } from '@/lib/people/roles';
import { formatDate } from '@/lib/present/format';
import { Refusal } from '@/lib/refusal';
import { recordEvent } from '../audit/audit-log';
import { installationMode } from '../auth/installation';
import { db } from '../db/client';
import { isDuplicate } from '../db/errors';
import type { Prisma } from '../db/generated/client';

const MAX_TOKENS_EACH = 20;
const DAY_MS = 24 * 60 * 60 * 1000;
const LAST_USE_PRECISION_MS = 60 * 1000;

/** A secret is 256 random bits, so a fast hash is enough: there is nothing to guess. */
function hashOf(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}

export async function createToken(owner: Actor, { name, days }: { name: string; days: number }) {
  const secret = `wardlab_${randomBytes(32).toString('base64url')}`;
  const expiresAt = new Date(Date.now() + days * DAY_MS);
  const userId = owner.id;
  try {
    return await db.$transaction(async (transaction) => {
      if ((await transaction.accessToken.count({ where: { userId } })) >= MAX_TOKENS_EACH) {
        throw new Refusal(`You may hold ${MAX_TOKENS_EACH} tokens. Revoke one first.`, 'limit');
      }
      const { id } = await transaction.accessToken.create({
        data: { userId, name, hash: hashOf(secret), expiresAt },
      });
      const detail = `“${name}”, until ${formatDate(expiresAt)}`;
      await recordEvent(transaction, owner, 'Created a token', detail);
      return { id, secret };
    });
  } catch (error) {
    if (!isDuplicate(error)) throw error;
    throw new Refusal('You already have a token of that name. Choose another.', 'conflict');
  }
}

export async function listTokens(where: { userId?: string }) {
  const tokens = await db.accessToken.findMany({
    where,
    include: { user: true },
    orderBy: [{ user: { name: 'asc' } }, { createdAt: 'desc' }],
  });
  const now = new Date();
  return tokens.map((token) => ({
    ...token,
    ownerName: token.user.name,
    expired: token.expiresAt <= now,
  }));
}

async function describeToken(store: Prisma.TransactionClient, where: Prisma.AccessTokenWhereInput) {
  const token = await store.accessToken.findFirst({ where, include: { user: true } });
  if (!token) throw new Refusal('There is no such token. It may have been revoked.', 'notFound');
  return `“${token.name}” of ${token.user.email}`;
}

export async function revokeToken(actor: Actor, where: { id: string; userId?: string }) {
  await db.$transaction(async (transaction) => {
    const detail = await describeToken(transaction, where);
    await transaction.accessToken.deleteMany({ where });
    await recordEvent(transaction, actor, 'Revoked a token', detail);
  });
}

export async function setTokenPremises(admin: Actor, id: string, onPremises: boolean) {
  await db.$transaction(async (transaction) => {
    const detail = await describeToken(transaction, { id });
    await transaction.accessToken.updateMany({ where: { id }, data: { onPremises } });
    const action = `Marked a token as ${onPremises ? 'on' : 'off'} the premises`;
    await recordEvent(transaction, admin, action, detail);
  });
}

function turnedAway(reason: string): Refusal {
  return new Refusal(`${reason} Its owner can create another under Account.`, 'signedOut');
}

/**
 * Who a token acts as, as things stand now. It is never more than a clinician, and its name
 * carries the token's, so that whatever records a name also records how the change came.
 */
export async function actorOfToken(secret: string): Promise<Actor> {
  const token = await db.accessToken.findUnique({
    where: { hash: hashOf(secret) },
    include: { user: true },
  });
  if (!token) throw turnedAway('This Wardlab token is unknown, or has been revoked.');
  const { id, name, user, expiresAt, lastUsedAt, onPremises } = token;
  const now = new Date();
  if (expiresAt <= now) throw turnedAway(`This Wardlab token expired on ${formatDate(expiresAt)}.`);
  const hasLeft = user.deactivatedAt || (user.demo && (await installationMode()) !== 'demo');
  if (hasLeft || !user.roles.includes('clinician')) {
    throw new Refusal('This token’s owner may no longer run studies. Ask an admin.', 'signedOut');
  }

  if (!lastUsedAt || now.getTime() - lastUsedAt.getTime() > LAST_USE_PRECISION_MS) {
    await db.accessToken.updateMany({ where: { id }, data: { lastUsedAt: now } });
  }
  return {
    id: user.id,
    name: `${user.name} (token “${name}”)`,
    roles: ['clinician'],
    client: { onPremises },
  };
}
