import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import { checkStudy } from '@/lib/study/check/check';
import { finishedPart, soundPart } from '@/lib/study/forms/sound-part';
import type { StudySpec } from '@/lib/study/spec';
import { api, client } from '../api/client';
import { useStudy } from '../study/study-context';

/** Long enough that "65" is not first counted as "6". */
const COUNT_PAUSE_MS = 250;
const TABLE_PAUSE_MS = 900;

export function useAfterPause<Value>(value: Value, pause: number): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), pause);
    return () => clearTimeout(timer);
  }, [value, pause]);
  return settled;
}

/** Figures come with the spec that they answer, so they never stand under newer words. */
function useAnswer(wanted: StudySpec | null, pause: number, isTurn = true) {
  const { studyId, study } = useStudy();
  const asked = useAfterPause(wanted, pause);
  // As text, since the cache would otherwise ignore the order of the variables.
  const question = JSON.stringify(asked);
  const query = useQuery({
    queryKey: [
      ...api.previewCohort.pathKey(),
      studyId,
      // Table 1 waits for the counts. If they shared a query, each would set the other off forever.
      pause,
      question,
      study.dataset,
      study.review.unlocked,
    ],
    async queryFn({ signal }) {
      const { results } = await client.previewCohort.query({ studyId, spec: asked! }, { signal });
      return { results, spec: asked!, reading: checkStudy(asked!, study.mapping).reading };
    },
    enabled: asked !== null && isTurn,
    placeholderData: keepPreviousData,
  });
  return {
    query,
    countable: wanted !== null,
    updating: wanted !== null && (wanted !== asked || query.isFetching || query.isPlaceholderData),
  };
}

/** The counts and Table 1 of the study as it stands. */
export function usePreview() {
  const { spec, problems } = useStudy();
  return useAnswer(
    useMemo(() => soundPart(spec, problems), [spec, problems]),
    COUNT_PAUSE_MS,
  );
}

/** While editing, the counts follow at once. Table 1 is slower, and waits for them. */
export function useLivePreview() {
  const { spec, problems } = useStudy();
  const whole = useMemo(() => finishedPart(spec, problems), [spec, problems]);
  const cohort = useMemo(() => whole && { ...whole, analyses: {} }, [whole]);
  const counts = useAnswer(cohort, COUNT_PAUSE_MS);
  const isOnlyCounted = whole !== null && Object.keys(whole.analyses).length === 0;
  const isTurn = !isOnlyCounted && !counts.updating && counts.query.isSuccess;
  const table = useAnswer(isOnlyCounted ? null : whole, TABLE_PAUSE_MS, isTurn);
  return { counts, table: isOnlyCounted ? counts : table };
}

export type Preview = ReturnType<typeof usePreview>;
export type Counted = NonNullable<Preview['query']['data']>;
