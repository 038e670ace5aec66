// A study of a million patients on a PostgreSQL server, against the same study of a tenth of them.
import path from 'node:path';
import { scratchDatabase } from './hospital.mjs';
import { stepsIn } from './measure.mjs';

const PATIENTS = Number(process.argv[3] ?? 1_000_000);

const measure = stepsIn('scale-steps');

/** Gives the import's figures too, unless a database that was kept already has the hospital. */
export async function leanHospital(folder, patients) {
  const name = `lean-hospital-${patients}`;
  const { rows } = await measure('sizeOf', name);
  if (rows) return { name, rows };
  const source = path.resolve(process.env.WARDLAB_BENCH_FILES ?? folder, name);
  await measure('writeLeanHospital', source, patients);
  const imported = await measure('load', source, name);
  return { name, imported, rows: (await measure('sizeOf', name)).rows };
}

async function measureSize(folder, patients) {
  const { name, rows, imported } = await leanHospital(folder, patients);
  const { request, entries, seconds, megabytes } = await measure('explore', 'quick', name);
  const explored = Object.entries(seconds).map(([step, time]) => [
    step,
    { seconds: time, megabytes },
  ]);
  const steps = {
    ...(imported && { Import: imported }),
    ...Object.fromEntries(explored),
    'Logistic regression': await measure('analyse', request, 'regression'),
    'Prediction model': await measure('analyse', request, 'model'),
  };
  console.log(`${patients} patients, ${rows} rows, and about ${entries} entries in the cohort.`);
  return steps;
}

function report(small, large) {
  const rounded = (value) => Number(value.toPrecision(3));
  const lines = Object.entries(large).map(([step, { seconds, megabytes }]) => {
    const tenth = small[step];
    const against = tenth && {
      'seconds for a tenth': rounded(tenth.seconds),
      'time ratio': rounded(seconds / tenth.seconds),
      'MB for a tenth': tenth.megabytes,
      'memory ratio': rounded(megabytes / tenth.megabytes),
    };
    return [step, { seconds: rounded(seconds), 'peak MB': megabytes, ...against }];
  });
  console.table(Object.fromEntries(lines));
}

export async function bench(folder) {
  const database = await scratchDatabase();
  process.env.DATABASE_URL = database.url;
  try {
    const small = await measureSize(folder, PATIENTS / 10);
    report(small, await measureSize(folder, PATIENTS));
  } finally {
    await database.drop();
  }
}
