import type { Mapping, StoredDataset } from '@/lib/dataset/mapping';
import { sourceProgram } from '@/lib/harmonise/program';
import type { Recipe } from '@/lib/harmonise/recipe';
import { runBatch } from '@/lib/study/cohort-batch';
import { peopleFrom, readRows } from '../cohort/read-rows';
import { defineTask } from '../task';

interface BatchOrder {
  recipe: Recipe;
  mappings: Mapping[];
  source: number;
  dataset: StoredDataset;
  personIds: string[];
}

export default defineTask(({ recipe, mappings, source, dataset, personIds }: BatchOrder) => {
  const people = peopleFrom(personIds);
  return runBatch(sourceProgram(recipe, mappings, source), personIds.length, (need, wanted) =>
    readRows(dataset, need, people, wanted),
  );
});
