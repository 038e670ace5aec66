import { describe, expect, it } from 'vitest';
import { MIMIC_IV } from '../dataset/presets/mimic-iv';
import { presetMapping } from '../dataset/presets/testing';
import { checkStudy } from '../study/check/check';
import { changesBeyondApproval } from '../study/scope';
import { studySpecSchema } from '../study/spec';
import { computeTheSame } from '../study/steps';
import { readStudyFile, writeStudyFile } from '../study/study-file';
import { withCopies, withLatestCopies } from './copies';
import { graphOf } from './graph';
import { skillsOf } from './local';
import { withPins } from './pins';

const mapping = presetMapping(MIMIC_IV);

const copy = (expression, more = {}) => ({
  ...{ version: 1, title: 'T', label: 'a skill', description: '', group: 'Kidney', source: [] },
  ...{ expression, ...more },
});
const FIRST = { old: copy('age >= 65'), frail: copy('old and egfr < 45'), los: copy('age') };
const SECOND = { ...FIRST, old: copy('age >= 70', { version: 2 }) };

const study = (test, more = {}) =>
  studySpecSchema.parse({ cohort: { entry: 'icu_stay', criteria: [{ include: test }] }, ...more });
const held = (test, published = FIRST) => withCopies(study(test), mapping, published);
const problemsOf = (spec) => checkStudy(spec, mapping).problems.map(({ message }) => message);

describe('a study', () => {
  it('takes a copy of what it names and of what that rests on, and pins only the built-in', () => {
    const spec = withPins(held('Frail'), mapping);
    expect(spec.localSkills).toEqual({ old: FIRST.old, frail: FIRST.frail });
    expect(spec.skills).toEqual({ age: 1, egfr: 1 });
    expect(problemsOf(readStudyFile(writeStudyFile(spec)))).toEqual([]);
  });

  it('keeps its version until it is updated, and drops what it stops naming', () => {
    const spec = held('frail');
    expect(withCopies(spec, mapping, SECOND)).toBe(spec);
    expect(withLatestCopies(spec, SECOND).localSkills.old.version).toBe(2);
    const without = withCopies({ ...spec, cohort: study('true').cohort }, mapping, SECOND);
    expect(without).not.toHaveProperty('localSkills');
  });

  it('gains nothing when a column’s name is published, even while it is unfinished', () => {
    for (const test of ['los > 2', 'los > 2 and'])
      expect(held(test)).not.toHaveProperty('localSkills');
  });

  it('must move a skill on before it uses one that was verified with the later version', () => {
    const published = { ...SECOND, frail: copy('old', { verifiedWith: { old: 2 } }) };
    const spec = withCopies(
      { ...held('old'), cohort: study('old or frail').cohort },
      mapping,
      published,
    );
    expect(problemsOf(spec)).toEqual([expect.stringContaining('version 2 of "old"')]);
    expect(problemsOf(withLatestCopies(spec, published))).toEqual([]);
  });
});

describe('an approval', () => {
  const approved = held('frail');
  const changed = (old) => ({ ...approved, localSkills: { ...approved.localSkills, old } });

  it('does not cover another formula, whatever version it claims', () => {
    const edited = changed(copy('age >= 66'));
    expect(changesBeyondApproval(approved, edited)).toEqual([expect.stringContaining('“old”')]);
    expect(computeTheSame(approved, edited)).toBe(false);
  });

  it('does not cover the removal of an optional input', () => {
    const before = held('maybe', { ...FIRST, maybe: copy('optional(old, true)') });
    const after = { ...before, localSkills: { maybe: before.localSkills.maybe } };
    expect(problemsOf(after)).toEqual([]);
    expect(changesBeyondApproval(before, after)).toHaveLength(1);
  });

  it('does not cover a copy that hides a built-in skill, even one that the study does not name', () => {
    const hiding = { ...approved, localSkills: { ...approved.localSkills, news2: copy('age') } };
    expect(changesBeyondApproval(approved, hiding)).toHaveLength(1);
    expect(changesBeyondApproval(hiding, approved)).toHaveLength(1);
  });

  it('covers other words', () => {
    const reworded = changed(copy('age >= 65', { version: 2, description: 'Clearer' }));
    expect(changesBeyondApproval(approved, reworded)).toEqual([]);
    expect(computeTheSame(approved, reworded)).toBe(true);
  });
});

it.each([
  [{ mine: copy('age >=') }, /cannot be read/],
  [{ mine: copy('optional()') }, /optional/],
  [{ mine: copy('other'), other: copy('mine') }, /circle/],
  [{ mine: copy('icustays.exists()') }, /needs the concept "icustays"/],
  [{ mine: copy('true'), dobutamine_rate: copy('1') }, /already means something/],
  [{ mine: copy('true'), age: copy('1') }, /already means something/],
])('refuses a study file whose copies were edited to %j', (localSkills, message) => {
  expect(problemsOf(study('mine', { localSkills })).join()).toMatch(message);
});

it('keeps an identifier closed inside a copy', () => {
  const localSkills = { mine: copy('icu_stay.first().person') };
  const analyses = { table: { kind: 'describe', variables: ['mine'] } };
  expect(problemsOf(study('true', { localSkills, analyses })).join()).toMatch(/identifi/);
});

it('draws each skill to the left of all that it rests on', () => {
  const library = skillsOf({ localSkills: { ...FIRST, top: copy('frail') } });
  const { columns } = graphOf(
    library.find(({ name }) => name === 'frail'),
    library,
  );
  expect(columns.map((column) => column.map(({ name }) => name))).toEqual([
    ['top'],
    ['frail'],
    ['old', 'egfr'],
    ['age'],
  ]);
});
