import type { StoredDataset } from '@/lib/dataset/mapping';
import type { CohortProgram } from '@/lib/study/cohort/program';
import { runRange, type BatchSize, type Range } from '@/lib/study/cohort/run';
import { defineTask } from '../task';
import { rowReader } from './read-rows';

/** A program is plain data, and copying it is quicker than loading the checker and running it again. */
export interface CohortOrder {
  dataset: StoredDataset;
  program: CohortProgram;
  size: BatchSize;
}

export default defineTask(({ dataset, program, size, range }: CohortOrder & { range: Range }) =>
  runRange(program, range, rowReader(dataset), { size }),
);
