import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { db } from '../db/client';
import { call, outcomeOf } from '../testing/clinic';
import { clientAddress, PASSWORD, postToAuth, signIn } from '../testing/sign-in';
import { actorOf } from './auth';
import { CLIENT, signInThroughProvider, startIdentityProvider } from './testing/identity-provider';

const EMAIL = 'new@example.org';
const actorFrom = async (signingIn) => actorOf((await signingIn).headers);
let admin, person;

beforeAll(() => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
});

beforeEach(async () => {
  await db.user.deleteMany();
  await db.signInAttempts.deleteMany();
  admin = await db.user.create({
    data: { id: 'admin', name: 'Admin', email: 'admin@example.org', roles: ['admin'] },
  });
  person = await call(admin, 'addPerson', { name: 'New', email: EMAIL, roles: ['clinician'] });
});

const choose = (secret, password = PASSWORD) =>
  outcomeOf(call(null, 'choosePassword', { secret, password }));
const setActive = (isActive) => call(admin, 'setActive', { personId: person.id, isActive });

describe('an invitation', () => {
  it('sets a password once, however many try at the same time, and is not stored', async () => {
    expect((await signIn(EMAIL)).status).toBe(401);
    expect(JSON.stringify(await db.passwordLink.findMany())).not.toContain(person.secret);
    const outcomes = await Promise.all([choose(person.secret), choose(person.secret)]);
    expect(outcomes.sort()).toEqual(['accepted', 'notFound']);
    expect(await actorFrom(signIn(EMAIL))).toMatchObject({ name: 'New', roles: ['clinician'] });
  });

  it('expires', async () => {
    await db.passwordLink.updateMany({ data: { expiresAt: new Date() } });
    expect(await choose(person.secret)).toBe('notFound');
  });
});

describe('with a password', () => {
  let session;

  beforeEach(async () => {
    await choose(person.secret);
    session = await signIn(EMAIL);
    await call(await actorFrom(session), 'createToken', { name: 'Laptop', days: 1 });
  });

  it('a reset ends the old password, its sessions and its tokens', async () => {
    const { secret } = await call(admin, 'resetPassword', { personId: person.id });
    expect([await actorFrom(session), await db.accessToken.count()]).toEqual([null, 0]);
    expect((await signIn(EMAIL)).status).toBe(401);
    await choose(secret, 'another long password');
    expect((await signIn(EMAIL, 'another long password')).status).toBe(200);
  });

  it('deactivation ends everything, and reactivation gives nothing back', async () => {
    await setActive(false);
    expect([await actorFrom(session), await db.accessToken.count()]).toEqual([null, 0]);
    expect(await actorFrom(signIn(EMAIL))).toBeNull();
    for (const tool of ['setRoles', 'resetPassword']) {
      const input = { personId: person.id, roles: ['admin'] };
      await expect(call(admin, tool, input)).rejects.toThrow('Reactivate it first');
    }
    await setActive(true);
    expect((await call(admin, 'listPeople')).at(-1)).toMatchObject({ isActive: true, roles: [] });
    await expect(call(admin, 'setActive', { personId: admin.id, isActive: false })).rejects.toThrow(
      'another admin',
    );
  });

  it('a session lasts 12 hours, and no longer', async () => {
    const { createdAt, expiresAt } = await db.session.findFirst();
    expect((expiresAt - createdAt) / 3_600_000).toBeCloseTo(12, 2);
    expect(await actorFrom(session)).not.toBeNull();
    await db.session.updateMany({ data: { expiresAt: new Date(Date.now() - 1) } });
    expect(await actorFrom(session)).toBeNull();
  });

  it('ten wrong guesses lock the account for a while, even against the right one', async () => {
    const guesses = Array.from({ length: 12 }, () => signIn(EMAIL.toUpperCase(), 'a wrong guess'));
    const statuses = (await Promise.all(guesses)).map(({ status }) => status).sort();
    expect(statuses).toEqual([...Array(10).fill(401), 429, 429]);
    expect((await signIn(EMAIL)).status).toBe(429);
    expect((await call(admin, 'readAuditLog'))[0].action).toContain('locked out');
    await db.signInAttempts.updateMany({ data: { since: new Date(Date.now() - 16 * 60_000) } });
    expect((await signIn(EMAIL)).status).toBe(200);
  });

  it('one computer gets three tries in ten seconds, at whichever accounts', async () => {
    const from = clientAddress();
    const guess = (email) => postToAuth('sign-in/email', { email, password: PASSWORD }, '', from);
    const guesses = await Promise.all([...'abcd'].map((name) => guess(`${name}@example.org`)));
    expect(guesses.map(({ status }) => status).sort()).toEqual([401, 401, 401, 429]);
    expect((await signIn(EMAIL)).status).toBe(200);
  });

  it('the cookie is kept from scripts, and from other sites’ posts', () => {
    expect(session.setCookie).toMatch(/HttpOnly; SameSite=Lax/);
  });

  it('none of the library’s other routes is open', async () => {
    for (const route of ['update-user', 'link-social', 'revoke-sessions', 'change-email']) {
      const body = { name: 'Other', provider: 'oidc', newEmail: 'other@example.org' };
      expect((await postToAuth(route, body, session.headers.get('cookie'))).status).toBe(404);
    }
  });
});

describe('single sign-on', () => {
  let provider;
  const verified = { sub: 'staff-1', email: EMAIL, email_verified: true, name: 'Another name' };

  beforeAll(async () => {
    vi.spyOn(console, 'warn').mockImplementation(() => {});
    provider = await startIdentityProvider();
    vi.stubEnv('WARDLAB_OIDC_ISSUER', provider.issuer);
    vi.stubEnv('WARDLAB_OIDC_CLIENT_ID', CLIENT.id);
    vi.stubEnv('WARDLAB_OIDC_CLIENT_SECRET', CLIENT.secret);
  });

  afterAll(() => provider.close());

  async function enterAs(claims, tamper = undefined) {
    provider.person = claims;
    const { page, headers } = await signInThroughProvider(tamper);
    return { page, name: (await actorOf(headers))?.name };
  }

  it('signs in someone whom an admin added, under the admin’s name for them', async () => {
    expect(await enterAs(verified)).toEqual({ page: '/', name: 'New' });
    expect(await enterAs({ ...verified, email: 'married@example.org' })).toMatchObject({
      name: 'New',
    });
  });

  it.each([
    ['a stranger', { email: 'stranger@example.org' }, 'signup_disabled'],
    ['an address that is not verified', { email_verified: false }, 'account_not_linked'],
  ])('turns away %s', async (_, claims, error) => {
    expect(await enterAs({ ...verified, ...claims })).toEqual({
      page: expect.stringContaining(`/sign-in?error=${error}`),
    });
    expect(await db.user.count()).toBe(2);
  });

  it('turns away a deactivated account', async () => {
    await setActive(false);
    expect(await enterAs(verified)).toEqual({ page: expect.stringContaining('error=DEACTIVATED') });
  });

  it.each(['state', 'nonce', 'code'])('turns away a changed %s', async (part) => {
    const tamper = (url) => url.replace(new RegExp(`([?&]${part}=)[^&]+`), '$1changed');
    expect(await enterAs(verified, tamper)).toEqual({
      page: expect.stringContaining('/sign-in?error='),
    });
  });

  it('takes an unverified address, and no password, when it is told to', async () => {
    await choose(person.secret);
    vi.stubEnv('WARDLAB_OIDC_TRUST_EMAIL', 'yes');
    vi.stubEnv('WARDLAB_PASSWORD_SIGN_IN', 'off');
    expect(await enterAs({ ...verified, email_verified: undefined })).toMatchObject({
      name: 'New',
    });
    expect(await actorFrom(signIn(EMAIL))).toBeNull();
  });
});
