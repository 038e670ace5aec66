import Link from 'next/link';
import type { ReactNode } from 'react';
import { SURFACE } from './card';

interface LinkRowProps {
  href: string;
  title: ReactNode;
  /** Stands at the far side. */
  end?: ReactNode;
  children: ReactNode;
}

/** One item of a list, the whole of which opens it. */
export function LinkRow({ href, title, end, children }: LinkRowProps) {
  return (
    <Link
      href={href}
      prefetch={false}
      className={`${SURFACE} flex flex-wrap items-center gap-x-8 gap-y-3 px-5 py-4 hover:border-accent`}
    >
      <div className="min-w-0 flex-1 basis-80 space-y-1.5">
        <p className="text-[15px] font-semibold">{title}</p>
        <p className="flex flex-wrap items-center gap-x-3 text-[13px] text-muted">{children}</p>
      </div>
      {end}
    </Link>
  );
}
