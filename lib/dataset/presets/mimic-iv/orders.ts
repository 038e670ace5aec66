import { firstFilledTime, timeFrom } from '../derived';
import type { PresetTable } from '../types';

const person = 'subject_id';

/** Orders and drugs in the `hosp` module. Doses are text, as many are ranges. */
export const ORDER_TABLES: Record<string, PresetTable> = {
  prescriptions: {
    noun: ['prescription', 'prescriptions'],
    columns: {
      identifier: 'subject_id hadm_id pharmacy_id poe_id order_provider_id',
      number: 'poe_seq doses_per_24_hrs',
      time: 'starttime stoptime',
      code: 'formulary_drug_cd gsn ndc',
      text: 'drug_type drug prod_strength form_rx dose_val_rx dose_unit_rx form_val_disp form_unit_disp route',
    },
    knownAt: { stoptime: 'stoptime' },
    roles: { person, time: 'starttime', end: 'stoptime', code: 'drug' },
  },
  pharmacy: {
    noun: ['pharmacy order', 'pharmacy orders'],
    columns: {
      identifier: 'subject_id hadm_id pharmacy_id poe_id',
      time: 'starttime stoptime entertime verifiedtime expirationdate',
      number: 'basal_rate doses_per_24_hrs duration expiration_value',
      text: 'medication proc_type status route frequency disp_sched infusion_type sliding_scale lockout_interval one_hr_max duration_interval expiration_unit dispensation fill_quantity',
    },
    knownAt: { stoptime: 'stoptime status', verifiedtime: 'verifiedtime' },
    derived: { known_time: firstFilledTime('entertime', 'starttime') },
    roles: { person, time: 'starttime', end: 'stoptime', known: 'known_time', code: 'medication' },
  },
  emar: {
    noun: ['drug administration', 'drug administrations'],
    columns: {
      identifier: 'subject_id hadm_id emar_id poe_id pharmacy_id enter_provider_id',
      number: 'emar_seq',
      time: 'charttime scheduletime storetime',
      text: 'medication event_txt',
    },
    derived: { known_time: firstFilledTime('storetime', 'charttime') },
    roles: {
      person,
      time: 'charttime',
      known: 'known_time',
      code: 'medication',
      text: 'event_txt',
    },
    key: 'emar_id',
    unique: 'emar_id',
  },
  emar_detail: {
    noun: ['administration detail', 'administration details'],
    columns: {
      identifier: 'subject_id emar_id pharmacy_id',
      number: 'emar_seq',
      code: 'parent_field_ordinal product_code',
      freeText: 'reason_for_no_barcode product_description_other',
      text: 'administration_type barcode_type complete_dose_not_given dose_due dose_due_unit dose_given dose_given_unit will_remainder_of_dose_be_given product_amount_given product_unit product_description prior_infusion_rate infusion_rate infusion_rate_adjustment infusion_rate_adjustment_amount infusion_rate_unit route infusion_complete completion_interval new_iv_bag_hung continued_infusion_in_other_location restart_interval side site non_formulary_visual_verification',
    },
    derived: {
      charttime: timeFrom('emar', 'emar_id', 'charttime'),
      storetime: timeFrom('emar', 'emar_id', 'storetime'),
    },
    roles: { person, time: 'charttime', known: 'storetime', code: 'product_code' },
  },
  poe: {
    noun: ['order', 'orders'],
    columns: {
      identifier:
        'poe_id subject_id hadm_id discontinue_of_poe_id discontinued_by_poe_id order_provider_id',
      number: 'poe_seq',
      time: 'ordertime',
      text: 'order_type order_subtype transaction_type order_status',
    },
    roles: { person, time: 'ordertime', code: 'order_type', text: 'order_subtype' },
    key: 'poe_id',
    unique: 'poe_id',
  },
  poe_detail: {
    noun: ['order detail', 'order details'],
    columns: { identifier: 'poe_id subject_id', number: 'poe_seq', text: 'field_name field_value' },
    derived: {
      ordertime: timeFrom('poe', 'poe_id', 'ordertime'),
    },
    roles: { person, time: 'ordertime', code: 'field_name', text: 'field_value' },
  },
};
