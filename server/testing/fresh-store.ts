// Runs before each *.db.test.ts file, and empties the worker's store for it.
import { readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { vi } from 'vitest';
import { poolFor } from '../db/pool';
import { home, pointAtStore } from './worker-store';

const DATABASE_FOLDERS = ['app', 'vault'];

const EMPTY_EVERYTHING = `DO $$
  DECLARE name text;
  BEGIN
    FOR name IN SELECT nspname FROM pg_namespace
      WHERE nspname !~ '^(pg_.*|information_schema|public|pgboss|wardlab_migrations)$'
    LOOP EXECUTE format('DROP SCHEMA %I CASCADE', name); END LOOP;
    FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public'
    LOOP EXECUTE format('TRUNCATE public.%I RESTART IDENTITY CASCADE', name); END LOOP;
    IF to_regclass('pgboss.job') IS NOT NULL THEN DELETE FROM pgboss.job; END IF;
  END $$`;

vi.unstubAllEnvs();
vi.restoreAllMocks();
pointAtStore();
for (const store of ['app', 'vault']) await poolFor(store).query(EMPTY_EVERYTHING);
for (const name of readdirSync(home).filter((name) => !DATABASE_FOLDERS.includes(name))) {
  rmSync(path.join(home, name), { recursive: true, force: true });
}
