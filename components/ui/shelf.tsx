import type { ReactNode } from 'react';

/** Rows of one kind, under a small heading. */
export function Shelf({ heading, children }: { heading: string; children: ReactNode }) {
  return (
    <section aria-label={heading} className="space-y-2.5">
      <h2 className="eyebrow">{heading}</h2>
      {children}
    </section>
  );
}
