import { auth } from '../auth/auth';
import { failureResponse } from './failure';

/** The auth library's own routes: signing in and out, and changing a password. */
export async function handleSignIn(request: Request): Promise<Response> {
  try {
    return await (await auth()).handler(request);
  } catch (error) {
    return failureResponse('Signing in', error);
  }
}
