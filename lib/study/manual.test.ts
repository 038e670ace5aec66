import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { MAX_ARGUMENT_STEPS, MAX_SKILL_CALLS } from '../language/check/parameters';
import { MAX_CHECKPOINTS, MAX_DEPTH, MAX_NESTING } from '../language/term';
import { MAX_BRACKET_DEPTH, MAX_LENGTH } from '../language/syntax/tokens';
import { checkStudy, describeProblem, withColumnLabels } from './check/check';
import { MAX_CHECKPOINT_ENTRIES } from './cohort/run';
import { MAX_ANALYSES, MAX_CODE_LISTS, MAX_CODES, MAX_CRITERIA, MAX_DEFINITIONS } from './spec';
import { readStudyFile } from './study-file';
import { flatFile } from './testing/hospital';
import { mimicMapping } from './testing/mimic-mapping';

const manual = readFileSync(new URL('../../docs/language.md', import.meta.url), 'utf8');
const mimic = mimicMapping();
const [icu, listed, flat] = [...manual.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) =>
  readStudyFile(text),
);

/** The rows of every table whose heading matches. */
function rowsUnder(heading: RegExp): string[][] {
  const cellsOf = (line: string) =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim());
  const rows = manual
    .split('\n\n')
    .filter((block) => block.startsWith('|'))
    .map((block) => block.split('\n').map(cellsOf))
    .filter(([headings]) => heading.test(headings.join(', ')))
    .flatMap((table) => table.slice(2));
  if (rows.length === 0) throw new Error(`The manual has no table headed ${heading}`);
  return rows;
}

const codeIn = (cell: string) => [...cell.matchAll(/`(.+?)`/g)].map(([, code]) => code);
const checkAsOutcome = (x: string) => checkStudy({ ...icu, outcomes: { x }, analyses: {} }, mimic);

describe('docs/language.md', () => {
  it('has sound study files', () => {
    const diabetes = flatFile({
      discharge_disposition_id: 'number',
      time_in_hospital: 'number',
      readmitted: 'text',
    });
    expect(checkStudy(icu, mimic).problems).toEqual([]);
    expect(checkStudy(listed, mimic).problems).toEqual([]);
    expect(checkStudy(flat, diabetes).problems).toEqual([]);
  });

  it.each(rowsUnder(/^Example/).flatMap(([cell]) => codeIn(cell)))('checks: %s', (example) => {
    expect(checkAsOutcome(example).problems).toEqual([]);
  });

  it.each(rowsUnder(/Reads as/))('reads %s as it says', (cell, text) => {
    expect(checkAsOutcome(codeIn(cell)[0]).reading.names.x.text).toBe(text);
  });

  it.each(rowsUnder(/One entry for/))('accepts the entry %s', (cell) => {
    const spec = {
      ...listed,
      cohort: { entry: codeIn(cell)[0], criteria: [{ include: 'history >= 365d' }] },
    };
    expect(checkStudy(spec, mimic).problems).toEqual([]);
  });

  it('heads a skill’s line in a table with its label', () => {
    const table = { kind: 'describe', variables: ['age', 'qsofa', 'sofa'] };
    const spec = { ...icu, variables: { sofa: 'sofa' }, labels: {}, analyses: { table } };
    const { labels } = withColumnLabels(spec, checkStudy(spec, mimic).reading);
    expect(labels).toEqual({
      qsofa: expect.stringMatching(/^qSOFA/),
      sofa: expect.stringMatching(/^SOFA/),
    });
  });

  it('quotes a real message', () => {
    const spec = { ...icu, variables: { last: 'creatinin.last().value' }, analyses: {} };
    expect(manual).toContain(describeProblem(checkStudy(spec, mimic).problems[0]));
  });

  it('states the limits that hold', () => {
    const limits = rowsUnder(/^Limit/).map(([what, most]) => [what, parseInt(most)]);
    expect(Object.fromEntries(limits)).toMatchObject({
      Criteria: MAX_CRITERIA,
      'Variables, and outcomes': MAX_DEFINITIONS,
      Analyses: MAX_ANALYSES,
      'Code lists': MAX_CODE_LISTS,
      'Codes in a list': MAX_CODES,
      'Checkpoints from one call': MAX_CHECKPOINTS,
      'Checkpoint entries, in millions': MAX_CHECKPOINT_ENTRIES / 1e6,
      'An expression': MAX_LENGTH,
      'Nested brackets': MAX_BRACKET_DEPTH,
      'Steps deep, counting the definitions used': MAX_DEPTH,
      'Levels of repeated work': MAX_NESTING,
      'Steps in a skill’s argument': MAX_ARGUMENT_STEPS,
      'Different calls of skills with arguments': MAX_SKILL_CALLS,
    });
  });
});
