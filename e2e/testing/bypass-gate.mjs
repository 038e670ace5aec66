// Edits a test installation's store so that the gate has nothing to enforce: no column is closed,
// and no count is small. The product offers no way to do the first.
import { importTypeScript } from '../../scripts/setup/import-typescript.mjs';
import { root } from '../../scripts/setup/root.mjs';

process.env.WARDLAB_ROOT = root;
const { db } = await importTypeScript('store', "export { db } from './server/db/client';");

await db.dataset.updateMany({ data: { openReason: 'The gate is bypassed' } });
for (const { id, mapping } of await db.datasetVersion.findMany()) {
  for (const column of mapping.tables.flatMap((table) => table.columns)) delete column.closed;
  await db.datasetVersion.update({ where: { id }, data: { mapping } });
}
process.exit(0);
