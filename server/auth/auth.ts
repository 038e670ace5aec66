import { betterAuth } from 'better-auth';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH, type Actor } from '@/lib/people/roles';
import { db } from '../db/client';
import { secret } from '../db/secrets';
import { demoSignIn } from './demo-sign-in';
import { installationMode, trustedOrigins } from './installation';

const HOUR_SECONDS = 60 * 60;

async function createAuth() {
  return betterAuth({
    secret: await secret('sessions'),
    baseURL: trustedOrigins()[0],
    trustedOrigins: trustedOrigins(),
    database: prismaAdapter(db, { provider: 'postgresql' }),
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: MIN_PASSWORD_LENGTH,
      maxPasswordLength: MAX_PASSWORD_LENGTH,
    },
    // A name stands on approvals and in the audit log, so its owner cannot change it at will.
    disabledPaths: ['/update-user'],
    session: { expiresIn: 12 * HOUR_SECONDS, disableSessionRefresh: true },
    advanced: { cookiePrefix: 'wardlab' },
    telemetry: { enabled: false },
    plugins: [demoSignIn],
  });
}

let instance: Awaited<ReturnType<typeof createAuth>> | undefined;

/** Made on first use, so that building the app needs no database and no secret. */
export async function auth() {
  instance ??= await createAuth();
  return instance;
}

/** Who sent a request, with their roles as they stand now. */
export async function actorOf(headers: Headers): Promise<Actor | null> {
  const session = await (await auth()).api.getSession({ headers });
  const user = session && (await db.user.findUnique({ where: { id: session.user.id } }));
  if (!user || (user.demo && (await installationMode()) !== 'demo')) return null;
  return { id: user.id, name: user.name, roles: user.roles };
}
