import type { PresetTable } from '../types';

/** A table of spans of days, whose columns are named after it. */
function period(
  name: string,
  noun: PresetTable['noun'],
  { columns, roles, knownAtEnd = '' }: Partial<PresetTable> & { knownAtEnd?: string },
): PresetTable {
  const [time, end] = [`${name}_start_date`, `${name}_end_date`];
  const identifier = `${name}_id person_id ${columns?.identifier ?? ''}`;
  return {
    noun,
    columns: { ...columns, identifier, time: `${time} ${end}` },
    knownAt: { [end]: `${end} ${knownAtEnd}` },
    roles: { person: 'person_id', time, end, ...roles },
    key: `${name}_id`,
  };
}

const COHORT = {
  knownAt: { cohort_end_date: 'cohort_end_date' },
  roles: {
    person: 'subject_id',
    time: 'cohort_start_date',
    end: 'cohort_end_date',
    code: 'cohort_definition_id',
  },
  optional: true,
} as const;

export const PERIOD_TABLES: Record<string, PresetTable> = {
  observation_period: period('observation_period', ['observation period', 'observation periods'], {
    columns: { code: 'period_type_concept_id' },
  }),
  condition_era: period('condition_era', ['condition era', 'condition eras'], {
    columns: { code: 'condition_concept_id', number: 'condition_occurrence_count' },
    knownAtEnd: 'condition_occurrence_count',
    roles: { code: 'condition_concept_id' },
  }),
  drug_era: period('drug_era', ['drug era', 'drug eras'], {
    columns: { code: 'drug_concept_id', number: 'drug_exposure_count gap_days' },
    knownAtEnd: 'drug_exposure_count gap_days',
    roles: { code: 'drug_concept_id' },
  }),
  dose_era: period('dose_era', ['dose era', 'dose eras'], {
    columns: { code: 'drug_concept_id unit_concept_id', number: 'dose_value' },
    roles: { code: 'drug_concept_id', value: 'dose_value', unit: 'unit_concept_id' },
  }),
  payer_plan_period: period('payer_plan_period', ['insurance period', 'insurance periods'], {
    columns: {
      identifier: 'family_source_value',
      code: 'payer_concept_id payer_source_concept_id plan_concept_id plan_source_concept_id sponsor_concept_id sponsor_source_concept_id stop_reason_concept_id stop_reason_source_concept_id',
      text: 'payer_source_value plan_source_value sponsor_source_value stop_reason_source_value',
    },
    knownAtEnd: 'stop_reason_concept_id stop_reason_source_concept_id stop_reason_source_value',
    roles: { code: 'payer_concept_id' },
  }),
  cohort: {
    ...COHORT,
    noun: ['cohort membership', 'cohort memberships'],
    columns: {
      identifier: 'subject_id',
      code: 'cohort_definition_id',
      time: 'cohort_start_date cohort_end_date',
    },
  },
  cohort_attribute: {
    ...COHORT,
    noun: ['cohort attribute', 'cohort attributes'],
    columns: {
      identifier: 'subject_id',
      code: 'cohort_definition_id attribute_definition_id value_as_concept_id',
      time: 'cohort_start_date cohort_end_date',
      number: 'value_as_number',
    },
  },
};
