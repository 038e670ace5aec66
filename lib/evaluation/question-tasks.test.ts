import { expect, it } from 'vitest';
import { MIMIC_IV } from '../dataset/presets/mimic-iv';
import { presetMapping } from '../dataset/presets/testing';
import { questionIn } from '../questions/question';
import { versionsOf } from '../skills/registry';
import { checkStudy } from '../study/check/check';
import { depthOf, questionTasks } from './question-tasks';
import { studyOfSelection } from './task';
import { chooseTasks } from './tasks';

it('measures depth along the longest chain of skills', () => {
  const depths = ['sirs', 'egfr', 'sepsis3'].map((name) => depthOf(versionsOf(name).at(-1)));
  // sepsis3, sepsis3_time, sofa, sofa_cns, gcs.
  expect(depths).toEqual([1, 2, 5]);
});

it('generates eight different, sound questions of each depth', () => {
  const mapping = presetMapping(MIMIC_IV);
  const tasks = questionTasks().filter(({ withLibrary }) => withLibrary);
  expect(new Set(tasks.map(({ request }) => request)).size).toBe(24);
  for (const { id, reference } of tasks) {
    expect(checkStudy(questionIn(studyOfSelection(), reference), mapping).problems, id).toEqual([]);
  }
});

it('puts each chosen question twice, and none unless they are asked for', () => {
  const ids = chooseTasks({ only: ['questions'], each: 1 }).map(({ id }) => id);
  expect(ids).toEqual([1, 2, 3].flatMap((depth) => [`depth-${depth}-5`, `depth-${depth}-5-bare`]));
  expect(chooseTasks({ only: ids }).map(({ id }) => id)).toEqual(ids);
  expect(chooseTasks({}).filter(({ kind }) => kind === 'questions')).toEqual([]);
});
