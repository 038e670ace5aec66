// What the benches time. Imports and studies take the same path as in the app, through the gate.
import { createHash } from 'node:crypto';
import { analysisOf, drawRows, frameOf } from '@/lib/ml/testing/frames';
import { isWithheld } from '@/lib/study/results';
import { studySpecSchema, type StudySpec } from '@/lib/study/spec';
import { latestVersions } from '@/server/datasets/catalogue';
import { importDataset } from '@/server/datasets/import-dataset';
import { migrate } from '@/server/db/migrate';
import { EXAMPLE_SPEC } from '@/server/demo/example-study';
import { releaseCensus } from '@/server/release/census';
import { releasePreview, releaseRun } from '@/server/release/study';
import { vaultPool } from '@/server/vault/connection';
import { fitPrediction } from '@/server/vault/prediction/fit';
import { writeSyntheticHospital } from '@/server/vault/synthetic/write-hospital';

export async function timed<Result>(work: () => Promise<Result>) {
  const start = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - start) / 1000 };
}

/** Starting the embedded databases is no part of any figure. */
async function startDatabases(): Promise<void> {
  await migrate();
  await vaultPool().query('SELECT 1');
}

async function requestsOn(name: string) {
  await startDatabases();
  const [version] = await latestVersions({ name });
  return (spec: StudySpec) => ({
    datasetVersionId: version!.id,
    spec,
    userId: null,
    studyId: null,
  });
}

export function generate(folder: string, patients: number) {
  return writeSyntheticHospital(folder, { patients, seed: 1 });
}

export async function load(path: string, name: string, personColumn?: string) {
  await startDatabases();
  const request = { path, name, personColumn, openReason: 'Public or generated', admin: null };
  const { result: version, seconds } = await timed(() => importDataset(request));
  const { tables } = await releaseCensus(version.id, null);
  const rows = Object.values(tables).reduce((sum, table) => sum + (table.rows ?? 0), 0);
  return { seconds, rows, schema: version.schema };
}

/** The example study's counts and Table 1: first, with a criterion added, and as first again. */
export async function countCohort(name: string) {
  const requestFor = await requestsOn(name);
  const count = (spec: StudySpec) => timed(() => releasePreview(requestFor(spec)));
  const { cohort } = EXAMPLE_SPEC;
  const criteria = [...cohort.criteria, { include: 'age >= 50' }];

  const first = await count(EXAMPLE_SPEC);
  const edited = await count({ ...EXAMPLE_SPEC, cohort: { ...cohort, criteria } });
  const repeated = await count(EXAMPLE_SPEC);
  return {
    entries: first.result.results.cohort.entries,
    seconds: first.seconds,
    edited: edited.seconds,
    repeated: repeated.seconds,
  };
}

/** A standard search on 15 numbers, a tenth of them missing, and 5 categories of 2 to 162 levels. */
export async function fit(threads: number, rowCount: number) {
  const rows = drawRows(rowCount, (draw) => {
    const numbers = Array.from({ length: 15 }, draw.normal);
    const levels = [2, 6, 18, 54, 162].map(draw.below);
    const [a, b, c, d] = numbers as [number, number, number, number];
    return {
      event: draw.event(0.6 * a + 0.3 * b ** 2 + 0.4 * c * d + 0.2 * levels[1]! - 3),
      ...Object.fromEntries(numbers.map((value, i) => [`n${i}`, draw.below(10) ? value : null])),
      ...Object.fromEntries(levels.map((level, i) => [`c${i}`, `level ${level}`])),
    };
  });
  const frame = frameOf(rows);
  const analysis = analysisOf(frame, 'standard');
  const { result, seconds } = await timed(() => fitPrediction(frame, analysis, 1, { threads }));
  return { seconds, digest: createHash('sha256').update(JSON.stringify(result)).digest('hex') };
}

/** Runs a study whose one analysis is called "model". */
export async function runStudy(name: string, study: unknown) {
  const requestFor = await requestsOn(name);
  const spec = studySpecSchema.parse(study);
  const { result, seconds } = await timed(() => releaseRun(requestFor(spec)));
  const model = result.results.analyses.model!;
  if (isWithheld(model)) throw new Error(model.withheld);
  return { model, seconds };
}
