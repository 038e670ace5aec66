import { createHash } from 'node:crypto';
import { SKILLS } from '@/lib/language/skills';
import type { GatedDataset } from './dataset';

/** Raise it with any change to the evaluator, the models or the rules that alters an answer. */
const ENGINE_VERSION = 2;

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
