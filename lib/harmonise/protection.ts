import type { DatasetProfile } from '../dataset/profile';

export type Protection = Pick<DatasetProfile, 'openReason' | 'minimumCell'>;
export type Inherited = Protection & Pick<DatasetProfile, 'synthetic'>;

/** A derived dataset is as closely guarded as the strictest of its sources. */
export function inheritedBy(sources: Inherited[]): Inherited {
  const isOpen = sources.every(({ openReason }) => openReason !== null);
  return {
    openReason: isOpen ? 'Harmonised from open datasets' : null,
    minimumCell: Math.max(...sources.map(({ minimumCell }) => minimumCell)),
    synthetic: sources.some(({ synthetic }) => synthetic),
  };
}

export function isLooser(policy: Protection, than: Protection): boolean {
  const opens = policy.openReason !== null && than.openReason === null;
  return opens || policy.minimumCell < than.minimumCell;
}
