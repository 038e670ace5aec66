import { randomBytes } from 'node:crypto';
import { parseOrRefuse } from '@/lib/schema-faults';
import { migrate } from '../db/migrate';
import { createFirstAccount, newAccountSchema } from '../people/accounts';

export async function createAdminCommand(options: { name: string; email: string }): Promise<void> {
  const password = randomBytes(15).toString('base64url');
  const account = parseOrRefuse(newAccountSchema, { ...options, password }, 'the account');
  await migrate();
  await createFirstAccount(account);
  console.log(`Sign in as ${account.email}, then change this password: ${password}`);
}
