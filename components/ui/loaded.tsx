import type { ReactNode } from 'react';
import { Button, Spinner } from './button';
import { Failure } from './notice';

export function Loading({ children = 'Loading…' }: { children?: ReactNode }) {
  return (
    <p role="status" className="flex items-center justify-center gap-2 py-10 text-muted">
      <Spinner />
      {children}
    </p>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: unknown; refetch(): unknown };
  waiting?: string;
  children: (data: Data) => ReactNode;
}

/** A query's loading and failed states. What has loaded stays up when a later refresh fails. */
export function Loaded<Data>({ query, waiting, children }: LoadedProps<Data>) {
  const { data, error } = query;
  if (data === undefined && !error) return <Loading>{waiting}</Loading>;
  return (
    <>
      {Boolean(error) && (
        <div className="space-y-3 py-2">
          <Failure error={error} />
          <Button onClick={() => query.refetch()}>Try again</Button>
        </div>
      )}
      {data !== undefined && children(data)}
    </>
  );
}
