// Where a value could be left behind: the process's log, and the app's own tables.
import { format } from 'node:util';
import { vi } from 'vitest';
import { poolFor } from '../db/pool';

export function recordLog() {
  const spies = ['log', 'info', 'warn', 'error'].map((level) =>
    vi.spyOn(console, level).mockImplementation(() => {}),
  );
  return {
    text: () => spies.flatMap(({ mock }) => mock.calls.map((call) => format(...call))).join('\n'),
    stop: () => spies.forEach((spy) => spy.mockRestore()),
  };
}

/** Every row of the app's tables and of the queue's, as text. None of the vault's. */
export async function everythingStored(): Promise<string> {
  const app = poolFor('app');
  const { rows: tables } = await app.query(
    `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables
      WHERE schemaname IN ('public', 'pgboss')`,
  );
  const { rows } = await app.query(
    tables.map(({ name }) => `SELECT t::text AS text FROM ${name} t`).join(' UNION ALL '),
  );
  return rows.map(({ text }) => text).join('\n');
}
