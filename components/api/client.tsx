'use client';

import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { createTRPCClient, httpLink, TRPCClientError } from '@trpc/client';
import type { inferRouterOutputs } from '@trpc/server';
import { createTRPCOptionsProxy } from '@trpc/tanstack-react-query';
import type { ReactNode } from 'react';
import type { AppRouter } from '@/server/trpc/router';

export type Outputs = inferRouterOutputs<AppRouter>;

// Every page fetches in the browser, so this cache never holds anyone's data on the server.
export const queryClient = new QueryClient({
  defaultOptions: {
    // The app must work on a computer with no network at all.
    queries: { retry: false, networkMode: 'always', refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
});

export const client = createTRPCClient<AppRouter>({
  links: [httpLink({ url: '/api/trpc', methodOverride: 'POST' })],
});

export const api = createTRPCOptionsProxy<AppRouter>({
  client,
  queryClient,
});

/** Fetches again whatever the given tools have answered. */
export async function refresh(...tools: { pathKey(): readonly unknown[] }[]): Promise<void> {
  await Promise.all(
    tools.map((tool) => queryClient.invalidateQueries({ queryKey: tool.pathKey() })),
  );
}

export function messageOf(error: unknown): string {
  const unanswered =
    error instanceof TypeError || (error instanceof TRPCClientError && !error.data);
  if (unanswered || !(error instanceof Error)) {
    return 'Wardlab cannot be reached. Check that it is running, then try again.';
  }
  return error.message;
}

/** Asking again would get the same answer. */
export function isRefusedForGood(error: unknown): boolean {
  return error instanceof TRPCClientError && error.data?.code === 'NOT_FOUND';
}

export function ApiProvider({ children }: { children: ReactNode }) {
  return <QueryClientProvider client={queryClient}>{children}</QueryClientProvider>;
}
