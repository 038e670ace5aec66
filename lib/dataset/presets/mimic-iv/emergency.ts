import { timeFrom } from '../derived';
import type { PresetTable } from '../types';
import { ICD_SYSTEM } from './hospital';

const person = 'subject_id';
const STAY_IDS = 'subject_id stay_id';
const VITAL_SIGNS = 'temperature heartrate resprate o2sat sbp dbp';
const units = {
  temperature: '°F',
  heartrate: 'beats/min',
  resprate: 'breaths/min',
  o2sat: '%',
  sbp: 'mmHg',
  dbp: 'mmHg',
};

/** The `ed` module. Its `stay_id` is an emergency stay's, never an ICU stay's. */
export const EMERGENCY_TABLES: Record<string, PresetTable> = {
  edstays: {
    noun: ['emergency stay', 'emergency stays'],
    columns: {
      identifier: `${STAY_IDS} hadm_id`,
      time: 'intime outtime',
      text: 'gender race arrival_transport disposition',
    },
    // That there is an admission number tells how the stay ended.
    knownAt: { outtime: 'outtime disposition hadm_id' },
    roles: { person, time: 'intime', end: 'outtime' },
    key: 'stay_id',
    unique: 'stay_id',
  },
  triage: {
    noun: ['triage assessment', 'triage assessments'],
    // Pain is typed by hand, and is not always a score.
    columns: {
      identifier: STAY_IDS,
      number: `${VITAL_SIGNS} acuity`,
      text: 'pain',
      freeText: 'chiefcomplaint',
    },
    units,
    derived: { intime: timeFrom('edstays', 'stay_id', 'intime') },
    roles: { person, time: 'intime', text: 'chiefcomplaint' },
  },
  vitalsign: {
    noun: ['set of emergency vital signs', 'sets of emergency vital signs'],
    columns: { identifier: STAY_IDS, time: 'charttime', number: VITAL_SIGNS, text: 'rhythm pain' },
    units,
    roles: { person, time: 'charttime' },
  },
  diagnosis: {
    noun: ['emergency diagnosis', 'emergency diagnoses'],
    columns: {
      identifier: STAY_IDS,
      number: 'seq_num icd_version',
      code: 'icd_code',
      text: 'icd_title',
    },
    derived: { outtime: timeFrom('edstays', 'stay_id', 'outtime'), icd_system: ICD_SYSTEM },
    roles: { person, time: 'outtime', code: 'icd_code', system: 'icd_system', text: 'icd_title' },
  },
  medrecon: {
    noun: ['drug taken before arrival', 'drugs taken before arrival'],
    columns: {
      identifier: STAY_IDS,
      time: 'charttime',
      text: 'name etcdescription',
      code: 'gsn ndc etccode',
      number: 'etc_rn',
    },
    roles: { person, time: 'charttime', code: 'name', text: 'etcdescription' },
  },
  pyxis: {
    noun: ['emergency drug dispensed', 'emergency drugs dispensed'],
    columns: {
      identifier: STAY_IDS,
      time: 'charttime',
      text: 'name',
      code: 'gsn',
      number: 'med_rn gsn_rn',
    },
    roles: { person, time: 'charttime', code: 'name' },
  },
};
