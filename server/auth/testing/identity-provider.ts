// A real OpenID Connect provider on loopback, and just enough of a browser to sign in through it.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import Provider from 'oidc-provider';
import { handleSignIn } from '../../http/sign-in';
import { clientAddress } from '../../testing/sign-in';
import { trustedOrigins } from '../installation';

export const CLIENT = { id: 'wardlab', secret: 'a secret for the tests' };

/** Whoever is in `provider.person` signs in, and consents, at once. */
export async function startIdentityProvider() {
  const server = http.createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const handle = { issuer, person: {}, close: () => server.close().closeAllConnections() };
  const oidc = new Provider(issuer, {
    clients: [
      {
        client_id: CLIENT.id,
        client_secret: CLIENT.secret,
        redirect_uris: [`${trustedOrigins()[0]}/api/auth/callback/oidc`],
      },
    ],
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['a key for the tests'] },
    claims: { email: ['email', 'email_verified'], profile: ['name'] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
    findAccount: (_, accountId) => ({ accountId, claims: () => handle.person }),
  });
  server.on('request', async (request, response) => {
    if (!request.url.startsWith('/interaction/')) return oidc.callback()(request, response);
    const accountId = handle.person.sub;
    const grant = new oidc.Grant({ accountId, clientId: CLIENT.id });
    grant.addOIDCScope('openid email profile');
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return oidc.interactionFinished(request, response, result);
  });
  return handle;
}

/** Follows every redirect, and gives the page that it ends at and the headers it would then send. */
export async function signInThroughProvider(tamper = (url) => url) {
  const [origin] = trustedOrigins();
  const jar = new Map();
  const cookie = () => [...jar].map((pair) => pair.join('=')).join('; ');
  async function visit(url, init = {}) {
    const headers = { cookie: cookie(), origin, 'content-type': 'application/json' };
    const request = new Request(url, { ...init, headers, redirect: 'manual' });
    request.headers.set('x-forwarded-for', clientAddress());
    const response = await (url.startsWith(origin) ? handleSignIn(request) : fetch(request));
    for (const line of response.headers.getSetCookie()) {
      jar.set(.../^([^=]+)=([^;]*)/.exec(line).slice(1));
    }
    return response;
  }

  const body = JSON.stringify({ provider: 'oidc', callbackURL: '/', errorCallbackURL: '/sign-in' });
  const begun = await visit(`${origin}/api/auth/sign-in/social`, { method: 'POST', body });
  let { url } = await begun.json();
  while (!url.startsWith(origin) || url.startsWith(`${origin}/api/`)) {
    url = new URL((await visit(tamper(url))).headers.get('location'), url).href;
  }
  return { page: url.slice(origin.length), headers: new Headers({ cookie: cookie() }) };
}
