import { useMemo } from 'react';
import { offersFor } from '@/lib/study/forms/offers';
import { useStudy } from '../study/study-context';

/** What the dataset offers for the study's entry and index. */
export function useOffers() {
  const { study, spec } = useStudy();
  const { entry, index } = spec.cohort;
  return useMemo(() => offersFor(study.mapping, entry, index), [study.mapping, entry, index]);
}
