import type { Preset } from '../types';
import { CLINICAL_TABLES } from './clinical';
import { OMOP_CONCEPTS } from './concepts';
import { DICTIONARY_TABLES } from './dictionaries';
import { OMOP_LABELS, OMOP_VALUE_LABELS } from './labels';
import { PERIOD_TABLES } from './periods';

/** The OMOP Common Data Model, 5.3 and 5.4. Its ids are 64-bit integers, so all are kept as text. */
export const OMOP: Preset = {
  layout: 'omop',
  personColumn: 'person_id',
  personTable: 'person',
  telltales:
    'gender_concept_id year_of_birth observation_period_start_date visit_concept_id condition_concept_id drug_concept_id procedure_concept_id measurement_concept_id observation_concept_id',
  tables: { ...CLINICAL_TABLES, ...PERIOD_TABLES, ...DICTIONARY_TABLES },
  labels: OMOP_LABELS,
  valueLabels: OMOP_VALUE_LABELS,
  concepts: OMOP_CONCEPTS,
};
