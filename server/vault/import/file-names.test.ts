import { expect, it } from 'vitest';
import { planImport } from './plan-import';
import { folderOf } from './testing/files';

const rowsOf = (...ids: number[]) => `patient_id,age\n${ids.map((id) => `${id},50\n`).join('')}`;

it('names no file that lies beside the tables, as it may be named after a patient', async () => {
  const path = folderOf({
    'ward.csv': rowsOf(1, 2, 3),
    'Okafor_4471.xml': '<ecg/>',
    'scan.4472': '',
    'traces/Okafor_4471.csv': 'second,lead\n1,2\n',
  });
  const { findings } = await planImport({ path, personColumn: 'patient_id' }, {});
  expect(JSON.stringify(findings)).not.toMatch(/okafor|447/i);
  expect(findings.warnings).toContain(
    'Some files were left out, as they are in a deeper folder or of a kind that is not read (.csv, .xml).',
  );
});

it('refuses a file for each patient, whose ids would become the names of tables', async () => {
  const ids = Array.from({ length: 21 }, (_, place) => 4400 + place);
  const path = folderOf(Object.fromEntries(ids.map((id) => [`${id}.csv`, rowsOf(id)])));
  await expect(planImport({ path }, {})).rejects.toThrow(
    'More than 20 files have the same columns',
  );
});
