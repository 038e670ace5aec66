export { handleTrpc as GET, handleTrpc as POST } from '@/server/trpc/handler';
