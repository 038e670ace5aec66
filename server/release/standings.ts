import type { Threshold } from '@/lib/disclosure/policy';
import { discloseStandings } from '@/lib/disclosure/standings';
import type { WorkControl } from '@/lib/progress';
import type { Standings } from '@/lib/study/standings';
import { enter, type LedgerEntry } from './ledger';

/**
 * Lets a search's ranking out while it runs. A search starts only once its design has passed the
 * rules for models. If it then ends with no results to enter, what was last shown is entered.
 */
export async function withStandings<Result>(
  entry: Omit<LedgerEntry<object>, 'kind' | 'precision' | 'result'>,
  policy: Threshold,
  { signal, onProgress }: WorkControl,
  work: (control: WorkControl) => Promise<Result>,
): Promise<Result> {
  if (!onProgress) return work({ signal });
  let shown: Standings | undefined;
  try {
    return await work({
      signal,
      onProgress({ fraction, message, leaderboard }) {
        const rows = leaderboard ? discloseStandings(leaderboard, policy) : [];
        if (rows.length > 0) shown = rows;
        onProgress({ fraction, message, ...(shown && { leaderboard: shown }) });
      },
    });
  } catch (error) {
    const key = `${entry.key}:standings`;
    if (shown) await enter({ ...entry, key, kind: 'standings', precision: 'exact', result: shown });
    throw error;
  }
}
