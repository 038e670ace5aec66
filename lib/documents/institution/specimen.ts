// A made-up study on which an admin sees a template, since an admin may not read real ones.
import type { Mapping } from '../../dataset/mapping';
import { checkStudy } from '../../study/check/check';
import { studySpecSchema } from '../../study/spec';
import { footprintOf } from '../footprint';
import type { StudyDocument } from '../model';
import { writeProtocol } from '../protocol';
import type { Template } from './template';

const column = (name: string, type: 'code' | 'number') => ({
  name,
  type,
  source: { kind: 'stored' as const, name },
});

const MAPPING: Mapping = {
  formatVersion: 1,
  layout: 'flat',
  concepts: [],
  tables: [
    {
      name: 'admissions',
      storedAs: 'admissions',
      noun: { one: 'admission', many: 'admissions' },
      roles: { person: 'patient_id' },
      columns: [column('patient_id', 'code'), column('age', 'number'), column('days', 'number')],
    },
  ],
};

const SPEC = studySpecSchema.parse({
  title: 'Specimen: length of stay among adults',
  cohort: { criteria: [{ label: 'Adults', include: 'age >= 18' }] },
  labels: { days: 'Length of stay (days)' },
  analyses: { table1: { kind: 'describe', variables: ['age', 'days'] } },
});

export function specimenProtocol(template: Template, date: string): StudyDocument {
  const cohort = { entries: 1200, patients: 1000, attrition: [] };
  const protocol = writeProtocol({
    template,
    date,
    spec: SPEC,
    reading: checkStudy(SPEC, MAPPING).reading,
    footprint: footprintOf(SPEC, MAPPING),
    results: { formatVersion: 1, precision: 'exact', cohort, analyses: {}, warnings: [] },
    releaseId: 'specimen',
    dataset: {
      ...{ name: 'specimen', version: 1, layout: 'flat' },
      ...{ synthetic: false, openReason: null, minimumCell: 11 },
    },
    ...{ plan: null, passages: {}, papers: [], literature: null, investigators: [] },
    ...{ approval: null, addedLater: [], languageModel: null },
  });
  return { ...protocol, notices: ['Specimen. This study and its figures are made up.'] };
}
