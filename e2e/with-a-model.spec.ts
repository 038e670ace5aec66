import { expect } from '@playwright/test';
import { AGENT_NAMES } from '../server/agents/names';
import { decide, finishMessage, panel, tell, turnOf } from './testing/assistant';
import { approve } from './testing/documents';
import { PEOPLE, writeMarkedFile } from './testing/marked-data';
import { A_LONG_JOB, card, goTo, grant, openWaitingProtocol } from './testing/pages';
import { callTool, press, showTab, startStudy } from './testing/pages';
import { scriptedModel } from './testing/scripted-model';
import {
  analyse,
  draftPassage,
  exportReport,
  keepFirstPaper,
  passReview,
  tryClosedColumns,
} from './testing/shared-steps';
import { test } from './testing/test';

test('a study goes through all six steps with a model, and no marker gets out', async ({
  wardlab,
  watch,
}) => {
  await wardlab.preferDatabaseServer();
  const agents = new Set<string>();
  const hospital = await watch((request) => {
    agents.add(request.agent);
    return scriptedModel(request);
  });
  const file = await writeMarkedFile(wardlab.folder);
  await wardlab.command('import', file, '--name', 'clinic', '--person', 'patient_id');
  const { admin, clinician, reviewer } = await hospital.open();
  await grant(admin, 'clinic', 'Test clinician');
  const proposal = card(clinician, 'Proposal');
  const included = PEOPLE.filter(({ age }) => age >= 40).length;

  await test.step('Plan', async () => {
    const field = (name: string) => clinician.getByRole('textbox', { name, exact: true });
    await startStudy(clinician, 'who comes back');
    await press(clinician, 'Suggest a title and questions');
    await decide(clinician, 'Accept');
    await expect(field('Title')).toHaveValue('Readmission in older patients');
    await press(clinician, 'Older patients');
    await press(clinician, 'Write the plan from my answers');
    await decide(clinician, 'Accept');
    await expect(field('Outcome')).toHaveText('The proposed outcome section.');

    await press(clinician, 'Revise the outcome');
    await finishMessage(clinician, 'say where');
    await decide(clinician, 'Accept');
    expect(hospital.channels().prompt.at(-1)).toContain('The clinician asks: say where');
    await expect(field('Outcome')).toHaveText('A return to the clinic.');
    await field('Design').fill('My own design.');
    await expect(card(clinician, 'Versions')).toContainText('Version 6');
    await press(clinician, 'Compare version 4');
    await press(clinician.getByRole('dialog'), 'Restore the outcome');
    await expect(clinician.getByRole('button', { name: /^In use/ })).toBeVisible();
    await press(clinician.getByRole('dialog'), 'Close');
    await expect(field('Outcome')).toHaveText('The proposed outcome section.');
    await expect(field('Design')).toHaveText('My own design.');
    await expect(card(clinician, 'Can the data answer it?')).toContainText('Nothing was found');
    await expect(await tell(clinician, 'Can the data answer it?')).toContainText('The figure is');
    expect(hospital.channels().prompt.at(-1)).toMatch(/Nothing was found.*Public/);
  });

  await test.step('Literature', async () => {
    await goTo(clinician, 'Literature');
    await press(clinician, 'Suggest keywords');
    await decide(clinician, 'Accept');
    await keepFirstPaper(clinician);
    expect(hospital.channels().pubmed[0]).toContain('(older[tiab] OR elderly[tiab]) AND');
    await press(clinician, 'Propose the empty cells');
    await press(proposal, 'Accept');
    await expect(
      clinician.getByRole('button', { name: /^Input of .*Kidney function/ }),
    ).toBeVisible();
    await showTab(clinician, 'The gap');
    await press(clinician, 'Propose a summary');
    await press(proposal, 'Accept');
    await expect(clinician.getByLabel('What it leaves open')).toHaveValue(/not studied apart/);
  });

  await test.step('Cohort', async () => {
    await goTo(clinician, 'Cohort');
    await press(clinician, 'Describe it in words');
    await finishMessage(clinician, 'the elderly');
    await press(panel(clinician), 'From 40');
    const answered = turnOf(clinician, 'From 40');
    await expect(answered).toContainText('Age is at least 40');
    await expect(answered).toContainText('Searched for “payer”: 1 found.');
    expect(hospital.channels().prompt.at(-1)).toMatch(/the elderly.*said: From 40.*Did you mean/);
    await decide(clinician, 'Accept');
    await press(clinician, 'Describe a change');
    await finishMessage(clinician, 'Only smokers');
    await expect(panel(clinician)).toContainText('Smoking is not recorded.');
    await tryClosedColumns(clinician, ['patient_id', 'patient_name', 'notes']);
    await expect(card(clinician, 'Table 1')).toContainText('Public');
    await expect(await tell(clinician, 'How many are there?')).toContainText('The figure is ≈');
    expect(hospital.channels().prompt.at(-1)).toContain('Public');
  });

  await test.step('IRB', async () => {
    await goTo(clinician, 'IRB');
    await draftPassage(clinician, 'Expected benefit');
    await expect(clinician.getByRole('article')).toContainText('adds to earlier work');
    await press(clinician, 'Revise Feasibility and sample size');
    await finishMessage(clinician, 'shorter');
    await decide(clinician, 'Accept');
    await expect(clinician.getByRole('article')).toContainText(/The cohort holds ≈\s?\d+\./);
    await passReview(hospital, clinician, reviewer);
    await expect(await tell(clinician, 'Summarise the protocol')).toContainText('The figure is');
    expect(hospital.channels().prompt.at(-1)).toContain('is approved');
  });

  await test.step('Vibe ML and report', async () => {
    await goTo(clinician, 'Vibe ML');
    await tell(clinician, 'A quick look, without sex');
    await decide(clinician, 'Accept');
    await expect(clinician.getByRole('checkbox', { name: 'Sex' })).not.toBeChecked();
    const auroc = await analyse(hospital, clinician);
    await expect(await tell(clinician, 'Explain the results')).toContainText(
      `The figure is ${auroc}`,
    );

    await goTo(clinician, 'Report');
    await draftPassage(clinician, 'Interpretation');
    await expect(clinician.getByRole('article')).toContainText(
      `The cohort of ${included} patients adds to earlier work [1].`,
    );
    await expect(await tell(clinician, 'Summarise the report')).toContainText('The figure is');
    await exportReport(hospital, clinician, auroc);
    const sent = card(clinician, 'Sent to a language model').getByRole('status');
    await expect(sent).toHaveText(`1 to 20 of ${hospital.channels().prompt.length}`);
  });

  await test.step('Draft it all, from a sentence to a report', async () => {
    await clinician.goto('/studies');
    await clinician.getByLabel('What would you like to find out?').fill('Do the elderly return?');
    await press(clinician, 'Draft it all');
    const question = card(clinician, 'A question about the cohort');
    await expect(question).toContainText('From what age?', A_LONG_JOB);
    await clinician.reload();
    await press(question, 'From 40');
    await expect(card(clinician, 'Ready for your review')).toBeVisible(A_LONG_JOB);
    await expect(card(clinician, 'Progress')).toContainText('There are enough events');

    await clinician.getByRole('link', { name: 'Read and submit the protocol' }).click();
    await expect(clinician.getByRole('article')).toContainText('not studied apart');
    await press(clinician, 'Submit for review');
    await clinician.getByRole('link', { name: 'Draft it all With the reviewer' }).click();
    await openWaitingProtocol(reviewer);
    await approve(reviewer);
    await clinician.getByRole('link', { name: 'Read the report' }).click(A_LONG_JOB);
    await expect(clinician.getByRole('article')).toContainText(
      `The cohort of ${included} patients`,
    );
  });

  await test.step('rules for a checklist, with feedback from the training set', async () => {
    const predictors = ['age', 'creatinine', 'payer', 'sex'];
    const text = JSON.stringify({
      outcomes: { came_back: 'readmitted == "within a month"' },
      analyses: { card: { kind: 'checklist', outcome: 'came_back', predictors } },
    });
    const [{ id: datasetId }] = await callTool(clinician, 'listGrantedDatasets');
    const { id: studyId } = await callTool(clinician, 'importStudyFile', { datasetId, text });
    await callTool(clinician, 'submitProtocol', { studyId });
    await openWaitingProtocol(reviewer);
    await approve(reviewer);
    await clinician.goto(`/studies/${studyId}/vibe-ml`);
    await press(clinician, 'Ask the model for rules');
    await decide(clinician, 'Accept');
    await press(clinician, 'Draft the card');
    await expect(clinician.getByRole('group', { name: 'The card' })).toContainText(
      /Age ≥ 100 Refused.*too rare/,
    );
    expect(hospital.channels().prompt.at(-1)).toMatch(/Private.*Public.*cross-validated AUROC/);
  });

  await test.step('a question', async () => {
    await clinician.getByRole('link', { name: 'Questions' }).click();
    await clinician.getByLabel('Your question').fill('How old are they?');
    await press(clinician.getByRole('main'), 'Answer');
    await expect(card(clinician, 'How old are they?')).toContainText('Median');
    expect(hospital.channels().prompt.at(-1)).toContain('Public');
  });

  await test.step('a recipe, which is the one prompt outside a study', async () => {
    const recipe = { sources: [{ dataset: 'clinic', label: 'clinic' }], samePatients: false };
    const reply = await admin.request.post('/api/trpc/proposeRecipe', {
      data: { recipe, request: 'The payer, names and notes' },
      headers: { origin: wardlab.url },
    });
    expect(await reply.text()).toContain('nothing to add');
    expect(hospital.channels().prompt.at(-1)).toContain('Public');
  });

  expect([...agents].sort()).toEqual([...AGENT_NAMES, 'assistant'].sort());
  expect(hospital.leaks()).toEqual([]);
});
