// A study of the marked hospital with one analysis of each kind, all over the rare category.
import { studySpecSchema } from '@/lib/study/spec';

const modelled = { outcome: 'back', predictors: ['age', 'lab', 'payer'], groups: ['payer'] };
const followed = { outcome: 'back', time: 'follow_up' };

export const EVERY_KIND = studySpecSchema.parse({
  title: 'Return to hospital',
  cohort: {
    entry: 'admissions.first()',
    index: 'entry.dischtime',
    criteria: [{ include: 'age >= 25' }],
  },
  variables: { lab: 'creatinine.last().value', payer: 'insurance', high: 'lab >= 1.5' },
  outcomes: { back: 'admissions.after(30d).exists()', follow_up: 'if(back, age / 4, 30)' },
  analyses: {
    describe: { kind: 'describe', variables: ['age', 'lab', 'payer'], by: 'payer' },
    prediction: { kind: 'prediction', ...modelled, effort: 'quick', models: ['logistic'] },
    checklist: { kind: 'checklist', ...modelled, simple: true },
    association: {
      kind: 'association',
      model: 'logistic',
      outcome: 'back',
      terms: ['age', 'payer'],
    },
    effect: { kind: 'effect', exposure: 'high', outcome: 'back', covariates: ['age', 'payer'] },
    survival: { kind: 'survival', ...followed, by: 'payer' },
    incidence: { kind: 'incidence', ...followed, by: 'payer' },
    accuracy: { kind: 'accuracy', test: 'lab', outcome: 'back' },
    surveillance: { kind: 'surveillance', findings: ['high'], every: '4h', for: '8h' },
    audit: { kind: 'audit', met: 'high', by: 'payer' },
  },
});
