import { randomUUID } from 'node:crypto';
import type { Paper } from '@/lib/literature/paper';
import { startPlan } from '@/lib/study/plan/template';
import { studySpecSchema } from '@/lib/study/spec';
import { mimicMapping } from '@/lib/study/testing/mimic-mapping';
import type { AgentContext } from '../context';

export const ICU_STUDY = studySpecSchema.parse({
  title: 'Readmission to intensive care',
  dataset: 'hospital',
  seed: 7,
  cohort: {
    entry: 'icustays.first_per(hadm_id)',
    index: 'entry.outtime',
    criteria: [{ label: 'Adults', include: 'age >= 18' }],
  },
  variables: { age: 'age', last_creatinine: 'creatinine.before(48h).last().value' },
  outcomes: { readmitted: 'icustays.after(30d).exists()' },
  labels: { last_creatinine: 'Last creatinine (mg/dL)' },
  analyses: {
    table1: {
      kind: 'describe',
      variables: ['age', 'last_creatinine', 'readmitted'],
      by: 'readmitted',
    },
    model: { kind: 'prediction', outcome: 'readmitted', predictors: ['age'], effort: 'quick' },
  },
});

export function paper(pmid: string, abstract: string, retracted = false): Paper {
  return {
    id: pmid,
    pmid,
    title: 'An invented paper',
    authors: ['Example Study Group'],
    journal: 'J Example Med',
    book: null,
    year: 2021,
    volume: null,
    issue: null,
    pages: null,
    doi: null,
    abstract: [{ label: null, text: abstract }],
    mesh: [],
    keywords: [],
    types: [],
    languages: [],
    retracted,
    concern: false,
  };
}

/** Each has its own study id, so that a test can find its rows in the ledger. */
export function agentContext(changes: Partial<AgentContext> = {}): AgentContext {
  return {
    studyId: randomUUID(),
    userId: 'clinician',
    datasetVersionId: 'none',
    dataset: {
      name: 'hospital',
      version: 1,
      layout: changes.mapping?.layout ?? 'mimic-iv',
      synthetic: true,
      openReason: null,
      minimumCell: 11,
    },
    mapping: mimicMapping(),
    spec: ICU_STUDY,
    plan: startPlan('Readmission to intensive care within 30 days'),
    papers: [],
    ...changes,
  };
}
