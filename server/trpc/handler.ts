import { TRPCError } from '@trpc/server';
import { fetchRequestHandler } from '@trpc/server/adapters/fetch';
import { actorOf } from '../auth/auth';
import { publicFailure } from '../log';
import { appRouter } from './router';

export function handleTrpc(request: Request): Promise<Response> {
  return fetchRequestHandler({
    endpoint: '/api/trpc',
    req: request,
    router: appRouter,
    // A whole spec can be a query's input, which is too long for a URL.
    allowMethodOverride: true,
    // The pages send one call at a time. A batch could start hundreds, signed in or not.
    allowBatching: false,
    responseMeta: () => ({ headers: new Headers({ 'cache-control': 'no-store' }) }),
    async createContext() {
      try {
        return { actor: await actorOf(request.headers) };
      } catch (error) {
        const { message } = publicFailure('Reading the session', error);
        throw new TRPCError({ code: 'INTERNAL_SERVER_ERROR', message });
      }
    },
  });
}
