import type { z } from 'zod';
import type { Caller } from '../tools/define';
import { tools } from '../tools/registry';
import { isKeptToPremises, keptToPremises, withoutKept, type Subject } from './premises';

/**
 * All that an MCP client can reach. Its model may be steered by an abstract or a label, so a tool
 * is left out unless it is listed here: nothing that approves, grants, administers, deletes, shows
 * a row, changes who is on a study, makes a token or spends the hospital's own model.
 */
export const OFFERED = [
  'listGrantedDatasets',
  'getGrantedDataset',
  'getGrantedColumnProfile',
  'getGrantedCodeIndex',
  'listTemplates',
  'listRunnableSkills',
  'listStudies',
  'getStudy',
  'createStudy',
  'createStudyFromTemplate',
  'copyStudy',
  'savePlan',
  'checkPlan',
  'getLiterature',
  'searchLiterature',
  'getSearchResults',
  'getPapers',
  'decidePapers',
  'saveEvidence',
  'saveGap',
  'saveSpec',
  'previewCohort',
  'checkDesign',
  'askQuestion',
  'listQuestions',
  'savePassage',
  'getProtocolDraft',
  'submitProtocol',
  'withdrawProtocol',
  'getSubmission',
  'draftChecklist',
  'startRun',
  'cancelRun',
  'getProgress',
  'getResults',
  'getReport',
] as const satisfies (keyof typeof tools)[];

export type Offered = (typeof OFFERED)[number];
export type Output<Name extends Offered> = z.output<(typeof tools)[Name]['output']>;

export type Call = <Name extends Offered>(
  name: Name,
  input?: z.input<(typeof tools)[Name]['input']>,
) => Promise<Output<Name>>;

/** Whether the caller may know of it at all is settled first, so that this refusal tells nothing. */
async function refuseIfKept(subject: Subject, caller: Caller): Promise<void> {
  if (!(await isKeptToPremises(subject))) return;
  const finder = subject.studyId === undefined ? tools.listTemplates : tools.getProgress;
  await finder.invoke(subject, caller);
  throw keptToPremises();
}

async function callOffPremises(name: Offered, input: Subject | undefined, caller: Caller) {
  if (name === 'listStudies') {
    return withoutKept(await tools[name].invoke(input, caller), ({ id }) => ({ studyId: id }));
  }
  if (name === 'listGrantedDatasets') {
    return withoutKept(await tools[name].invoke(input, caller), ({ id }) => ({ datasetId: id }));
  }
  const subject = { studyId: input?.studyId, datasetId: input?.datasetId };
  await refuseIfKept(subject, caller);
  const output = await tools[name].invoke(input, caller);
  // An admin may have restricted the dataset while the answer was being worked out.
  await refuseIfKept(subject, caller);
  return output;
}

export function callAs(caller: Caller): Call {
  const call = (name: Offered, input?: Subject) =>
    caller.actor?.client?.onPremises
      ? tools[name].invoke(input, caller)
      : callOffPremises(name, input, caller);
  return call as Call;
}
