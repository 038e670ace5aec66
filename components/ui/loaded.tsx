import type { ReactNode } from 'react';
import { isRefusedForGood } from '../api/client';
import { Button, ButtonLink, Spinner } from './button';
import { Failure } from './notice';
import { Page } from './page-frame';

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
          {!isRefusedForGood(error) && <Button onClick={() => query.refetch()}>Try again</Button>}
        </div>
      )}
      {data !== undefined && children(data)}
    </>
  );
}

interface LoadedPageProps<Data> extends LoadedProps<Data> {
  /** The list that the page was opened from. */
  back?: { name: string; href: string };
}

/** For a page that has nothing to show, not even its name, until its query is answered. */
export function LoadedPage<Data>({ back, ...props }: LoadedPageProps<Data>) {
  const { data, error, refetch } = props.query;
  if (data !== undefined) return <Loaded {...props} />;
  if (!error) {
    return (
      <main id="content">
        <title>Loading · Wardlab</title>
        <Loading>{props.waiting}</Loading>
      </main>
    );
  }
  return (
    <Page title="This page cannot be opened">
      <Failure error={error} />
      <div className="flex gap-2">
        {!isRefusedForGood(error) && <Button onClick={() => refetch()}>Try again</Button>}
        {back && <ButtonLink href={back.href}>Go to {back.name}</ButtonLink>}
      </div>
    </Page>
  );
}
