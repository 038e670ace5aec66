/** How columns read inside a sentence. One that is not here already reads as words. */
export const OMOP_LABELS: Record<string, string> = {
  person_id: 'patient number',
  subject_id: 'patient number',
  provider_id: 'clinician',
  care_site_id: 'care site',
  location_id: 'address',
  visit_occurrence_id: 'visit number',
  visit_detail_id: 'number of the part of the visit',

  birth_date: 'date of birth',
  birth_datetime: 'recorded time of birth',
  gender_concept_id: 'sex',
  race_concept_id: 'race',
  ethnicity_concept_id: 'ethnicity',
  gender_source_value: 'sex as first recorded',
  race_source_value: 'race as first recorded',
  ethnicity_source_value: 'ethnicity as first recorded',

  known_time: 'time it became known',
  billed_time: 'time it was billed',
  visit_end: 'end of its visit',
  'death.start_time': 'time of death',
  cause_concept_id: 'cause of death',

  visit_concept_id: 'kind of visit',
  visit_detail_concept_id: 'kind of care',
  admitting_source_concept_id: 'source of admission',
  admitted_from_concept_id: 'source of admission',
  discharge_to_concept_id: 'discharge destination',
  discharged_to_concept_id: 'discharge destination',

  condition_concept_id: 'condition',
  condition_status_concept_id: 'status of the diagnosis',
  condition_source_value: 'diagnosis code as first recorded',
  condition_occurrence_count: 'number of diagnoses',
  drug_concept_id: 'drug',
  drug_source_value: 'drug as first recorded',
  drug_exposure_count: 'number of exposures',
  route_concept_id: 'route',
  days_supply: 'days of supply',
  gap_days: 'days without the drug',
  sig: 'directions',
  dose_value: 'daily dose',
  procedure_concept_id: 'procedure',
  procedure_source_value: 'procedure code as first recorded',
  device_concept_id: 'device',
  specimen_concept_id: 'kind of specimen',
  episode_concept_id: 'kind of episode',
  note_class_concept_id: 'kind of note',
  payer_concept_id: 'payer',
  cohort_definition_id: 'cohort',

  measurement_concept_id: 'test',
  observation_concept_id: 'thing observed',
  operator_concept_id: 'comparison sign',
  value_as_number: 'numeric value',
  value_as_string: 'value as text',
  value_as_concept_id: 'coded value',
  unit_concept_id: 'unit',
  unit_source_value: 'unit as first recorded',
  range_low: 'lower limit of normal',
  range_high: 'upper limit of normal',

  ...Object.fromEntries(
    'visit visit_detail condition drug procedure device measurement observation death specimen period'
      .split(' ')
      .map((name) => [`${name}_type_concept_id`, 'origin of the record']),
  ),
};

const UNMAPPED = { '0': 'Not recorded or not mapped' };

const VISITS = {
  ...UNMAPPED,
  '9201': 'Inpatient visit',
  '9202': 'Outpatient visit',
  '9203': 'Emergency room visit',
  '262': 'Emergency room and inpatient visit',
  '8717': 'Inpatient hospital',
  '8756': 'Outpatient hospital',
  '8870': 'Emergency room, hospital',
  '8863': 'Skilled nursing facility',
  '8883': 'Ambulatory surgical center',
  '32037': 'Intensive care',
  '581379': 'Inpatient critical care facility',
};

/** The standard concepts that Table 1 needs, which a trimmed vocabulary often lacks. */
export const OMOP_VALUE_LABELS: Record<string, Record<string, string>> = {
  gender_concept_id: { ...UNMAPPED, '8507': 'Male', '8532': 'Female' },
  race_concept_id: {
    ...UNMAPPED,
    '8515': 'Asian',
    '8516': 'Black or African American',
    '8527': 'White',
    '8557': 'Native Hawaiian or Other Pacific Islander',
    '8657': 'American Indian or Alaska Native',
  },
  ethnicity_concept_id: {
    ...UNMAPPED,
    '38003563': 'Hispanic or Latino',
    '38003564': 'Not Hispanic or Latino',
  },
  visit_concept_id: VISITS,
  visit_detail_concept_id: VISITS,
  admitting_source_concept_id: VISITS,
  admitted_from_concept_id: VISITS,
  discharge_to_concept_id: VISITS,
  discharged_to_concept_id: VISITS,
  condition_status_concept_id: UNMAPPED,
  route_concept_id: UNMAPPED,
};
