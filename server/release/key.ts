import { createHash } from 'node:crypto';
import { SKILLS } from '@/lib/language/skills';
import { keyOf } from '@/lib/skills/registry';
import type { StudySpec } from '@/lib/study/spec';
import type { GatedDataset } from './dataset';

/** Raise it with any change to the evaluator, the models or the rules that alters an answer. */
export const ENGINE_VERSION = 6;

/** Equal keys have equal answers. */
export function releaseKey(dataset: GatedDataset, question: object): string {
  const { versionId, mappingVersion, isOpen, minimumCell } = dataset;
  const skills = SKILLS.map(({ name, version }) => [name, version]);
  const parts = [ENGINE_VERSION, skills, versionId, mappingVersion, isOpen, minimumCell, question];
  const { optOuts } = dataset.stored;
  if (optOuts) parts.push(optOuts);
  if (dataset.rows) parts.push(dataset.rows.stamp);
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

/** What of a study decides its results. Saving one pins its latest skills, which changes nothing. */
export function meaningOf(spec: StudySpec): object {
  const { title, dataset, skills, ...rest } = spec;
  const latest = new Set(SKILLS.map(keyOf));
  const pins = Object.entries(skills ?? {}).map(([name, version]) => keyOf({ name, version }));
  return { ...rest, pins: pins.filter((pin) => !latest.has(pin)) };
}

/** A study's key also says which cohort it is about, and whether it asks for the counts alone. */
export function studyKey(dataset: GatedDataset, asked: StudySpec, question: object): string {
  const definitions = meaningOf({ ...asked, labels: {}, analyses: {} });
  const kind = Object.keys(asked.analyses).length === 0 ? 'counts' : 'analyses';
  return [releaseKey(dataset, definitions), kind, releaseKey(dataset, question)].join(':');
}

/** Any analysis repeats its cohort's counts, so to ask for those first is not a further query. */
export function queriesAmong(keys: string[]): number {
  const parts = [...new Set(keys)].map((key) => key.split(':'));
  const analysed = parts.filter(([, kind]) => kind !== 'counts');
  const onlyCounted = new Set(parts.map(([cohort]) => cohort));
  for (const [cohort] of analysed) onlyCounted.delete(cohort);
  return analysed.length + onlyCounted.size;
}
