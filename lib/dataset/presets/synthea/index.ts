import type { Preset } from '../types';
import { SYNTHEA_CONCEPTS } from './concepts';
import { SYNTHEA_TABLES } from './tables';

/** The CSV files that the Synthea patient generator writes. */
export const SYNTHEA: Preset = {
  layout: 'synthea',
  personColumn: 'patient',
  personTable: 'patients',
  telltales: 'encounter encounterclass reasoncode drivers maiden healthcare_expenses',
  tables: SYNTHEA_TABLES,
  labels: {
    'patients.id': 'patient number',
    'encounters.id': 'encounter number',
    patient: 'patient number',
    patientid: 'patient number',
    encounter: 'encounter number',
    birthdate: 'date of birth',
    deathdate: 'date of death',
    death_known: 'end of the day of death',
    gender: 'sex',
    marital: 'marital status',
    healthcare_expenses: 'lifetime cost of care',
    healthcare_coverage: 'lifetime cost covered',
    encounterclass: 'kind of encounter',
    reasoncode: 'code of the reason',
    reasondescription: 'reason',
    totalcost: 'total cost',
    dispenses: 'number of times dispensed',
    'observations.value': 'value as text',
    numeric_value: 'numeric value',
    units: 'unit',
    udi: 'device number',
    bodysite_code: 'body site code',
    bodysite_description: 'body site',
    servicedate: 'date of service',
  },
  valueLabels: { marital: { M: 'Married', S: 'Single', D: 'Divorced', W: 'Widowed' } },
  concepts: SYNTHEA_CONCEPTS,
};
