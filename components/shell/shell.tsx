'use client';

import { useQuery } from '@tanstack/react-query';
import { redirect } from 'next/navigation';
import { useEffect, type ReactNode } from 'react';
import { hasUnsavedWork } from '../api/autosaver';
import { api } from '../api/client';
import { Loaded } from '../ui/loaded';
import { SessionContext } from './session';
import { TopBar } from './top-bar';

function warnOfUnsavedWork(event: BeforeUnloadEvent): void {
  if (hasUnsavedWork()) event.preventDefault();
}

/** The frame of every signed-in page. It only tidies: each tool checks permission for itself. */
export function Shell({ children }: { children: ReactNode }) {
  const identity = useQuery(api.whoAmI.queryOptions());
  useEffect(() => {
    window.addEventListener('beforeunload', warnOfUnsavedWork);
    return () => window.removeEventListener('beforeunload', warnOfUnsavedWork);
  }, []);

  return (
    <Loaded query={identity}>
      {({ person, ...installation }) => {
        if (!person) redirect('/sign-in');
        return (
          <SessionContext value={{ person, ...installation }}>
            <a href="#content" className="sr-only bg-white p-3 focus:not-sr-only focus:absolute">
              Skip to the content
            </a>
            <TopBar />
            {children}
          </SessionContext>
        );
      }}
    </Loaded>
  );
}
