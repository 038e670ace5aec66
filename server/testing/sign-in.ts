import { auth } from '../auth/auth';
import { trustedOrigins } from '../auth/installation';

export const PASSWORD = 'a long enough password';

/** Hands a request to the sign-in routes, and returns the headers that a browser would then send. */
export async function postToAuth(route, body, cookie = '') {
  const [origin] = trustedOrigins();
  const request = new Request(`${origin}/api/auth/${route}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', origin, cookie },
    body: JSON.stringify(body),
  });
  const response = await (await auth()).handler(request);
  const cookies = response.headers.getSetCookie().map((line) => line.split(';')[0]);
  return { status: response.status, headers: new Headers({ cookie: cookies.join('; ') }) };
}

export function signIn(email, password = PASSWORD) {
  return postToAuth('sign-in/email', { email, password });
}
