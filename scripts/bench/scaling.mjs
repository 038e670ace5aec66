import { availableParallelism } from 'node:os';
import path from 'node:path';
import { comparison, measure } from './measure.mjs';

const PATIENTS = 2500;
const FIT_ROWS = 10_000;
const SCALE = 4;

async function measureHospital(folder, patients) {
  const name = `hospital-${patients}`;
  const source = path.join(folder, name);
  await measure('generate', source, patients);
  return { load: await measure('load', source, name), cohort: await measure('countCohort', name) };
}

/** Speed and memory as ratios within one run, which carry between machines better than seconds. */
export async function bench(folder) {
  const small = await measureHospital(folder, PATIENTS);
  const large = await measureHospital(folder, SCALE * PATIENTS);
  const threads = availableParallelism();
  const smallFit = await measure('fit', threads, FIT_ROWS);
  const largeFit = await measure('fit', threads, SCALE * FIT_ROWS);
  const oneThread = await measure('fit', 1, SCALE * FIT_ROWS);
  if (oneThread.digest !== largeFit.digest) {
    throw new Error('The fit gave different numbers on one thread.');
  }

  const table = {};
  const compare = (label, from, to) => (table[label] = comparison(from, to));
  const compareBoth = (label, from, to) => {
    compare(`${label}: seconds`, from.seconds, to.seconds);
    compare(`${label}: peak MB`, from.megabytes, to.megabytes);
  };
  compareBoth(`Import, ${SCALE}x patients`, small.load, large.load);
  compareBoth(`Cohort, ${SCALE}x patients`, small.cohort, large.cohort);
  compare('Edited cohort against the first: seconds', large.cohort.seconds, large.cohort.edited);
  compare('Same cohort again: seconds', large.cohort.seconds, large.cohort.repeated);
  compareBoth(`Fit, ${SCALE}x rows`, smallFit, largeFit);
  compareBoth(`Fit, ${threads} threads against one`, oneThread, largeFit);

  console.log(`Rows imported: ${small.load.rows} and ${large.load.rows}`);
  console.log(`Cohort entries: ${small.cohort.entries} and ${large.cohort.entries}`);
  console.table(table);
}
