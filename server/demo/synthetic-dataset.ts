import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { stageOf, type WorkControl } from '@/lib/progress';
import { DEMO_PATIENTS, SYNTHETIC_DATASETS, type SyntheticLayout } from '@/lib/synthetic/datasets';
import { importDataset, type ImportRequest } from '../datasets/import-dataset';
import { writeSyntheticHospital } from '../release/intake';

const WRITING_SHARE = 0.2;

/** Writes the files, and takes them through the ordinary importer. */
export async function importSynthetic(
  layout: SyntheticLayout,
  request: Pick<ImportRequest, 'admin' | 'openReason' | 'job'>,
  control: WorkControl,
) {
  const folder = await mkdtemp(path.join(tmpdir(), 'wardlab-'));
  try {
    const options = { ...DEMO_PATIENTS, layout };
    await writeSyntheticHospital(folder, options, stageOf(control, 0, WRITING_SHARE));
    const source = { path: folder, name: SYNTHETIC_DATASETS[layout].name, synthetic: true };
    return await importDataset({ ...request, ...source }, stageOf(control, WRITING_SHARE, 1));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
