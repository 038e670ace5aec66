import { expect, it } from 'vitest';
import { refuseNewerFormat } from './format-version';
import { readRecipeFile } from './harmonise/recipe-file';
import { readStudyFile } from './study/study-file';

it.each([
  ['the study file', readStudyFile, 'title: Later\nsomethingNew: true'],
  ['the recipe', readRecipeFile, 'sources: []\nsomethingNew: true'],
])('says that %s is from a newer Wardlab, not that its fields are wrong', (what, read, text) => {
  expect(() => read(`formatVersion: 2\n${text}`)).toThrow(
    `A newer Wardlab wrote ${what}: its formatVersion is 2, and this one reads up to 1.`,
  );
});

it.each([[{ formatVersion: 1 }], [{}], [[]], [null], [{ variables: { formatVersion: 2 } }]])(
  'takes %j for format 1',
  (value) => expect(() => refuseNewerFormat(value, 'it')).not.toThrow(),
);
