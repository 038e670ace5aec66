import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { readRule, type Kinds } from '@/lib/checklist/read-rule';
import { keyOf } from '@/lib/checklist/rule';
import { namingOf } from '@/lib/checklist/words';
import { withColumnLabels } from '@/lib/study/check/check';
import type { ChecklistAnalysis } from '@/lib/study/kinds/checklist';
import { api } from '../api/client';
import { useAfterPause } from '../cohort/use-preview';
import { useStudy } from '../study/study-context';

/** Long enough that ticking several predictors asks once. */
const PAUSE_MS = 200;

/** The card that the study would now give. `isSettled` is false while it is that of an earlier edit. */
export function useDraft(analysis: string, isWanted: boolean, alternativesFor?: number) {
  const { studyId, spec, problems } = useStudy();
  const wanted = problems.length === 0 ? spec : null;
  const asked = useAfterPause(wanted, PAUSE_MS);
  const query = useQuery({
    ...api.draftChecklist.queryOptions({ studyId, spec: asked ?? spec, analysis, alternativesFor }),
    enabled: isWanted && asked !== null,
    placeholderData: keepPreviousData,
    staleTime: 60_000,
  });
  const isSettled = asked === spec && query.isSuccess && !query.isPlaceholderData;
  return { draft: query.data?.draft, error: query.error, isSettled };
}

export function useNaming() {
  const { spec, reading } = useStudy();
  return namingOf(withColumnLabels(spec, reading), reading.names);
}

export function useKinds({ predictors }: ChecklistAnalysis): Kinds {
  const { names } = useStudy().reading;
  return useMemo(
    () =>
      new Map(
        predictors.map((name) => [name, Object.hasOwn(names, name) ? names[name]!.kind : 'other']),
      ),
    [predictors, names],
  );
}

/** Tells whether an expression is this rule, however it is spelt. */
export function sameAs(expression: string, kinds: Kinds): (other: string) => boolean {
  const identity = (each: string) => {
    const rule = readRule(each, kinds);
    return 'problem' in rule ? each : keyOf(rule);
  };
  return (other) => identity(other) === identity(expression);
}
