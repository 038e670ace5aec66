import { expect } from '@playwright/test';
import { walkEveryPage } from './testing/every-page';
import { furnish } from './testing/furnish';
import { PEOPLE, writeMarkedHospital } from './testing/marked-data';
import {
  callTool,
  card,
  chooseFiles,
  find,
  goTo,
  grant,
  press,
  startStudy,
  step,
  writeDefinition,
} from './testing/pages';
import {
  analyse,
  exportReport,
  keepFirstPaper,
  passReview,
  planRegression,
  readRegression,
  tryClosedColumns,
} from './testing/shared-steps';
import { test } from './testing/test';

test('a study goes through all six steps with no model, and no marker gets out', async ({
  wardlab,
  watch,
}) => {
  const hospital = await watch();
  const { admin, clinician, reviewer } = await hospital.open();

  await test.step('Import and grant', async () => {
    await chooseFiles(admin, 'Choose a folder', await writeMarkedHospital(wardlab.folder));
    await press(admin, 'Import');
    await expect(clinician.getByText('No dataset has been granted to you')).toBeVisible();
    await grant(admin, 'hospital', 'Test clinician');
    await expect(admin.getByRole('group', { name: 'Patients' })).toContainText('1,200');
  });

  await test.step('Plan', async () => {
    await startStudy(clinician, 'Which older patients are readmitted within 30 days?');
    await expect(clinician.getByText('No language model is connected')).toBeVisible();
    await clinician
      .getByLabel('Which patients should the study include?')
      .fill('Patients aged 40 or over');
    await press(clinician, 'Draft the plan');
    await expect(clinician.getByRole('textbox', { name: 'Population' })).toHaveText(
      /aged 40 or over/,
    );
    await expect(card(clinician, 'Versions')).toContainText('Version 3');
  });

  await test.step('Literature', async () => {
    await goTo(clinician, 'Literature');
    await keepFirstPaper(clinician);
  });

  await test.step('Cohort', async () => {
    await goTo(clinician, 'Cohort');
    await press(card(clinician, 'Entry'), 'Every hospital admission, at discharge');
    const criteria = card(clinician, 'Criteria');
    await find(criteria, 'Include by…', 'Age');
    await criteria.getByRole('textbox', { name: 'Value' }).fill('40');
    await press(criteria, 'Done');
    await expect(criteria).toContainText(/age.*is at least 40/);

    await press(card(clinician, 'Outcome'), 'Hospital readmission within 30 days');
    const variables = card(clinician, 'Variables');
    await press(variables, 'Choose variables');
    for (const name of ['Age (years)', 'Sex', 'Last creatinine (mg/dL)'])
      await press(variables, name);
    await press(variables, 'Done');
    await expect(variables).toContainText('in the 7 days up to the index');

    const payer = await writeDefinition(variables, 'Payer', 'entry.insurence');
    await expect(payer).toContainText('Did you mean "insurance"?');
    // The editor redraws as it marks the mistake, which can undo the selection that `fill` makes.
    await payer.getByRole('textbox', { name: 'Expression' }).press('ControlOrMeta+a');
    await clinician.keyboard.insertText('entry.insurance');
    await tryClosedColumns(clinician, [
      'entry.subject_id',
      'entry.patient_name',
      'labevents.last().comments',
    ]);
    await expect(card(clinician, 'Table 1')).toContainText('Public');
    await expect(card(clinician, 'Who is in')).toContainText(/≈ [\d,]+ patients/);
  });

  await test.step('IRB', async () => {
    await goTo(clinician, 'IRB');
    await planRegression(clinician);
    await passReview(hospital, clinician, reviewer);
    await goTo(clinician, 'Cohort');
    const included = PEOPLE.filter(({ age }) => age >= 40).length;
    await expect(
      card(clinician, 'Who is in').getByText(`${included} patients`, { exact: true }),
    ).toBeVisible();
  });

  await test.step('Vibe ML and report', async () => {
    await goTo(clinician, 'Vibe ML');
    const auroc = await analyse(hospital, clinician);
    await readRegression(hospital, clinician);
    await goTo(clinician, 'Report');
    await exportReport(hospital, clinician, auroc);
  });

  await test.step('Every page is sound, for every role', async () => {
    const study = clinician.url();
    // The first admin is a clinician too.
    const { person } = await callTool(admin, 'whoAmI');
    await callTool(admin, 'setRoles', { personId: person.id, roles: ['admin'] });
    const { unseen } = await walkEveryPage(
      { clinician, admin, reviewer },
      await furnish(clinician),
    );
    // These two only lead elsewhere, once there is an account and a study has begun.
    expect(unseen).toEqual(['/first-account', '/studies/[studyId]']);
    await clinician.goto(study);
  });

  await test.step('A change beyond the approval locks the analysis again', async () => {
    await goTo(clinician, 'Cohort');
    await press(card(clinician, 'Criteria'), 'Aged 65 or over');
    await expect(step(clinician, 'IRB')).toContainText('Needs an amendment');
    await goTo(clinician, 'Vibe ML');
    await expect(clinician.getByText('needs an approved protocol')).toBeVisible();
    await expect(clinician.getByText('The study has changed since the results')).toBeVisible();
  });

  expect(hospital.leaks()).toEqual([]);
});
