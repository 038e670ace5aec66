// No GET: a link on another site could then spend someone's queries, or log a view in their name.
export { handleTrpc as POST } from '@/server/trpc/handler';
