import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import { checkStudy } from '@/lib/study/check';
import { soundPart } from '@/lib/study/sound-part';
import { api, client } from '../api/client';
import { useStudy } from '../study/study-context';

const PAUSE_MS = 400;

function useAfterPause<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** Live counts. Figures come with the spec that they answer, so they never stand under newer words. */
export function usePreview() {
  const { studyId, study, spec, problems } = useStudy();
  const wanted = useMemo(() => soundPart(spec, problems), [spec, problems]);
  const asked = useAfterPause(wanted);
  // As text, since the cache would otherwise ignore the order of the variables.
  const question = JSON.stringify(asked);
  const query = useQuery({
    queryKey: [
      ...api.previewCohort.pathKey(),
      studyId,
      question,
      study.dataset,
      study.review.unlocked,
    ],
    async queryFn({ signal }) {
      const { results } = await client.previewCohort.query({ studyId, spec: asked! }, { signal });
      return { results, spec: asked!, reading: checkStudy(asked!, study.mapping).reading };
    },
    enabled: asked !== null,
    placeholderData: keepPreviousData,
  });
  return {
    query,
    countable: wanted !== null,
    updating: wanted !== null && (wanted !== asked || query.isFetching),
  };
}

export type Preview = ReturnType<typeof usePreview>;
export type Counted = NonNullable<Preview['query']['data']>;
