import { firstFilledTime } from '../derived';
import type { PresetTable } from '../types';

const person = 'subject_id';
const STAY_IDS = 'subject_id hadm_id stay_id caregiver_id';
const ORDER_IDS = `${STAY_IDS} orderid linkorderid`;

const CHARTED = { known_time: firstFilledTime('storetime', 'charttime') };
const CHARTED_ROLES = { person, time: 'charttime', known: 'known_time', code: 'itemid' };

const STARTED = { known_time: firstFilledTime('storetime', 'starttime') };
const STARTED_ROLES = { ...CHARTED_ROLES, time: 'starttime', end: 'endtime' };

/** The `icu` module. */
export const ICU_TABLES: Record<string, PresetTable> = {
  icustays: {
    noun: ['ICU stay', 'ICU stays'],
    columns: {
      identifier: 'subject_id hadm_id stay_id',
      text: 'first_careunit last_careunit',
      time: 'intime outtime',
      number: 'los',
    },
    knownAt: { outtime: 'outtime los last_careunit' },
    roles: { person, time: 'intime', end: 'outtime' },
    key: 'stay_id',
    unique: 'stay_id',
  },
  chartevents: {
    noun: ['charted observation', 'charted observations'],
    columns: {
      identifier: STAY_IDS,
      time: 'charttime storetime',
      code: 'itemid',
      text: 'value valueuom',
      number: 'valuenum warning',
    },
    derived: CHARTED,
    roles: { ...CHARTED_ROLES, value: 'valuenum', unit: 'valueuom', text: 'value' },
  },
  datetimeevents: {
    noun: ['charted date', 'charted dates'],
    columns: {
      identifier: STAY_IDS,
      time: 'charttime storetime value',
      code: 'itemid',
      text: 'valueuom',
      number: 'warning',
    },
    derived: CHARTED,
    roles: CHARTED_ROLES,
  },
  outputevents: {
    noun: ['fluid output', 'fluid outputs'],
    columns: {
      identifier: STAY_IDS,
      time: 'charttime storetime',
      code: 'itemid',
      number: 'value',
      text: 'valueuom',
    },
    derived: CHARTED,
    roles: { ...CHARTED_ROLES, value: 'value', unit: 'valueuom' },
  },
  inputevents: {
    noun: ['infusion or intake', 'infusions and intakes'],
    columns: {
      identifier: ORDER_IDS,
      time: 'starttime endtime storetime',
      code: 'itemid',
      number:
        'amount rate patientweight totalamount isopenbag continueinnextdept originalamount originalrate',
      text: 'amountuom rateuom ordercategoryname secondaryordercategoryname ordercomponenttypedescription ordercategorydescription totalamountuom statusdescription',
    },
    knownAt: { endtime: 'endtime amount statusdescription continueinnextdept' },
    derived: STARTED,
    roles: { ...STARTED_ROLES, value: 'amount', unit: 'amountuom' },
  },
  ingredientevents: {
    noun: ['ingredient given', 'ingredients given'],
    columns: {
      identifier: ORDER_IDS,
      time: 'starttime endtime storetime',
      code: 'itemid',
      number: 'amount rate originalamount originalrate',
      text: 'amountuom rateuom statusdescription',
    },
    knownAt: { endtime: 'endtime amount statusdescription' },
    derived: STARTED,
    roles: { ...STARTED_ROLES, value: 'amount', unit: 'amountuom' },
  },
  procedureevents: {
    noun: ['ICU procedure', 'ICU procedures'],
    columns: {
      identifier: ORDER_IDS,
      time: 'starttime endtime storetime',
      code: 'itemid',
      number: 'value patientweight isopenbag continueinnextdept originalamount originalrate',
      text: 'valueuom location locationcategory ordercategoryname ordercategorydescription statusdescription',
    },
    // `value` and `originalamount` are how long the procedure lasted.
    knownAt: { endtime: 'endtime value originalamount statusdescription continueinnextdept' },
    derived: STARTED,
    roles: { ...STARTED_ROLES, value: 'value', unit: 'valueuom' },
  },
  caregiver: {
    noun: ['caregiver', 'caregivers'],
    columns: { identifier: 'caregiver_id' },
    roles: {},
  },
  d_items: {
    noun: ['chart item', 'chart items'],
    columns: {
      code: 'itemid',
      text: 'label abbreviation linksto category unitname param_type',
      number: 'lownormalvalue highnormalvalue',
    },
    roles: { code: 'itemid', text: 'label', unit: 'unitname' },
  },
};
