// The key is kept apart from the database that holds the sealed passwords, so a dump of it, or a
// backup, opens no warehouse.
import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Warehouse } from '@/lib/attachment/attachment';
import type { Address, Login } from '@/lib/attachment/connection';
import { Refusal } from '@/lib/refusal';
import { settings } from '../../settings';

const CIPHER = 'aes-256-gcm';
const TAG = { authTagLength: 16 };

function keyFile(): string {
  return path.join(/* turbopackIgnore: true */ settings().home, 'secret.key');
}

/** Written whole and then linked into place, so that two processes end with the same key. */
function createKeyFile(file: string): void {
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomBytes(6).toString('hex')}`;
  writeFileSync(draft, randomBytes(32).toString('base64url'), { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft);
  }
}

function key(): Buffer {
  const secret = settings().secretKey ?? readFileSync(keyFile(), 'utf8').trim();
  return Buffer.from(hkdfSync('sha256', secret, '', 'attached passwords', 32));
}

/** The seal covers the address, so nobody can send the password elsewhere by editing the store. */
function covered({ host, port, database, user, tls, ca }: Address): Buffer {
  return Buffer.from(JSON.stringify([host, port, database, user, tls, ca]));
}

export function sealPassword({ password, ...address }: Login): Warehouse {
  if (!settings().secretKey && !existsSync(keyFile())) createKeyFile(keyFile());
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, key(), nonce, TAG).setAAD(covered(address));
  const sealed = Buffer.concat([cipher.update(password, 'utf8'), cipher.final()]);
  const parts = [nonce, sealed, cipher.getAuthTag()];
  return { address, sealedPassword: parts.map((part) => part.toString('base64url')).join('.') };
}

export function openPassword({ address, sealedPassword }: Warehouse): string {
  try {
    const [nonce, sealed, tag] = sealedPassword
      .split('.')
      .map((part) => Buffer.from(part, 'base64url'));
    const decipher = createDecipheriv(CIPHER, key(), nonce!, TAG);
    decipher.setAAD(covered(address)).setAuthTag(tag!);
    return Buffer.concat([decipher.update(sealed!), decipher.final()]).toString('utf8');
  } catch {
    throw new Refusal(
      'The attached database’s password cannot be decrypted, because Wardlab’s key is missing or has changed. An admin can restore the key, or enter the password again on the dataset’s page.',
      'unavailable',
    );
  }
}
