export { handleSignIn as GET, handleSignIn as POST } from '@/server/http/sign-in';
