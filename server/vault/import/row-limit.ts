import { IMPORT_LIMITS } from '@/lib/dataset/import-limits';
import { Refusal } from '@/lib/refusal';
import { settings } from '@/server/settings';

const ROWS_BEFORE_PROJECTING = 500_000;

/** Makes a check that refuses as soon as it is plain that the rows will not fit. */
export function rowLimitCheck(): (rows: number, fractionRead: number) => void {
  const isEmbedded = !settings().databaseUrl;
  const limit = isEmbedded ? IMPORT_LIMITS.embeddedRows : IMPORT_LIMITS.serverRows;
  return (rows, fractionRead) => {
    const willNotFit = rows > ROWS_BEFORE_PROJECTING && rows / fractionRead > limit * 1.5;
    if (rows <= limit && !willNotFit) return;
    const most = `${limit / 1e6} million rows`;
    throw new Refusal(
      isEmbedded
        ? `The built-in database takes up to ${most} in a dataset, and this has more. Set DATABASE_URL to a PostgreSQL server, or import a part of the data.`
        : `A table takes up to ${most}, and this has more. Import a part of the data.`,
      'limit',
    );
  };
}
