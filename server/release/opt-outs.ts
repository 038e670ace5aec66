// Whether an id matched says that somebody is a patient here, so matches leave as any count does.
import type { OptOutReport } from '@/lib/attachment/opt-outs';
import { optOutReportSchema } from '@/lib/attachment/opt-outs';
import type { Census } from '@/lib/dataset/census';
import { discloseOptOuts } from '@/lib/disclosure/opt-outs';
import type { Policy } from '@/lib/disclosure/policy';
import type { Released } from '@/lib/disclosure/released';
import { formatDate } from '@/lib/present/format';
import { db } from '../db/client';
import { fromJson } from '../db/json';
import { secret } from '../db/secrets';
import { changeList, createList, listStates, type ListChange } from '../vault/opt-outs/lists';
import { censusWithout, findMatches, type Matches } from '../vault/opt-outs/matches';
import { loadDataset, readSteadily, type GatedDataset } from './dataset';
import { releaseKey } from './key';
import { enter } from './ledger';
import { keyedNoise } from './noise';

export type { ListChange };

/** Takes ids into the vault. Nothing gives them back. */
export async function changeOptOuts(datasetId: string, change: ListChange, ids: string[]) {
  await createList(datasetId);
  // First, so that no list is ever in the vault without the gate knowing to look for it.
  const { optOutRevision } = await db.dataset.update({
    where: { id: datasetId },
    data: { optOutRevision: { increment: 1 } },
  });
  await changeList(datasetId, change, ids, optOutRevision);
}

/** How long a version's lists are, and how many of its patients they leave out. For admins. */
export async function releaseOptOutReport(
  datasetVersionId: string,
  userId: string | null,
): Promise<Released<OptOutReport>> {
  const dataset = await loadDataset(datasetVersionId);
  const request = { optOuts: true };
  const key = releaseKey(dataset, request);
  const earlier = await db.release.findFirst({ where: { key }, select: { result: true } });
  const report = optOutReportSchema.parse(earlier?.result ?? (await reportOn(dataset)));
  const { precision } = report;
  const entry = { datasetVersionId, studyId: null, userId, precision, key, request };
  return (await enter({ kind: 'optOuts', ...entry, result: report })).result;
}

async function reportOn(dataset: GatedDataset): Promise<OptOutReport> {
  const { isOpen, minimumCell, stored } = dataset;
  const noise = keyedNoise(await secret('noise'));
  const policy: Policy = { access: isOpen ? 'open' : 'exploring', minimumCell, noise };
  const lists = await listStates([...new Set(stored.optOuts?.map((list) => list.datasetId))]);
  const ids = {
    patients: lists.reduce((total, { size }) => total + size, 0),
    fingerprint: lists.reduce((total, { fingerprint }) => (total + fingerprint) >>> 0, 0),
  };
  return discloseOptOuts(ids, await readSteadily(dataset, findMatches), policy);
}

/** A dataset's pages ask for its sizes whenever they open. */
const recentMatches = new Map<string, Matches>();
const MATCHES_KEPT = 100;

async function matchesOf(dataset: GatedDataset): Promise<Matches> {
  const key = releaseKey(dataset, {});
  const matches = recentMatches.get(key) ?? (await readSteadily(dataset, findMatches));
  if (recentMatches.size >= MATCHES_KEPT) recentMatches.clear();
  recentMatches.set(key, matches);
  return matches;
}

/**
 * A version's sizes without the patients who opted out, unreleased. `mayBeExact` is false where
 * exact ones would tell an admin whether one id had matched.
 */
export async function currentCensus(
  dataset: GatedDataset,
): Promise<{ census: Census; mayBeExact: boolean }> {
  const version = await db.datasetVersion.findUniqueOrThrow({
    where: { id: dataset.versionId },
    select: { census: true, createdAt: true },
  });
  const census = fromJson<Census>(version.census);
  const { attachment, optOuts, mapping } = dataset.stored;
  const noting = (note: string) => ({ ...census, warnings: [...census.warnings, note] });
  if (attachment) {
    const before = optOuts ? ', and before any opt-outs' : '';
    const note = `Sizes are as they were when it was attached on ${formatDate(version.createdAt)}${before}. Studies read the tables as they are now.`;
    return { census: noting(note), mayBeExact: true };
  }
  if (!optOuts || dataset.purged) return { census, mayBeExact: true };
  const whole = noting('Sizes leave out the patients who opted out.');
  const left = censusWithout(whole, await matchesOf(dataset), mapping.personTable);
  return { census: left, mayBeExact: false };
}
