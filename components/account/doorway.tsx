import type { ReactNode } from 'react';
import { Logo } from '../shell/logo';
import { SURFACE } from '../ui/card';
import { PageHeading } from '../ui/page-frame';

/** The frame of a page that is seen before signing in. */
export function Doorway(props: { title: string; lead?: string; children?: ReactNode }) {
  const { children, ...heading } = props;
  return (
    <main className="mx-auto max-w-md space-y-6 px-5 py-16">
      <Logo />
      <div className={`${SURFACE} space-y-5 p-7`}>
        <PageHeading {...heading} />
        {children}
      </div>
    </main>
  );
}
