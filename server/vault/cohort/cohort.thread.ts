import type { StoredDataset } from '@/lib/dataset/mapping';
import { runBatch, type BatchResult } from '@/lib/study/cohort-batch';
import { programFor } from '@/lib/study/cohort-program';
import type { FrameRequest } from '@/lib/study/frame';
import type { StudySpec } from '@/lib/study/spec';
import { defineTask } from '../task';
import { peopleFrom, readRows } from './read-rows';

interface BatchOrder {
  dataset: StoredDataset;
  spec: StudySpec;
  request: FrameRequest;
  personIds: string[];
}

export default defineTask(
  ({ dataset, spec, request, personIds }: BatchOrder): Promise<BatchResult> => {
    const people = peopleFrom(personIds);
    const program = programFor(spec, dataset.mapping, request);
    return runBatch(program, personIds.length, (need, wanted) =>
      readRows(dataset, need, people, wanted),
    );
  },
);
