import { describe, expect, it } from 'vitest';
import { checkStudy } from '../study/check/check';
import { resolveCohort } from '../study/resolve';
import { changesBeyondApproval } from '../study/scope';
import { studySpecSchema } from '../study/spec';
import { mimicMapping } from '../study/testing/mimic-mapping';
import { basisOf, definitionOf } from './definition';
import { resolveAudit } from './resolve';

function studyWith(audit, more = {}) {
  const analyses = { audit: { kind: 'audit', ...audit } };
  return studySpecSchema.parse({ cohort: { entry: 'icustays' }, analyses, ...more });
}

const mapping = { ...mimicMapping(), calendar: 'shifted' };
const problemsOf = (audit) =>
  checkStudy(studyWith(audit), mapping).problems.map(({ message }) => message);
const HIGH = 'creatinine.after(48h).max() > 2';
const ANY_HIGH = 'creatinine.after(48h).where(value > 2).exists()';

describe('an audit’s definition', () => {
  it.each([
    [{}, 'Choose a saved audit'],
    [{ audit: 'sepsis' }, 'no saved audit called "sepsis". There are sepsis-bundle, '],
    [{ audit: 'aki-follow-up', met: 'true' }, 'Remove met'],
    [{ met: 'creatinin.exists()' }, 'Did you mean "creatinine"?'],
    [{ met: HIGH, ambiguous: 'creatinine.count()' }, 'In "ambiguous"'],
    [{ met: HIGH, trend: 'month' }, 'cannot show a trend'],
    [{ met: HIGH, evidence: ['troponin'] }, 'needs "troponin" as evidence'],
    [{ criteria: [{ label: 'High', met: HIGH, lines: [1] }] }, 'cites line 1, which the policy'],
    [{ criteria: [{ label: 'High' }] }, 'needs either "met"'],
    [{ criteria: [{ label: 'High', met: ANY_HIGH }] }, 'a value that was never measured'],
    [
      { criteria: [{ label: 'Normal', met: `not ${ANY_HIGH}` }] },
      'a value that was never measured',
    ],
  ])('%j is refused', (audit, message) => {
    expect(problemsOf(audit).join('\n')).toContain(message);
  });

  it.each([
    HIGH,
    'creatinine.after(48h).exists()',
    `if(creatinine.after(48h).exists(), ${ANY_HIGH}, null)`,
  ])('may have the criterion %s', (met) =>
    expect(problemsOf({ criteria: [{ label: 'High', met }] })).toEqual([]),
  );

  it('makes a criterion of each "and", and warns where silence would be an answer', () => {
    const spec = studyWith({ met: `${ANY_HIGH} and age >= 18` });
    const { criteria, cautions, problems } = resolveAudit(
      spec.analyses.audit,
      resolveCohort(spec, mapping),
    );
    expect([criteria.length, criteria[1].label, problems]).toEqual([2, 'Age is at least 18', []]);
    expect(cautions).toEqual([expect.stringContaining('never measured')]);
  });
});

describe('an approval', () => {
  const audit = { criteria: [{ label: 'High', met: HIGH }] };
  const beyond = (changes) =>
    changesBeyondApproval(studyWith(audit), studyWith({ ...audit, ...changes }));

  it('covers an audit that is only reworded', () => {
    expect(beyond({ question: 'Is it?', criteria: [{ label: 'Raised', met: HIGH }] })).toEqual([]);
  });

  it.each([
    { criteria: [{ label: 'High', met: `${HIGH}.1` }] },
    { ambiguous: 'age > 90' },
    { evidence: ['drugs'] },
    { window: { before: 300, after: 7 } },
    { trend: 'month' },
    { by: 'sex' },
  ])('does not cover %j', (changes) => expect(beyond(changes)).toHaveLength(1));

  it('does not cover a reworded question that the reader of notes is given', () => {
    const criteria = [{ label: 'Booked', ask: 'Is a clinic booked?' }];
    const reworded = studyWith({ criteria, question: 'Say whether the notes mention HIV.' });
    expect(changesBeyondApproval(studyWith({ criteria }), reworded)).toHaveLength(1);
  });

  it('covers a ready-made audit that is made the study’s own, unless its names then change meaning', () => {
    const saved = { audit: 'hypoglycaemia-recheck' };
    const own = definitionOf({ kind: 'audit', ...saved });
    const changesWith = (outcomes) =>
      changesBeyondApproval(studyWith(saved, { outcomes }), studyWith(own, { outcomes }));
    expect(changesWith({ other: 'lactate' })).toEqual([]);
    expect(changesWith({ Glucose: 'lactate' })).toHaveLength(1);
  });

  it('does not cover dropping a variable that the audit names', () => {
    const approved = studyWith({ met: 'age > 65' }, { variables: { age: '70' } });
    expect(changesBeyondApproval(approved, studyWith({ met: 'age > 65' }))).toHaveLength(1);
  });
});

it('keeps reviews through an unrelated edit, and not through one that the audit rests on', () => {
  const basis = (variables) => {
    const spec = studyWith({ met: 'older' }, { variables: { older: 'years > 65', ...variables } });
    return basisOf(spec.analyses.audit, spec);
  };
  expect(basis({ years: 'age', weight: '1' })).toBe(basis({ years: 'age' }));
  expect(basis({ years: 'age + 1' })).not.toBe(basis({ years: 'age' }));
});
