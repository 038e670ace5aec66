import { PASSAGE_IDS, type Passages } from '@/lib/documents/passages';
import type { Plan } from '@/lib/study/plan';
import type { StudySpec } from '@/lib/study/spec';
import { Autosaver } from '../api/autosaver';
import { api, client, refresh, type Outputs } from '../api/client';

export type Study = Outputs['getStudy'];

export interface PlanDraft {
  plan: Plan;
  /** How this state came about. Anything but an edit becomes a version of its own. */
  origin: 'edited' | 'template' | 'model' | 'restored';
}

function refreshWhatFollows(): void {
  void refresh(api.getStudy, api.getProtocolDraft, api.getResults, api.getReport);
}

function specEditor({ id: studyId, spec, revision }: Study) {
  let seen = revision;
  return new Autosaver<StudySpec>(spec, async (value) => {
    seen = (await client.saveSpec.mutate({ studyId, spec: value, revision: seen })).revision;
    refreshWhatFollows();
  });
}

function planEditor({ id: studyId, plan, planVersion }: Study) {
  let base = planVersion;
  return new Autosaver<PlanDraft>({ plan, origin: 'edited' }, async (draft) => {
    base = await client.savePlan.mutate({ studyId, ...draft, base });
    refreshWhatFollows();
    void refresh(api.listPlanVersions);
  });
}

function passagesEditor({ id: studyId, passages }: Study) {
  const saved = { ...passages };
  return new Autosaver<Passages>(passages, async (value) => {
    for (const passage of PASSAGE_IDS) {
      const [text, previous] = [value[passage] ?? '', saved[passage] ?? ''];
      if (text === previous) continue;
      await client.savePassage.mutate({ studyId, passage, text, previous });
      saved[passage] = text;
    }
    refreshWhatFollows();
  });
}

/** The three parts of a study that are typed into, each saved as it changes. */
export function createEditors(study: Study) {
  return { spec: specEditor(study), plan: planEditor(study), passages: passagesEditor(study) };
}
