'use client';

import {
  createContext,
  use,
  useCallback,
  useEffect,
  useMemo,
  useState,
  useSyncExternalStore,
} from 'react';
import type { ReactNode } from 'react';
import { withCopies } from '@/lib/skills/copies';
import { checkStudy } from '@/lib/study/check/check';
import type { Plan } from '@/lib/study/plan/plan';
import type { StudySpec } from '@/lib/study/spec';
import { hasFailedSave, hasUnsavedWork, watchUnsavedWork, type Autosaver } from '../api/autosaver';
import { usePublished } from '../skills/published';
import { createEditors, type PlanDraft, type Study } from './editors';

type SpecEdit = (spec: StudySpec) => StudySpec;

function useSaved<Value>(editor: Autosaver<Value>) {
  return useSyncExternalStore(editor.subscribe, editor.snapshot, editor.snapshot);
}

/** Gives the study its copy of a published skill as soon as an edit names one. */
function useCopying(edit: (change: SpecEdit) => void, mapping: Study['mapping']) {
  const published = usePublished();
  return useCallback(
    (change: SpecEdit) => edit((spec) => withCopies(change(spec), mapping, published)),
    [edit, mapping, published],
  );
}

function useWorkspace(study: Study) {
  const [editors] = useState(() => createEditors(study));
  const spec = useSaved(editors.spec);
  const plan = useSaved(editors.plan);
  const passages = useSaved(editors.passages);
  const unsaved = useSyncExternalStore(watchUnsavedWork, hasUnsavedWork, hasUnsavedWork);
  const saveFailed = useSyncExternalStore(watchUnsavedWork, hasFailedSave, hasFailedSave);
  const check = useMemo(() => checkStudy(spec.value, study.mapping), [spec.value, study.mapping]);
  const editSpec = useCopying(editors.spec.update, study.mapping);
  useEffect(() => () => editors.close(), [editors]);
  useEffect(() => editors.notice(study), [editors, study]);

  function editPlan(change: (current: Plan) => Plan, origin: PlanDraft['origin'] = 'edited') {
    editors.plan.update((draft) => ({ plan: change(draft.plan), origin }));
    const { title } = editors.plan.snapshot().value.plan;
    if (title.trim() && title !== editors.spec.snapshot().value.title) {
      editors.spec.update((current) => ({ ...current, title }));
    }
  }

  return {
    study,
    studyId: study.id,
    readOnly: study.example,
    ...check,
    spec: spec.value,
    editSpec,
    plan: plan.value.plan,
    editPlan,
    /** Makes a version of its own, after the typing before it has been kept as one. */
    async replacePlan(change: (current: Plan) => Plan, origin: PlanDraft['origin']) {
      await editors.plan.flush();
      editPlan(change, origin);
      await editors.plan.flush();
    },
    passages: passages.value,
    editPassages: editors.passages.update,
    changeOnServer: editors.changeOnServer,
    unsaved,
    saveFailed,
    saveError: spec.error ?? plan.error ?? passages.error,
  };
}

const StudyContext = createContext<ReturnType<typeof useWorkspace> | null>(null);

export function StudyProvider({ study, children }: { study: Study; children: ReactNode }) {
  return <StudyContext value={useWorkspace(study)}>{children}</StudyContext>;
}

interface DraftSpecProps {
  spec: StudySpec;
  onEdit(change: (spec: StudySpec) => StudySpec): void;
  children: ReactNode;
}

/** Inside it, the study's own forms edit a draft, and nothing is saved. */
export function DraftSpec({ spec, onEdit, children }: DraftSpecProps) {
  const workspace = useStudy();
  const { mapping } = workspace.study;
  const check = useMemo(() => checkStudy(spec, mapping), [spec, mapping]);
  const editSpec = useCopying(onEdit, mapping);
  return <StudyContext value={{ ...workspace, ...check, spec, editSpec }}>{children}</StudyContext>;
}

/** Null where sentences are built outside any study, as for a skill. */
export function useStudyIfAny() {
  return use(StudyContext);
}

/** The open study. `spec`, `plan` and `passages` are as typed; `study` is as last saved. */
export function useStudy() {
  const workspace = use(StudyContext);
  if (!workspace) throw new Error('useStudy needs a study’s layout around it.');
  return workspace;
}
