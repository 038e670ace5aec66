// `npm run migration -- NAME` writes the migration for whatever has changed in schema.prisma.
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { bundle } from './setup/bundle.mjs';
import { importTypeScript } from './setup/import-typescript.mjs';
import { root } from './setup/root.mjs';
import { schemaDifference } from './setup/schema-difference.mjs';

const name = process.argv[2];
if (!/^[a-z0-9_]+$/.test(name ?? '')) {
  console.error('Name the migration in lower case: npm run migration -- add_expiry');
  process.exit(2);
}

const scratch = mkdtempSync(path.join(tmpdir(), 'wardlab-'));
process.env.WARDLAB_HOME = scratch;
delete process.env.DATABASE_URL;

await bundle();
const { migrate, poolFor } = await importTypeScript(
  'migration',
  `export { migrate } from '@/server/db/migrate';
   export { poolFor } from '@/server/db/pool';`,
);
await migrate();
const sql = await schemaDifference(poolFor('app'));
rmSync(scratch, { recursive: true });

if (sql) {
  const migrations = path.join(root, 'prisma/migrations');
  const number = String(readdirSync(migrations).length + 1).padStart(4, '0');
  const folder = path.join(migrations, `${number}_${name}`);
  mkdirSync(folder);
  writeFileSync(path.join(folder, 'migration.sql'), sql);
  console.log(`Wrote ${path.relative(root, folder)}. Read it before you commit it.`);
} else {
  console.log('The migrations already match the schema.');
}
