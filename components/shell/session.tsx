'use client';

import { createContext, use } from 'react';
import type { Outputs } from '../api/client';

type Identity = Outputs['whoAmI'];
export type Session = Identity & { person: NonNullable<Identity['person']> };

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('useSession needs a signed-in shell around it.');
  return session;
}
