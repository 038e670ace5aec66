import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { INSPIRE } from '../dataset/presets/inspire';
import { MIMIC_IV } from '../dataset/presets/mimic-iv';
import { OMOP } from '../dataset/presets/omop';
import { SYNTHEA } from '../dataset/presets/synthea';
import { presetMapping } from '../dataset/presets/testing';
import { checkStudy } from '../study/check/check';
import { readStudyFile } from '../study/study-file';
import { SKILLS } from './registry';
import { fitterFor } from './uses';

const layouts = [MIMIC_IV, OMOP, INSPIRE, SYNTHEA].map((preset) => presetMapping(preset));
const read = (page: string) => readFileSync(new URL(`../../docs/${page}`, import.meta.url), 'utf8');

/** For each layout, the names in the rows that say "yes" to it. */
function listedIn(page: string, heading: string): string[][] {
  const table = read(page)
    .split('\n\n')
    .find((block) => block.startsWith(`| ${heading} `));
  const rows = table.split('\n').map((line) => line.split('|').slice(1));
  return layouts.map((_, place) =>
    rows
      .filter((cells) => cells[place + 1].trim() === 'yes')
      .flatMap(([names]) => [...names.matchAll(/`([a-z][\w*]*)`/g)].map(([, name]) => name))
      .sort(),
  );
}

it('lists the concepts of each layout', () => {
  const bound = layouts.map(({ concepts }) => concepts.map(({ name }) => name).sort());
  expect(listedIn('admin/layouts.md', 'Concepts')).toEqual(bound);
});

it('lists the skills that run on each layout', () => {
  const running = layouts.map((mapping) => {
    const fitter = fitterFor(mapping, SKILLS);
    const names = SKILLS.filter(
      (skill) => !skill.isHelper && fitter.needsOf(skill).missing.size === 0,
    ).map(({ name }) => name.replace(/^charlson_(?!with_age).*/, 'charlson_*'));
    return [...new Set(names)].sort();
  });
  expect(listedIn('clinician/skills.md', 'Skills')).toEqual(running);
});

it('opens with a sound study', () => {
  const [, example] = /```yaml\n(.*?)```/s.exec(read('clinician/skills.md'));
  expect(checkStudy(readStudyFile(example), layouts[2]).problems).toEqual([]);
});

it('has a sound question, and a sound copy of a published skill', () => {
  const blocksOf = (page: string) =>
    [...read(page).matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => text);
  const [question] = blocksOf('clinician/guidelines.md');
  const copy = blocksOf('clinician/skills.md').find((text) => text.startsWith('localSkills'));
  const study = readStudyFile(`${question}${copy}variables: { watched: kidney_watch }`);
  expect(checkStudy(study, layouts[0]).problems).toEqual([]);
});
