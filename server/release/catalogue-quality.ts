import { mayReadTable, NO_PATIENT_COLUMN } from '@/lib/catalogue/access';
import { qualityReportSchema, type QualityReport } from '@/lib/catalogue/quality/report';
import { discloseQuality } from '@/lib/disclosure/quality';
import type { Released } from '@/lib/disclosure/released';
import { precisionOf } from '@/lib/disclosure/study';
import { db } from '../db/client';
import { tallyQuality } from '../vault/catalogue/quality';
import { releaseOnce, tableNamed, visit } from './catalogue-gate';

/** An imported version has nothing later than its import. An attached one goes on growing. */
async function dayOfArrival(id: string): Promise<string> {
  const select = { createdAt: true, attachment: true };
  const version = await db.datasetVersion.findUniqueOrThrow({ where: { id }, select });
  return (version.attachment ? new Date() : version.createdAt).toISOString().slice(0, 10);
}

/** What looks wrong in one table. The caller has checked that this person is an admin. */
export async function releaseQuality(
  datasetVersionId: string,
  tableName: string,
  userId: string | null,
): Promise<Released<QualityReport>> {
  const visitor = await visit(datasetVersionId, userId);
  const table = tableNamed(visitor, tableName);
  const { policy } = visitor;
  const report = { table: table.name, precision: precisionOf(policy), skipped: null, findings: [] };

  return releaseOnce(visitor, { quality: table.name }, qualityReportSchema, async (dataset) => {
    if (!mayReadTable(table, dataset.mapping, policy)) {
      return { ...report, skipped: NO_PATIENT_COLUMN };
    }
    const today = await dayOfArrival(datasetVersionId);
    const tally = await tallyQuality({ dataset, table, threshold: policy, today });
    if (tally === 'tooFewPatients') {
      const few = `It has fewer than ${policy.minimumCell} patients, or none.`;
      return { ...report, skipped: policy.access === 'open' ? 'It has no rows.' : few };
    }
    return { ...report, findings: discloseQuality(tally, table, policy) };
  });
}
