import { betterAuth } from 'better-auth';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { APIError, createAuthMiddleware } from 'better-auth/api';
import {
  MAX_PASSWORD_LENGTH,
  MIN_PASSWORD_LENGTH,
  SINGLE_SIGN_ON,
  type Actor,
} from '@/lib/people/roles';
import { db } from '../db/client';
import { secret } from '../db/secrets';
import { logNotice } from '../log';
import { settings } from '../settings';
import { ATTEMPT_MINUTES, forgetAttempts, mayAttempt } from './attempts';
import { demoSignIn } from './demo-sign-in';
import { installationMode, trustedOrigins } from './installation';
import { singleSignOn } from './single-sign-on';

/** The library has dozens more, such as one with which people could change their own names. */
const ROUTES = [
  '/sign-in/email',
  '/sign-in/social',
  '/callback/:id',
  '/sign-out',
  '/change-password',
  '/get-session',
  '/demo/enter',
];

const guardRoutes = createAuthMiddleware(async ({ path, body }) => {
  // A token that is handed in, and not fetched by Wardlab, could have been issued for another purpose.
  if (!ROUTES.includes(path) || body?.idToken !== undefined) throw new APIError('NOT_FOUND');
  if (path === '/sign-in/email' && !(await mayAttempt(String(body?.email)))) {
    const message = `Too many wrong passwords. Wait ${ATTEMPT_MINUTES} minutes, or ask an admin to reset it.`;
    throw new APIError('TOO_MANY_REQUESTS', { message });
  }
});

async function admit({ userId }: { userId: string }): Promise<void> {
  const person = await db.user.findFirst({ where: { id: userId, deactivatedAt: null } });
  if (!person) {
    throw new APIError('FORBIDDEN', {
      code: 'DEACTIVATED',
      message: 'This account is deactivated. Ask an admin.',
    });
  }
  await forgetAttempts(db, person.email);
  logNotice(`Signed in: ${person.id}`);
}

async function createAuth() {
  const { openId, passwordsAllowed, sessionSeconds } = settings();
  return betterAuth({
    secret: await secret('sessions'),
    baseURL: trustedOrigins()[0],
    trustedOrigins: trustedOrigins(),
    database: prismaAdapter(db, { provider: 'postgresql' }),
    emailAndPassword: {
      enabled: passwordsAllowed,
      disableSignUp: true,
      minPasswordLength: MIN_PASSWORD_LENGTH,
      maxPasswordLength: MAX_PASSWORD_LENGTH,
    },
    account: {
      encryptOAuthTokens: true,
      accountLinking: {
        // An admin typed the address, and its owner cannot change it.
        requireLocalEmailVerified: false,
        trustedProviders: openId?.trustsEmail ? [SINGLE_SIGN_ON] : [],
      },
    },
    session: { expiresIn: sessionSeconds, disableSessionRefresh: true },
    // By the client's address, in each process. `mayAttempt` counts by account, across processes.
    rateLimit: { enabled: true, customRules: { '/sign-in/*': { window: 10, max: 3 } } },
    hooks: { before: guardRoutes },
    databaseHooks: { session: { create: { before: admit } } },
    onAPIError: { errorURL: '/sign-in' },
    // Its arguments can hold an address or a token.
    logger: { level: 'error', log: (_, message) => logNotice(`Signing in: ${message}`) },
    advanced: { cookiePrefix: 'wardlab' },
    telemetry: { enabled: false },
    plugins: [demoSignIn, ...(openId ? [singleSignOn(openId)] : [])],
  });
}

const instances = new Map<string, Awaited<ReturnType<typeof createAuth>>>();

/** Made on first use, so that building the app needs no database and no secret. */
export async function auth() {
  const { openId, passwordsAllowed } = settings();
  const key = JSON.stringify([openId, passwordsAllowed]);
  const instance = instances.get(key) ?? (await createAuth());
  instances.set(key, instance);
  return instance;
}

/** Cookies whose signature the library has checked, which is half the work of a small request. */
const sessionIds = new Map<string, string>();
const COOKIES_KEPT = 2000;

async function sessionIdOf(headers: Headers): Promise<string | undefined> {
  const cookies = headers.get('cookie') ?? '';
  const id =
    sessionIds.get(cookies) ?? (await (await auth()).api.getSession({ headers }))?.session.id;
  if (sessionIds.size >= COOKIES_KEPT) sessionIds.clear();
  if (id) sessionIds.set(cookies, id);
  return id;
}

/** Who sent a request, with their session and roles as they stand now. */
export async function actorOf(headers: Headers): Promise<Actor | null> {
  const id = await sessionIdOf(headers);
  if (!id) return null;
  const user = await db.user.findFirst({
    where: { sessions: { some: { id, expiresAt: { gt: new Date() } } } },
  });
  if (!user || user.deactivatedAt || (user.demo && (await installationMode()) !== 'demo'))
    return null;
  return { id: user.id, name: user.name, roles: user.roles };
}
