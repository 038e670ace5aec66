import { isSame, merge } from '@/lib/assistant/merge';
import { PASSAGE_IDS, type Passages } from '@/lib/documents/passages';
import type { Plan } from '@/lib/study/plan/plan';
import type { StudySpec } from '@/lib/study/spec';
import { Autosaver, saveEverything } from '../api/autosaver';
import { api, client, refresh, type Outputs } from '../api/client';

export type Study = Outputs['getStudy'];

export interface PlanDraft {
  plan: Plan;
  /** How this state came about. Anything but an edit becomes a version of its own. */
  origin: 'edited' | 'template' | 'model' | 'restored';
}

export function refreshWhatFollows(): Promise<void> {
  return refresh(api.getStudy, api.getResults, api.openDocument, api.listDocumentVersions);
}

/** One part of the study, and the version of it that the server is known to hold. */
interface Part<Value, Version> {
  read(study: Study): { value: Value; version: Version };
  save(value: Value, over: Version): Promise<Version>;
}

function editorFor<Value, Version>(study: Study, part: Part<Value, Version>) {
  let saved = part.read(study);
  const saver = new Autosaver(saved.value, async (value) => {
    saved = { value, version: await part.save(value, saved.version) };
    void refreshWhatFollows();
  });
  const differsFrom = (other: Study) => !isSame(part.read(other).version, saved.version);

  /** Typing that clashes stays on screen, and its save is refused like any other stale edit. */
  function catchUp(latest: Study): void {
    if (!differsFrom(latest)) return;
    const theirs = part.read(latest);
    const { value, clashes } = merge(saved.value, saver.snapshot().value, theirs.value);
    if (clashes.length > 0) return;
    saved = theirs;
    saver.adopt(value);
  }
  return { saver, differsFrom, catchUp };
}

function specEditor(study: Study) {
  return editorFor<StudySpec, number>(study, {
    read: ({ spec, revision }) => ({ value: spec, version: revision }),
    save: async (spec, revision) =>
      (await client.saveSpec.mutate({ studyId: study.id, spec, revision })).revision,
  });
}

function planEditor(study: Study) {
  return editorFor<PlanDraft, Study['planVersion']>(study, {
    read: ({ plan, planVersion }) => ({ value: { plan, origin: 'edited' }, version: planVersion }),
    async save(draft, base) {
      const version = await client.savePlan.mutate({ studyId: study.id, ...draft, base });
      void refresh(api.listPlanVersions);
      return version;
    },
  });
}

/** Passages have no revision: each is saved over the text that it had. */
function passagesEditor(study: Study) {
  return editorFor<Passages, Passages>(study, {
    read: ({ passages }) => ({ value: passages, version: { ...passages } }),
    async save(value, saved) {
      for (const passage of PASSAGE_IDS) {
        const [text, previous] = [value[passage] ?? '', saved[passage] ?? ''];
        if (text === previous) continue;
        await client.savePassage.mutate({ studyId: study.id, passage, text, previous });
        saved[passage] = text;
      }
      return saved;
    },
  });
}

/** The three parts of a study that are typed into, each saved as it changes. */
export function createEditors(study: Study) {
  const all = [specEditor(study), planEditor(study), passagesEditor(study)] as const;
  const [{ saver: spec }, { saver: plan }, { saver: passages }] = all;

  /** The study is read while no save is under way, so what it says is never behind the editors. */
  function catchUpAfter(change?: () => Promise<unknown>): Promise<void> {
    async function work() {
      try {
        await change?.();
      } finally {
        const latest = await client.getStudy.query({ studyId: study.id });
        for (const editor of all) editor.catchUp(latest);
        void refreshWhatFollows();
        void refresh(api.listPlanVersions);
      }
    }
    return spec.whileHeld(() => plan.whileHeld(() => passages.whileHeld(work)));
  }

  return {
    spec,
    plan,
    passages,
    /** For a request that changes these parts on the server. What is typed meanwhile is kept. */
    async changeOnServer(change: () => Promise<unknown>): Promise<void> {
      await saveEverything();
      await catchUpAfter(change);
    },
    /** Takes up what a job, a colleague or another program has saved. */
    notice(seen: Study): void {
      const isBehind = all.some(
        (editor) => !editor.saver.snapshot().error && editor.differsFrom(seen),
      );
      // If it fails, the next reading of the study tries again.
      if (isBehind) catchUpAfter().catch(() => {});
    },
    close(): void {
      for (const { saver } of all) void saver.close();
    },
  };
}
