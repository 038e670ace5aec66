// During an upgrade, a process that is still the old Wardlab can meet what the new one wrote.
import { refuseNewerFormat } from '@/lib/format-version';
import { Prisma } from './generated/client';

/** Any other key of a row is a relation. */
const COLUMNS = new Set(
  Object.entries(Prisma)
    .filter(([name]) => name.endsWith('ScalarFieldEnum'))
    .flatMap(([, fields]) => Object.keys(fields as object)),
);

/** Only the top of each column is looked at, since what lies deeper may be in anyone's words. */
function refuseNewerColumns(found: unknown): void {
  if (typeof found !== 'object' || found === null) return;
  for (const [key, value] of Object.entries(found)) {
    if (typeof value !== 'object') continue;
    if (COLUMNS.has(key)) refuseNewerFormat(value, `the stored ${key}`);
    else refuseNewerColumns(value);
  }
}

export const checkingFormats = Prisma.defineExtension({
  query: {
    $allModels: {
      async $allOperations({ args, query }) {
        const found = await query(args);
        refuseNewerColumns(found);
        return found;
      },
    },
  },
});
