import type { BetterAuthPlugin } from 'better-auth';
import { APIError, createAuthEndpoint } from 'better-auth/api';
import { setSessionCookie } from 'better-auth/cookies';
import { z } from 'zod';
import { PERSON_ROLES, type PersonRole } from '@/lib/people/roles';
import { installationMode } from './installation';

export function demoUserId(role: PersonRole): string {
  return `demo-${role}`;
}

/** Gives an ordinary session for one of the demo's accounts, for as long as the demo lasts. */
export const demoSignIn = {
  id: 'demo',
  endpoints: {
    signInToDemo: createAuthEndpoint(
      '/demo/enter',
      { method: 'POST', body: z.object({ role: z.enum(PERSON_ROLES) }) },
      async (request) => {
        const { internalAdapter } = request.context;
        const user = await internalAdapter.findUserById(demoUserId(request.body.role));
        if (!user || (await installationMode()) !== 'demo') {
          throw new APIError('FORBIDDEN', { message: 'The demo is off. Sign in instead.' });
        }
        const session = await internalAdapter.createSession(user.id);
        await setSessionCookie(request, { session, user });
        return request.json({ entered: true });
      },
    ),
  },
} satisfies BetterAuthPlugin;
