import { db } from '../db/client';
import { deleteNotes } from '../vault/audits/notes';
import { forgetRows } from '../vault/cohort/extract';
import { dropSchema } from '../vault/import/stored-tables';
import { removeRunsOn } from '../vault/sharing/board';

/** Drops what the vault holds of a version. The tables of an attached one are never touched. */
export async function purgeRows(datasetVersionId: string): Promise<void> {
  const { schema, attachment, studies } = await db.datasetVersion.findUniqueOrThrow({
    where: { id: datasetVersionId },
    select: { schema: true, attachment: true, studies: { select: { id: true } } },
  });
  if (attachment === null) await dropSchema(schema);
  await removeRunsOn(schema);
  await deleteNotes(studies.map(({ id }) => id));
  await forgetRows(schema);
}
