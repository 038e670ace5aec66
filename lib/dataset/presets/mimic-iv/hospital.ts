import { endOfDay, firstFilledTime, timeFrom } from '../derived';
import type { DerivedColumn, PresetTable } from '../types';

const person = 'subject_id';

/** Billing codes are assigned when the admission ends. */
const DISCHARGE_TIME = timeFrom('admissions', 'hadm_id', 'dischtime');

export const ICD_SYSTEM: DerivedColumn = {
  type: 'text',
  source: { kind: 'prefixed', prefix: 'icd', column: 'icd_version' },
};

function icdDictionary(one: string, many: string): PresetTable {
  return {
    noun: [one, many],
    columns: { code: 'icd_code', number: 'icd_version', text: 'long_title' },
    derived: { icd_system: ICD_SYSTEM },
    roles: { code: 'icd_code', system: 'icd_system', text: 'long_title' },
  };
}

/** The `hosp` module, but for orders and drugs. */
export const HOSPITAL_TABLES: Record<string, PresetTable> = {
  patients: {
    noun: ['patient', 'patients'],
    columns: {
      identifier: 'subject_id',
      text: 'gender anchor_year_group',
      number: 'anchor_age anchor_year',
      time: 'dod',
    },
    knownAt: { dod_known: 'dod dod_known' },
    derived: {
      dod_known: endOfDay('dod'),
      birth_date: {
        type: 'time',
        source: { kind: 'birthDate', yearColumn: 'anchor_year', ageColumn: 'anchor_age' },
      },
    },
    roles: { person },
    key: 'subject_id',
    unique: 'subject_id',
  },
  admissions: {
    noun: ['admission', 'admissions'],
    columns: {
      identifier: 'subject_id hadm_id admit_provider_id',
      time: 'admittime dischtime deathtime edregtime edouttime',
      text: 'admission_type admission_location discharge_location insurance language marital_status race ethnicity',
      number: 'hospital_expire_flag',
    },
    knownAt: {
      dischtime: 'dischtime discharge_location hospital_expire_flag',
      deathtime: 'deathtime',
      edouttime: 'edouttime',
    },
    roles: { person, time: 'admittime', end: 'dischtime' },
    key: 'hadm_id',
    unique: 'hadm_id',
  },
  transfers: {
    noun: ['transfer', 'transfers'],
    columns: {
      identifier: 'subject_id hadm_id transfer_id',
      text: 'eventtype careunit',
      time: 'intime outtime',
    },
    knownAt: { outtime: 'outtime' },
    roles: { person, time: 'intime', end: 'outtime', code: 'careunit' },
  },
  services: {
    noun: ['change of service', 'changes of service'],
    columns: {
      identifier: 'subject_id hadm_id',
      time: 'transfertime',
      text: 'prev_service curr_service',
    },
    roles: { person, time: 'transfertime', code: 'curr_service' },
  },
  diagnoses_icd: {
    noun: ['diagnosis', 'diagnoses'],
    columns: { identifier: 'subject_id hadm_id', number: 'seq_num icd_version', code: 'icd_code' },
    derived: { dischtime: DISCHARGE_TIME, icd_system: ICD_SYSTEM },
    roles: { person, time: 'dischtime', code: 'icd_code', system: 'icd_system' },
  },
  procedures_icd: {
    noun: ['procedure', 'procedures'],
    columns: {
      identifier: 'subject_id hadm_id',
      number: 'seq_num icd_version',
      time: 'chartdate',
      code: 'icd_code',
    },
    derived: { dischtime: DISCHARGE_TIME, icd_system: ICD_SYSTEM },
    roles: {
      person,
      time: 'chartdate',
      known: 'dischtime',
      code: 'icd_code',
      system: 'icd_system',
    },
  },
  drgcodes: {
    noun: ['diagnosis-related group', 'diagnosis-related groups'],
    columns: {
      identifier: 'subject_id hadm_id',
      text: 'drg_type description',
      code: 'drg_code',
      number: 'drg_severity drg_mortality',
    },
    derived: { dischtime: DISCHARGE_TIME },
    roles: { person, time: 'dischtime', code: 'drg_code', text: 'description' },
  },
  hcpcsevents: {
    noun: ['billed service', 'billed services'],
    columns: {
      identifier: 'subject_id hadm_id',
      time: 'chartdate',
      code: 'hcpcs_cd',
      number: 'seq_num',
      text: 'short_description',
    },
    derived: { dischtime: DISCHARGE_TIME },
    roles: {
      person,
      time: 'chartdate',
      known: 'dischtime',
      code: 'hcpcs_cd',
      text: 'short_description',
    },
  },
  labevents: {
    noun: ['laboratory result', 'laboratory results'],
    columns: {
      identifier: 'labevent_id subject_id hadm_id specimen_id order_provider_id',
      code: 'itemid',
      time: 'charttime storetime',
      text: 'value valueuom flag priority',
      number: 'valuenum ref_range_lower ref_range_upper',
      freeText: 'comments',
    },
    derived: { known_time: firstFilledTime('storetime', 'charttime') },
    roles: {
      person,
      time: 'charttime',
      known: 'known_time',
      code: 'itemid',
      value: 'valuenum',
      unit: 'valueuom',
      text: 'value',
    },
  },
  microbiologyevents: {
    noun: ['microbiology result', 'microbiology results'],
    columns: {
      identifier: 'microevent_id subject_id hadm_id micro_specimen_id order_provider_id',
      time: 'chartdate charttime storedate storetime',
      code: 'spec_itemid test_itemid org_itemid ab_itemid',
      text: 'spec_type_desc test_name org_name quantity ab_name dilution_text dilution_comparison interpretation',
      number: 'test_seq isolate_num dilution_value',
      freeText: 'comments',
    },
    derived: {
      storedate_end: endOfDay('storedate'),
      sample_time: firstFilledTime('charttime', 'chartdate'),
      known_time: firstFilledTime('storetime', 'storedate_end', 'charttime', 'chartdate'),
    },
    roles: {
      person,
      time: 'sample_time',
      known: 'known_time',
      code: 'test_itemid',
      text: 'org_name',
    },
  },
  omr: {
    noun: ['outpatient measurement', 'outpatient measurements'],
    columns: {
      identifier: 'subject_id',
      time: 'chartdate',
      number: 'seq_num',
      text: 'result_name result_value',
    },
    derived: { known_time: endOfDay('chartdate') },
    roles: {
      person,
      time: 'chartdate',
      known: 'known_time',
      code: 'result_name',
      text: 'result_value',
    },
  },
  provider: {
    noun: ['provider', 'providers'],
    columns: { identifier: 'provider_id' },
    roles: {},
  },
  d_labitems: {
    noun: ['laboratory test', 'laboratory tests'],
    columns: { code: 'itemid loinc_code', text: 'label fluid category' },
    roles: { code: 'itemid', text: 'label' },
  },
  d_hcpcs: {
    noun: ['billing code', 'billing codes'],
    columns: { code: 'code category', text: 'long_description short_description' },
    roles: { code: 'code', text: 'short_description' },
  },
  d_icd_diagnoses: icdDictionary('diagnosis code', 'diagnosis codes'),
  d_icd_procedures: icdDictionary('procedure code', 'procedure codes'),
};
