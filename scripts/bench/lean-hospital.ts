// The synthetic hospital with about 20 rows a patient in place of 110, so that a million are affordable.
import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import path from 'node:path';
import { generatePatients } from '@/lib/synthetic/hospital';
import { mimicIvLines } from '@/lib/synthetic/mimic-iv-layout';
import { writeTables } from '@/server/vault/synthetic/write-hospital';

const TESTS = ['creatinine', 'haemoglobin', 'sodium'];

function* leanPatients(patients: number) {
  for (const patient of generatePatients({ patients, seed: 1 })) {
    for (const admission of patient.admissions) {
      admission.labs = admission.labs.filter(({ name }) => TESTS.includes(name));
      admission.prescriptions = [];
      admission.bedside = { readings: [], cultures: [], norepinephrine: [] };
      for (const stay of admission.icuStays) stay.vitals = [];
    }
    yield patient;
  }
}

/** Patients, admissions, ICU stays, diagnoses and three laboratory tests. A folder that exists is kept. */
export async function writeLeanHospital(folder: string, patients: number): Promise<void> {
  if (existsSync(folder)) return;
  const unfinished = `${folder}.unfinished`;
  await writeTables(mimicIvLines(leanPatients(patients)), (table) =>
    path.join(unfinished, `${table}.csv`),
  );
  await rename(unfinished, folder);
}
