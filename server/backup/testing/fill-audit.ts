// A library of skills and codes, and an audit on open data that uses it.
import { KIDNEY_WATCH, POLICY } from '@/lib/skills/testing/policy';
import { turn } from '../../models/testing/model-server';
import { call } from '../../testing/clinic';
import { as, jobsEnd, said } from './scribe';

export async function addLibrary({ clinician }) {
  const ask = as(clinician);
  const guideline = { title: said('Kidney policy'), text: POLICY };
  const { id: guidelineId } = await ask('addGuideline', guideline);
  const skillDraft = { ...KIDNEY_WATCH, limits: said('Not for children.') };
  const { id: draftId } = await ask('createSkillDraft', { skillDraft, guidelineId });
  const note = said('The first version');
  await ask('publishSkillDraft', { draftId, revision: 1, skillVersion: 1, note });
  await ask('createSkillDraft', {
    skillDraft: { ...KIDNEY_WATCH, name: 'unfinished', title: said('An unfinished skill') },
    guidelineId,
  });

  const text = `---\nname: be-brief\ndescription: ${said('Keeps answers short')}\n---\nBe brief.`;
  await ask('importSkills', { skillFiles: [{ path: 'be-brief/SKILL.md', text }] });
  const codes = [{ code: 'N17', system: 'icd10', name: said('Kidney failure'), under: true }];
  await ask('createCodeList', {
    codeList: { name: said('Kidney codes'), description: '', shared: true, codes },
  });
}

function noteReader({ messages }) {
  const calling = (name, input) => turn({ toolCalls: [{ name, input }] });
  const ref = 'notes:1';
  if (!messages.some(({ role }) => role === 'assistant')) return calling('read_note', { ref });
  const text = 'Clinic is booked';
  return calling('answer', { verdict: 'yes', reason: text, quotations: [{ ref, text }] });
}

export async function addAudit({ admin, clinician }, datasetId, model) {
  const audit = {
    kind: 'audit',
    policy: { title: said('Discharge rules'), lines: ['Creatinine is under 2.', 'Book a clinic.'] },
    criteria: [
      { label: 'Safe creatinine', met: 'creatinine.before(2d).max() < 2', lines: [1] },
      { label: 'Clinic booked', ask: said('Is a clinic booked?'), lines: [2] },
    ],
  };
  const text = JSON.stringify({
    title: said('Discharges from five stays'),
    cohort: { entry: 'admissions', index: 'entry.end' },
    variables: { watched: 'kidney_watch' },
    analyses: { audit, table1: { kind: 'describe', variables: ['watched'] } },
  });
  const { id: studyId } = await call(clinician, 'importStudyFile', { datasetId, text });
  const ask = as(clinician, { studyId, analysis: 'audit' });
  await ask('requestCaseReview', { reason: said('To check the failures') });
  const { own } = await ask('getCaseReview');
  await call(admin, 'giveCaseReview', { caseGrantId: own.id, days: 30 });

  model.script = noteReader;
  await ask('startInvestigation', { round: 'unread' });
  await jobsEnd();
  const { cases } = await ask('listAuditCases', { standing: 'no', queuePage: 0 });
  const ruling = { criterion: null, verdict: 'ambiguous', reason: said('A spoilt sample') };
  await ask('ruleOnAuditCase', { caseId: cases[0].id, ...ruling });
  await ask('startRun');
  await jobsEnd();
  return studyId;
}

/** No worker here takes a draft's job, so it stays as it was paused. */
export async function addPausedDraft({ clinician }, datasetId) {
  const topic = said('Does creatinine foretell a long stay?');
  const { id: studyId } = await call(clinician, 'createStudy', { datasetId, topic });
  await call(clinician, 'startDraft', { studyId });
  await call(clinician, 'pauseDraft', { studyId });
}
