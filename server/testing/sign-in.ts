import { auth } from '../auth/auth';
import { trustedOrigins } from '../auth/installation';

export const PASSWORD = 'a long enough password';

let computers = 0;

/** A new one each time, since tries from one computer are limited. */
export function clientAddress() {
  computers += 1;
  return `127.1.${computers >> 8}.${computers & 255}`;
}

/** Hands a request to the sign-in routes, and returns the headers that a browser would then send. */
export async function postToAuth(route, body, cookie = '', from = clientAddress()) {
  const [origin] = trustedOrigins();
  const request = new Request(`${origin}/api/auth/${route}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', origin, cookie, 'x-forwarded-for': from },
    body: JSON.stringify(body),
  });
  const response = await (await auth()).handler(request);
  const lines = response.headers.getSetCookie();
  const headers = new Headers({ cookie: lines.map((line) => line.split(';')[0]).join('; ') });
  return { status: response.status, headers, setCookie: lines.join('\n') };
}

export function signIn(email, password = PASSWORD) {
  return postToAuth('sign-in/email', { email, password });
}
