import type { Page } from '@playwright/test';
import { SHIPPED_AUDITS, studyOf } from '../../lib/audit/definition';
import { KIDNEY_WATCH, POLICY } from '../../lib/skills/testing/policy';
import type { Samples } from './every-page';
import { callTool } from './pages';

/** Makes one of each thing that has a page, beside the finished study that the clinician has open. */
export async function furnish(clinician: Page): Promise<Samples> {
  const make = async (tool, input) => (await callTool(clinician, tool, input)).id;
  const [, , studyId] = new URL(clinician.url()).pathname.split('/');
  const { datasetId, spec, submissions } = await callTool(clinician, 'getStudy', { studyId });
  const outcomes = { measured: 'entry.insurance' };
  await make('askQuestion', {
    studyId,
    text: 'Who pays?',
    spec: { ...spec, outcomes },
    explanation: null,
  });

  const audit = studyOf(SHIPPED_AUDITS[0]);
  const analyses = { ...audit.analyses, watch: { kind: 'surveillance' } };
  const text = JSON.stringify({ ...audit, analyses });
  const ofCases = `/studies/${await make('importStudyFile', { datasetId, text })}`;

  const guidelineId = await make('addGuideline', { title: 'Kidney policy', text: POLICY });
  const codes = [{ code: '50912', under: false }];
  const codeList = { name: 'Kidney tests', description: '', shared: false, codes };
  return {
    studyId,
    datasetId,
    guidelineId,
    submissionId: submissions[0].id,
    draftId: await make('createSkillDraft', { skillDraft: KIDNEY_WATCH, guidelineId }),
    codeListId: await make('createCodeList', { codeList }),
    name: 'sofa',
    '/studies/[studyId]/cases': `${ofCases}/cases`,
    '/studies/[studyId]/timelines': `${ofCases}/timelines`,
  };
}
