// An invented ward with one planted patient, for testing what can be worked out through the gate.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, beforeEach } from 'vitest';
import { studySpecSchema } from '@/lib/study/spec';
import { listAlerts } from '../../audit/ledger-view';
import { importDataset } from '../../datasets/import-dataset';
import { db } from '../../db/client';
import { toJson } from '../../db/json';
import { reviewCautions } from '../cautions';
import { releasePreview, releaseRun } from '../study';

export const PLANTED = 'id == "ZQ-40"';
export const PLANTED_SBP = 202;

function sbpAt(wait) {
  if (wait < 40) return 120 + (wait % 2 ? 1 : -1) * Math.floor(wait / 2);
  return wait === 40 ? PLANTED_SBP : 95 + ((wait * 29) % 71);
}

function wardAt(wait) {
  if (wait < 3) return 'Leprosy';
  return wait < 48 ? 'Birch' : 'Cedar';
}

/**
 * Each row waited a minute longer than the last. Waits 0 to 39 have a mean pressure of 120, and 40
 * is the planted patient's. Waits 0 to 112 are on wards of 3, 45 and 65. The last 30 rows are one
 * patient's visits to a clinic of their own.
 */
export const ROWS = Array.from({ length: 600 }, (_, wait) => ({
  id: `ZQ-${Math.min(wait, 570)}`,
  // Whole numbers in a row would be closed as an identifier.
  wait: wait + 0.5,
  age: 20 + ((wait * 37) % 70),
  sbp: sbpAt(wait),
  ward: wardAt(wait),
  clinic: wait >= 570 ? 'Dialysis' : ['Heart', 'Lung'][wait % 2],
  days: 1 + ((wait * 7) % 120),
  died: Number((wait * 53) % 101 < 35),
}));

export function importRows(name, rows, changes = {}) {
  const file = path.join(process.env.WARDLAB_HOME, `${name}.csv`);
  writeFileSync(file, [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n'));
  const request = { path: file, name, personColumn: 'id', openReason: null, admin: null };
  return importDataset({ ...request, ...changes });
}

export async function fixSecret(value) {
  await db.release.deleteMany();
  const name = 'noise';
  await db.secret.upsert({ where: { name }, create: { name, value }, update: { value } });
}

/** A cohort, and a table of `describe`, or else of every variable. */
export function study(where, { describe, by, ...rest } = {}) {
  const variables = describe ?? Object.keys(rest.variables ?? {});
  const analyses = variables.length > 0 ? { table: { kind: 'describe', variables, by } } : {};
  const criteria = [where].flat().map((test) => (test.exclude ? test : { include: test }));
  return studySpecSchema.parse({ cohort: { criteria }, analyses, ...rest });
}

/** For a file of tests. Each begins with a protected ward, one fixed secret and an empty ledger. */
export function plantedWard() {
  const request = { datasetVersionId: '', studyId: '', userId: 'clinician' };
  const setOpen = (openReason) => db.dataset.updateMany({ data: { openReason } });

  beforeAll(async () => {
    const datasetVersionId = (await importRows('planted', ROWS)).id;
    const { id } = await db.study.create({ data: { datasetVersionId, spec: toJson(study([])) } });
    Object.assign(request, { datasetVersionId, studyId: id });
  });
  beforeEach(async () => {
    await db.submission.deleteMany();
    await setOpen(null);
    await fixSecret('a fixed secret');
  });

  async function submit(spec, status = 'submitted', studyId = request.studyId) {
    const number = (await db.submission.count()) + 1;
    const protocol = { spec: toJson(spec), mappingVersion: 1, document: {}, submitterName: 'A' };
    await db.submission.create({ data: { ...protocol, studyId, number, status } });
  }

  return {
    request,
    submit,
    explore: async (spec, changes = {}) =>
      (await releasePreview({ ...request, spec, ...changes })).results,
    async approved(spec, control = {}) {
      await submit(spec, 'approved');
      return (await releaseRun({ ...request, spec }, control)).results;
    },
    /** The control: the same steps with the dataset open, which must give the planted value back. */
    async whileOpen(steps) {
      await setOpen('Invented');
      return steps().finally(async () => {
        await setOpen(null);
        await db.release.deleteMany();
        await db.submission.deleteMany();
      });
    },
    cautionsFor: (spec, datasetVersionId = request.datasetVersionId) =>
      reviewCautions({ ...request, datasetVersionId, spec }),
    alerts: async () => (await listAlerts()).map(({ variants }) => variants),
  };
}
