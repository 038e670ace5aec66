import type { Actor } from '@/lib/people/roles';
import { countingSpec, shortfalls, type Shortfall } from '@/lib/review/too-small';
import { checkStudy } from '@/lib/study/check/check';
import { releasePreview } from '../release/study';
import { gateRequest, type Study } from '../studies/find-study';
import { refuseUnfinished } from '../studies/runs';

/** One more live count, so it tells an author nothing that the Cohort step would not. */
export async function forecastShortfalls(
  actor: Actor,
  study: Study,
  signal?: AbortSignal,
): Promise<Shortfall[]> {
  const { spec, mapping, dataset } = study;
  if (dataset.openReason !== null) return [];
  refuseUnfinished(study);
  const { reading } = checkStudy(spec, mapping);
  const request = gateRequest(actor, study, countingSpec(spec, reading));
  const { results } = await releasePreview(request, { signal });
  return shortfalls(spec, reading, results, dataset.minimumCell);
}
