import type { ReactNode } from 'react';

interface HeadingProps {
  title: string;
  /** Tells it from other pages of its name, among the browser's tabs. */
  titleWith?: string;
  /** What to do on this page. */
  lead?: ReactNode;
  action?: ReactNode;
}

export function PageHeading({ title, titleWith, lead, action }: HeadingProps) {
  return (
    <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
      <title>{[title, titleWith, 'Wardlab'].filter(Boolean).join(' · ')}</title>
      <div className="min-w-0 flex-1 basis-64">
        <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
        {lead && <div className="mt-1 max-w-3xl text-muted">{lead}</div>}
      </div>
      {action}
    </div>
  );
}

export function Page({ children, ...heading }: HeadingProps & { children: ReactNode }) {
  return (
    <main id="content" className="mx-auto max-w-6xl space-y-5 px-5 py-7">
      <PageHeading {...heading} />
      {children}
    </main>
  );
}

/** The page's own work, with a narrower column beside it; above it on a small screen. */
export function WithAside({ aside, children }: { aside: ReactNode; children: ReactNode }) {
  return (
    <div className="grid items-start gap-5 wide:grid-cols-[minmax(0,1fr)_var(--aside)]">
      <div className="min-w-0 space-y-5 wide:sticky wide:top-4 wide:order-2 wide:max-h-[calc(100vh-2rem)] wide:overflow-y-auto">
        {aside}
      </div>
      <div className="min-w-0 space-y-5">{children}</div>
    </div>
  );
}
