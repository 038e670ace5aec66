import { db } from '../db/client';
import { settings } from '../settings';

export const LOOPBACK_NAMES = ['127.0.0.1', 'localhost', '::1', '[::1]'];

/**
 * `demo`: one click switches between three accounts that have no password.
 * `unclaimed`: no demo and no account yet. `live`: only real accounts exist.
 */
export type InstallationMode = 'demo' | 'unclaimed' | 'live';

/** True when other machines can reach the app, directly or through a proxy. */
export function isExposed(): boolean {
  const { host, publicUrl } = settings();
  return !LOOPBACK_NAMES.includes(host) || publicUrl !== undefined;
}

export async function installationMode(): Promise<InstallationMode> {
  if (await db.user.findFirst({ where: { demo: false }, select: { id: true } })) return 'live';
  return settings().demoAllowed && !isExposed() ? 'demo' : 'unclaimed';
}

/** The addresses at which people may open the app. */
export function trustedOrigins(): [string, ...string[]] {
  const { port, publicUrl } = settings();
  if (publicUrl) return [new URL(publicUrl).origin];
  const originOf = (name: string) => new URL(`http://${name}:${port}`).origin;
  return [originOf('127.0.0.1'), originOf('localhost'), originOf('[::1]')];
}
