import type { OptOutReport } from '../attachment/opt-outs';
import { countOf } from './counts';
import { isEnough, type Policy } from './policy';
import { precisionOf } from './study';
import type { Tally } from './tally';

type People = Pick<Tally, 'patients' | 'fingerprint'>;

/** Exact counts would tell an admin whether the one id that they added is a patient's. */
export function discloseOptOuts(ids: People, found: People, policy: Policy): OptOutReport {
  const shown = ({ patients, fingerprint }: People) =>
    isEnough(patients, policy)
      ? countOf({ entries: patients, patients, fingerprint, witnesses: [] }, policy)
      : null;
  const [listed, matched] = [shown(ids), shown(found)];
  const isNoisy = matched !== null && policy.access !== 'open';
  return {
    precision: precisionOf(policy),
    minimumCell: policy.minimumCell,
    listed,
    // Noise must not leave out more patients than there are ids.
    matched: isNoisy ? Math.min(matched, listed ?? matched) : matched,
  };
}
