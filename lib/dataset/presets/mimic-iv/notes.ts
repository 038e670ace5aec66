import { firstFilledTime, timeFrom } from '../derived';
import type { PresetTable } from '../types';

const ROLES = { person: 'subject_id', time: 'charttime' };

function notes(one: string, many: string): PresetTable {
  return {
    noun: [one, many],
    columns: {
      identifier: 'note_id subject_id hadm_id',
      text: 'note_type',
      number: 'note_seq',
      time: 'charttime storetime',
      freeText: 'text',
    },
    derived: { known_time: firstFilledTime('storetime', 'charttime') },
    roles: { ...ROLES, known: 'known_time', code: 'note_type', text: 'text' },
  };
}

function detailsOf(table: string, one: string): PresetTable {
  return {
    noun: [`${one} detail`, `${one} details`],
    // A detail may be the author's name or another note's number.
    columns: {
      identifier: 'note_id subject_id',
      text: 'field_name',
      freeText: 'field_value',
      number: 'field_ordinal',
    },
    derived: {
      charttime: timeFrom(table, 'note_id', 'charttime'),
      storetime: timeFrom(table, 'note_id', 'storetime'),
    },
    roles: { ...ROLES, known: 'storetime', code: 'field_name', text: 'field_value' },
  };
}

/** The `note` module. */
export const NOTE_TABLES: Record<string, PresetTable> = {
  discharge: notes('discharge summary', 'discharge summaries'),
  discharge_detail: detailsOf('discharge', 'discharge summary'),
  radiology: notes('radiology report', 'radiology reports'),
  radiology_detail: detailsOf('radiology', 'radiology report'),
};
