import type { StoredDataset } from '@/lib/dataset/mapping';
import { sourceProgram } from '@/lib/harmonise/program';
import type { Recipe } from '@/lib/harmonise/recipe';
import { runBatch } from '@/lib/study/cohort-batch';
import { peopleFrom, readRows } from '../cohort/read-rows';
import { defineTask } from '../task';

interface BatchOrder {
  recipe: Recipe;
  datasets: StoredDataset[];
  source: number;
  personIds: string[];
}

export default defineTask(({ recipe, datasets, source, personIds }: BatchOrder) => {
  const mappings = datasets.map(({ mapping }) => mapping);
  const people = peopleFrom(personIds);
  return runBatch(sourceProgram(recipe, mappings, source), personIds.length, (need, wanted) =>
    readRows(datasets[source]!, need, people, wanted),
  );
});
