import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { importTypeScript } from '../setup/import-typescript.mjs';
import { SetUpError } from '../setup/run.mjs';
import { BASELINE_STUDIES, studyOf } from './baseline-studies.mjs';

/** How far a test AUROC may fall below the best baseline for its seed. */
const ALLOWANCE = 0.01;

function readBaselines(data) {
  const file = path.join(data ?? '', 'reference', 'ml-baselines.json');
  if (data && existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
  throw new SetUpError(
    'Set WARDLAB_TEST_DATA to the folder that holds data/ and reference/ml-baselines.json.',
  );
}

/** Test AUROC on public datasets, beside scikit-learn's and LightGBM's on the very same rows. */
export async function bench() {
  const data = process.env.WARDLAB_TEST_DATA;
  const { seeds, datasets } = readBaselines(data);
  const steps = await importTypeScript('bench', `export * from './scripts/bench/steps';`);

  for (const [name, study] of Object.entries(BASELINE_STUDIES)) {
    const baseline = datasets[name];
    await steps.load(path.resolve(data, 'data', study.file), name, study.personColumn);
    const rows = [];
    for (const [place, seed] of seeds.entries()) {
      const { model, seconds } = await steps.runStudy(name, { ...studyOf(study, baseline), seed });
      const { estimate, low, high } = model.best.test.auroc;
      const best = Math.max(...Object.values(baseline.results).map((by) => by.auroc.bySeed[place]));
      const sameRows =
        model.entries === baseline.rows &&
        model.patients === baseline.patients &&
        model.events === baseline.events &&
        model.best.test.entries === baseline.testRowsBySeed[place];
      const met = sameRows && estimate >= best - ALLOWANCE;
      if (!met) process.exitCode = 1;
      rows.push({
        seed,
        model: model.best.model,
        auroc: `${estimate.toFixed(4)} (${low.toFixed(3)} to ${high.toFixed(3)})`,
        baseline: best,
        difference: Number((estimate - best).toFixed(4)),
        slope: Number(model.best.test.calibrationSlope?.estimate.toFixed(2)),
        sameRows,
        met,
        seconds: Math.round(seconds),
      });
    }
    console.log(name);
    console.table(rows);
  }
}
