import type { ReactNode } from 'react';

export function Disclosure({
  summary,
  open,
  children,
}: {
  summary: string;
  open?: boolean;
  children: ReactNode;
}) {
  return (
    <details open={open} className="min-w-0">
      <summary className="min-h-6 font-medium text-accent">{summary}</summary>
      <div className="space-y-3 pt-3">{children}</div>
    </details>
  );
}
