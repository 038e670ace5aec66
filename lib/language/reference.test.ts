import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { FUNCTION_NAMES } from './check/functions';
import { METHOD_NAMES } from './check/methods';
import { referencePage, SECTIONS, uses } from './testing/reference/page';
import { valuesOf } from './testing/reference/section';
import { FUNCTION_HELP, METHOD_HELP } from './vocabulary';

describe.each(SECTIONS)('$title', (section) => {
  it.each(section.examples)('$expression', async (example) => {
    expect(await valuesOf(section, example)).toEqual(example.values);
  });
});

describe('docs/language-reference.md', () => {
  it('explains every function and method', () => {
    expect(FUNCTION_HELP.map(({ name }) => name).sort()).toEqual(FUNCTION_NAMES.toSorted());
    expect(METHOD_HELP.map(({ name }) => name).sort()).toEqual(METHOD_NAMES.toSorted());
  });

  it('has an example of each', () => {
    const examples = SECTIONS.flatMap((section) => section.examples);
    const lacking = [...FUNCTION_HELP, ...METHOD_HELP].filter(
      (item) => !examples.some((example) => uses(example, item)),
    );
    expect(lacking).toEqual([]);
  });

  it('is up to date', () => {
    const written = readFileSync(
      new URL('../../docs/language-reference.md', import.meta.url),
      'utf8',
    );
    expect(written, 'Run `node scripts/language-reference.mjs`').toBe(referencePage());
  });
});
