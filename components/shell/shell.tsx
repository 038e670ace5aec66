'use client';

import { useQuery } from '@tanstack/react-query';
import { redirect, usePathname } from 'next/navigation';
import { useEffect, type ReactNode } from 'react';
import { hasUnsavedWork } from '../api/autosaver';
import { api } from '../api/client';
import { LoadedPage } from '../ui/loaded';
import { NotAllowed } from './not-allowed';
import { missingRole } from './places';
import { SessionContext } from './session';
import { TopBar } from './top-bar';

function warnOfUnsavedWork(event: BeforeUnloadEvent): void {
  if (hasUnsavedWork()) event.preventDefault();
}

/** The frame of every signed-in page. It only tidies: each tool checks permission for itself. */
export function Shell({ children }: { children: ReactNode }) {
  const identity = useQuery(api.whoAmI.queryOptions());
  const pathname = usePathname();
  useEffect(() => {
    window.addEventListener('beforeunload', warnOfUnsavedWork);
    return () => window.removeEventListener('beforeunload', warnOfUnsavedWork);
  }, []);

  return (
    <LoadedPage query={identity}>
      {({ person, ...installation }) => {
        if (!person) redirect('/sign-in');
        const lacking = missingRole(pathname, person.roles);
        return (
          <SessionContext value={{ person, ...installation }}>
            <a href="#content" className="sr-only bg-white p-3 focus:not-sr-only focus:absolute">
              Skip to the content
            </a>
            <TopBar />
            {lacking ? <NotAllowed role={lacking} /> : children}
          </SessionContext>
        );
      }}
    </LoadedPage>
  );
}
