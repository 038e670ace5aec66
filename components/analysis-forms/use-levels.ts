import { useQuery } from '@tanstack/react-query';
import { valueOfLine } from '@/lib/disclosure/pooling';
import { isWithheld } from '@/lib/study/results';
import { soundPart } from '@/lib/study/forms/sound-part';
import { api } from '../api/client';
import { useStudy } from '../study/study-context';

/** The levels of these variables, as far as the gate names them: rare ones are never offered. */
export function useLevels(names: string[]) {
  const { studyId, spec, problems } = useStudy();
  const sound = soundPart(spec, problems);
  const analyses = { levels: { kind: 'describe' as const, variables: names.toSorted() } };
  const query = useQuery({
    ...api.previewCohort.queryOptions({ studyId, spec: { ...(sound ?? spec), analyses } }),
    enabled: sound !== null && names.length > 0,
    staleTime: Infinity,
  });
  const table = query.data?.results.analyses.levels;

  function levelsOf(name: string): string[] {
    if (!table || isWithheld(table) || table.kind !== 'describe') return [];
    const summary = Object.hasOwn(table.variables, name) ? table.variables[name] : undefined;
    if (!summary || !('levels' in summary)) return [];
    return Object.keys(summary.levels)

      .flatMap((line) => valueOfLine(line) ?? [])
      .sort(new Intl.Collator('en-GB', { numeric: true }).compare);
  }
  return { levelsOf, isLoading: query.isLoading, error: query.error };
}
