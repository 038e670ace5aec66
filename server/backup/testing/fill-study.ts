// One study on protected data, through all six steps.
import { paper } from '@/lib/documents/testing/sources';
import { writeRis } from '@/lib/literature/formats/ris';
import { questionIn } from '@/lib/questions/question';
import { talk } from '../../agents/assistant/testing/talk';
import { recordClientCall } from '../../audit/client-calls';
import { EXAMPLE_RECORDS } from '../../literature/testing/pubmed-server';
import { inTurn, turn } from '../../models/testing/model-server';
import { addStudy, call } from '../../testing/clinic';
import { WARD_STUDY } from '../../testing/ward';
import { as, jobsEnd, said } from './scribe';

async function plan(ask, conversation, model) {
  const input = { title: said('Who dies on three wards') };
  const proposing = turn({ toolCalls: [{ name: 'propose_title', input }] });
  model.script = inTurn(proposing, 'Here is a title.');
  const { proposals } = await conversation.ask(said('Suggest a title, please'));
  await conversation.decide(proposals[0], 'accept');

  const { plan: outline, planVersion: base } = await ask('getStudy');
  const sections = { ...outline.sections, background: said('Death on a ward can be foreseen.') };
  await ask('savePlan', { plan: { ...outline, sections }, origin: 'edited', base });
  await ask('addComment', { document: 'plan', sectionId: null, text: said('Adults only? 성인만') });
}

async function literature(ask) {
  const { strategy } = await ask('getLiterature');
  const groups = [{ role: 'input', terms: [said('frailty')], mesh: [], searched: true }];
  await ask('saveSearchStrategy', { strategy: { ...strategy, groups } });
  await ask('searchLiterature');
  const uploaded = paper('99000009', { title: said('An uploaded paper on frailty') });
  await ask('importPapers', { fileName: said('shelf.ris'), content: writeRis([uploaded]) });
  await ask('searchLiterature', { source: 'imported', query: 'frailty' });

  const [{ pmid: paperId, findings: quote }] = EXAMPLE_RECORDS;
  const decisions = [paperId, uploaded.id].map((id) => ({ paperId: id, decision: 'kept' }));
  await ask('decidePapers', { decisions });
  const cell = { text: said('Kidneys mattered most'), quote, origin: 'person' };
  await ask('saveEvidence', { edits: [{ paperId, column: 'findings', cell }] });
  const claims = [{ text: said('Predictors are known'), sources: [{ paperId, quote }] }];
  await ask('saveGap', { gap: { claims, statement: said('None studied these wards') } });
}

async function addParagraph(ask, document, text) {
  const { sections } = await ask('openDocument', { document });
  const { id, template, stamp } = sections.find((section) => section.template.length > 0);
  const lines = [...template, { type: 'paragraph', content: [{ type: 'text', text }] }];
  const edit = { sectionId: id, heading: id, base: template, lines };
  await ask('saveSection', { document, edit, stamp, origin: 'edited' });
}

/** It is returned once, and then approved by an outside board. */
async function review(ask, reviewer) {
  await ask('savePassage', { passage: 'funding', text: said('Nobody pays.'), previous: '' });
  const first = await ask('submitProtocol', { coverNote: said('Our first try') });
  const onFirst = as(reviewer, { submissionId: first.id });
  await onFirst('commentOnProtocol', { sectionId: null, text: said('Say who will benefit') });
  await onFirst('decideProtocol', { status: 'returned', note: said('Nearly there') });

  await addParagraph(ask, 'protocol', said('Future patients will benefit.'));
  const { id: submissionId } = await ask('submitProtocol');
  const outside = {
    ...{ name: said('Example ethics board'), reference: said('EX/0001') },
    decidedOn: new Date(Date.now() - 2 * 24 * 60 * 60 * 1000).toISOString().slice(0, 10),
    letter: btoa('%PDF-1.7 An invented letter'),
  };
  await call(reviewer, 'decideProtocol', { submissionId, status: 'approved', note: '', outside });
}

export async function addFinishedStudy({ clinician, colleague, reviewer }, datasetId, model) {
  const link = { kind: 'association', model: 'logistic', outcome: 'died', terms: ['age', 'ward'] };
  const analyses = { ...WARD_STUDY.analyses, link };
  const studyId = await addStudy(clinician, datasetId, { analyses });
  const ask = as(clinician, { studyId });
  await ask('addColleague', { colleagueId: colleague.id });
  await plan(ask, talk(clinician, studyId), model);
  await literature(ask);

  const { spec } = await ask('getStudy');
  await ask('previewCohort', { spec });
  const question = questionIn(spec, { population: ['age >= 80'] });
  await ask('askQuestion', { text: said('How many are old?'), explanation: null, spec: question });
  await review(ask, reviewer);
  await ask('startRun');
  await jobsEnd();
  await addParagraph(ask, 'report', said('The old did worse.'));

  await call(clinician, 'createToken', { name: said('My laptop'), days: 30 });
  const exchange = { tool: said('get_study'), request: '{}', reply: '{}', refused: false };
  await recordClientCall(clinician, { studyId, ...exchange });
  return studyId;
}
