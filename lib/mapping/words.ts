import type { ColumnType, Role } from '../dataset/mapping';

export const TYPE_WORDS: Record<ColumnType, string> = {
  number: 'a number',
  text: 'text',
  code: 'a code',
  time: 'a date or time',
  boolean: 'yes or no',
};

export const ROLE_WORDS: Record<Role, string> = {
  person: 'patient’s id',
  time: 'time',
  end: 'end',
  known: 'time known',
  code: 'code',
  system: 'code system',
  value: 'value',
  unit: 'unit',
  text: 'text',
};

export const CALENDAR_WORDS = {
  real: 'real dates',
  shifted: 'dates shifted for each patient',
  relative: 'times since an event',
};
