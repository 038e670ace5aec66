// What the scale bench times. The dataset is protected, and every answer passes the whole gate.
import { createHash, randomInt } from 'node:crypto';
import { isWithheld } from '@/lib/study/results';
import { studySpecSchema, type Effort, type StudySpec } from '@/lib/study/spec';
import { latestVersions } from '@/server/datasets/catalogue';
import { importDataset } from '@/server/datasets/import-dataset';
import { db } from '@/server/db/client';
import { migrate } from '@/server/db/migrate';
import { releaseCensus } from '@/server/release/census';
import type { Request } from '@/server/release/request';
import { releasePreview, releaseRun } from '@/server/release/study';
import { gateRequest } from '@/server/studies/find-study';
import { addStudy, addUser, approve } from './people';
import { timed } from './steps';

export { writeLeanHospital } from './lean-hospital';

const VARIABLES = {
  years: 'age',
  recorded_sex: 'sex',
  arrival: 'admission_type',
  stay_days: 'days(index - entry.time)',
  earlier_admissions: 'admissions.where(time < entry.time).count()',
  known_heart_failure: 'heart_failure.before().exists()',
  known_diabetes: 'diabetes.before().exists()',
  last_creatinine: 'creatinine.before(7d).last().value',
  last_haemoglobin: 'haemoglobin.before(7d).last().value',
  last_sodium: 'sodium.before(7d).last().value',
};
const names = Object.keys(VARIABLES);

function studyFrom(youngest: number, seed: number, effort: Effort): StudySpec {
  return studySpecSchema.parse({
    title: 'Readmission within 30 days',
    seed,
    cohort: {
      entry: 'admissions',
      index: 'entry.end',
      criteria: [
        { include: `age >= ${youngest}` },
        { include: 'entry.end - entry.time >= 24h' },
        { exclude: 'hospital_expire_flag == 1' },
        { include: 'creatinine.before(7d).exists()' },
      ],
    },
    variables: VARIABLES,
    outcomes: { readmitted: 'admissions.after(30d).exists()' },
    analyses: {
      table1: { kind: 'describe', variables: names },
      regression: { kind: 'association', model: 'logistic', outcome: 'readmitted', terms: names },
      model: { kind: 'prediction', outcome: 'readmitted', predictors: names, effort },
    },
  });
}

async function versionNamed(name: string) {
  await migrate();
  return (await latestVersions({ name }))[0];
}

export async function sizeOf(name: string) {
  const version = await versionNamed(name);
  if (!version) return {};
  const { tables } = await releaseCensus(version.id, null);
  return { rows: Object.values(tables).reduce((sum, table) => sum + (table.rows ?? 0), 0) };
}

export async function load(path: string, name: string) {
  await migrate();
  const { seconds } = await timed(() => importDataset({ path, name, admin: null }));
  return { seconds };
}

/** A clinician's session in the app's process, from the first count to an approved protocol. */
export async function explore(effort: Effort, name: string) {
  const { datasetId } = (await versionNamed(name))!;
  const clinician = await addUser('clinician', datasetId);
  const reviewer = await addUser('reviewer', datasetId);
  // A new seed keeps the ledger from answering for an earlier bench.
  const seed = randomInt(2 ** 31);
  const study = await addStudy(clinician, datasetId, studyFrom(50, seed, effort));
  const preview = (spec: StudySpec) =>
    timed(() => releasePreview(gateRequest(clinician, study, spec)));

  const first = await preview({ ...studyFrom(40, seed, effort), analyses: {} });
  const edit = await preview({ ...study.spec, analyses: {} });
  const table = await preview(study.spec);
  const protocol = await timed(() => approve(clinician, reviewer, study.id));
  return {
    request: gateRequest(clinician, study),
    entries: table.result.results.cohort.entries,
    seconds: {
      'First count': first.seconds,
      'A number edited': edit.seconds,
      'Table 1': table.seconds,
      'Submitting the protocol': protocol.seconds,
    },
  };
}

/** One analysis of the approved study, from reading the rows to the ledger, as a worker runs it. */
export async function analyse(request: Request, name: string) {
  const spec = { ...request.spec, analyses: { [name]: request.spec.analyses[name]! } };
  const { result, seconds } = await timed(() => releaseRun({ ...request, spec }));
  const answer = result.results.analyses[name]!;
  if (isWithheld(answer)) throw new Error(answer.withheld);
  // So that the same question is worked out afresh if it is timed again.
  await db.release.delete({ where: { id: result.id } });
  return { seconds, digest: createHash('sha256').update(JSON.stringify(answer)).digest('hex') };
}
