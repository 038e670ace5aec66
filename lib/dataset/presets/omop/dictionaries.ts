import type { PresetTable } from '../types';

// Text, since the vocabulary is downloaded with dates spelt 19700101 and nothing reads them.
const VALIDITY = 'valid_start_date valid_end_date invalid_reason';

function dictionary(
  noun: string | PresetTable['noun'],
  columns: PresetTable['columns'],
  roles: PresetTable['roles'] = {},
): PresetTable {
  return { noun: typeof noun === 'string' ? [noun, `${noun}s`] : noun, columns, roles };
}

/** Its rows are about patients, but do not say which. No study or catalogue may show them. */
function unlinked(noun: string | PresetTable['noun'], columns: string): PresetTable {
  return { ...dictionary(noun, { identifier: columns }), allClosed: true };
}

/** The vocabulary, and the other tables with no `person_id`. */
export const DICTIONARY_TABLES: Record<string, PresetTable> = {
  concept: dictionary(
    'concept',
    {
      code: 'concept_id concept_code',
      text: `concept_name domain_id vocabulary_id concept_class_id standard_concept ${VALIDITY}`,
    },
    { code: 'concept_id', text: 'concept_name' },
  ),
  concept_ancestor: {
    ...dictionary(['line of descent', 'lines of descent'], {
      code: 'ancestor_concept_id descendant_concept_id',
      number: 'min_levels_of_separation max_levels_of_separation',
    }),
    indexed: 'ancestor_concept_id',
  },
  concept_relationship: dictionary('concept relationship', {
    code: 'concept_id_1 concept_id_2',
    text: `relationship_id ${VALIDITY}`,
  }),
  concept_synonym: dictionary('concept synonym', {
    code: 'concept_id language_concept_id',
    text: 'concept_synonym_name',
  }),
  concept_class: dictionary(['concept class', 'concept classes'], {
    code: 'concept_class_concept_id',
    text: 'concept_class_id concept_class_name',
  }),
  domain: dictionary('domain', { code: 'domain_concept_id', text: 'domain_id domain_name' }),
  relationship: dictionary('relationship type', {
    code: 'relationship_concept_id',
    text: 'relationship_id relationship_name is_hierarchical defines_ancestry reverse_relationship_id',
  }),
  vocabulary: dictionary(['vocabulary', 'vocabularies'], {
    code: 'vocabulary_concept_id',
    text: 'vocabulary_id vocabulary_name vocabulary_reference vocabulary_version',
  }),
  source_to_concept_map: dictionary('source code', {
    code: 'source_code source_concept_id target_concept_id',
    text: `source_vocabulary_id source_code_description target_vocabulary_id ${VALIDITY}`,
  }),
  drug_strength: dictionary('drug strength', {
    code: 'drug_concept_id ingredient_concept_id amount_unit_concept_id numerator_unit_concept_id denominator_unit_concept_id',
    number: 'amount_value numerator_value denominator_value box_size',
    text: VALIDITY,
  }),
  cdm_source: dictionary('source', {
    code: 'cdm_version_concept_id',
    text: 'cdm_source_name cdm_source_abbreviation cdm_holder source_description source_documentation_reference cdm_etl_reference source_release_date cdm_release_date cdm_version vocabulary_version',
  }),
  metadata: dictionary(['metadata entry', 'metadata entries'], {
    code: 'metadata_id metadata_concept_id metadata_type_concept_id value_as_concept_id',
    text: 'name metadata_date metadata_datetime',
    freeText: 'value_as_string value_as_number',
  }),
  cohort_definition: dictionary('cohort definition', {
    code: 'cohort_definition_id definition_type_concept_id subject_concept_id',
    text: 'cohort_definition_name cohort_initiation_date',
    freeText: 'cohort_definition_description cohort_definition_syntax',
  }),
  attribute_definition: dictionary('attribute definition', {
    code: 'attribute_definition_id attribute_type_concept_id',
    text: 'attribute_name',
    freeText: 'attribute_description attribute_syntax',
  }),
  care_site: dictionary('care site', {
    identifier: 'care_site_id location_id care_site_source_value',
    code: 'place_of_service_concept_id',
    text: 'care_site_name place_of_service_source_value',
  }),
  provider: unlinked(
    'clinician',
    'provider_id provider_name npi dea specialty_concept_id care_site_id year_of_birth gender_concept_id provider_source_value specialty_source_value specialty_source_concept_id gender_source_value gender_source_concept_id',
  ),
  location: unlinked(
    ['address', 'addresses'],
    'location_id address_1 address_2 city state zip county location_source_value country_concept_id country_source_value latitude longitude',
  ),
  cost: unlinked(
    'cost',
    'cost_id cost_event_id cost_domain_id cost_type_concept_id currency_concept_id total_charge total_cost total_paid paid_by_payer paid_by_patient paid_patient_copay paid_patient_coinsurance paid_patient_deductible paid_by_primary paid_ingredient_cost paid_dispensing_fee payer_plan_period_id amount_allowed revenue_code_concept_id revenue_code_source_value drg_concept_id drg_source_value',
  ),
  fact_relationship: unlinked(
    'fact relationship',
    'domain_concept_id_1 fact_id_1 domain_concept_id_2 fact_id_2 relationship_concept_id',
  ),
  episode_event: unlinked('episode event', 'episode_id event_id episode_event_field_concept_id'),
  note_nlp: unlinked(
    'note term',
    'note_nlp_id note_id section_concept_id snippet offset lexical_variant note_nlp_concept_id note_nlp_source_concept_id nlp_system nlp_date nlp_datetime term_exists term_temporal term_modifiers',
  ),
};
