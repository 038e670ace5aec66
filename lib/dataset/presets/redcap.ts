import { hintOf } from '../inference/name-hints';
import type { Column, ColumnType, Table } from '../mapping';
import { choicesOf, plainText, type RedcapEvent, type RedcapField } from './redcap-dictionary';

export interface RedcapProject {
  fields: RedcapField[];
  events: RedcapEvent[];
  /** Their names, by number. */
  arms: Map<string, string>;
}

/** What the dictionary says of one column of an export. */
export interface RedcapColumn extends Pick<
  Column,
  'label' | 'description' | 'unit' | 'valueLabels'
> {
  /** What its cells should be. Where they are not, they have the last word. */
  type?: ColumnType;
  /** Set where the cells have no say. */
  settled?: { type: ColumnType; closed?: Column['closed'] };
  /** Closed whatever type its cells turn out to have. */
  isIdentifier?: true;
  /** Anything may be typed into it, so it is closed unless it holds numbers or dates. */
  isUnchecked?: true;
}

export const EVENT_COLUMN = 'redcap_event_name';
export const REPEAT_COLUMN = 'redcap_repeat_instance';

const IDENTIFYING = /^(email|phone|zipcode|postalcode|ssn|mrn|vmrn|signature)/;
const UNIT =
  /^(%|°[CF]|[kmµun]?g|[cm]m|m[lL]|bpm|mm ?Hg|kilograms|years|months|weeks|days|hours|minutes|[\p{L}\d^*×µ]{1,8}(\/[\p{L}\d.²]{1,8}){1,2})$/u;
const NOT_A_UNIT = /^(y|yes|m|male|d+|m+)\/(n|no|f|female|m+|d+|y+)(\/|$)/i;
const LONGEST_LABEL = 60;

const CATEGORY = { settled: { type: 'code' } } as const;
const IDENTIFIER = { settled: { type: 'code', closed: 'identifier' } } as const;

const SYSTEM_COLUMNS: [string, RedcapColumn][] = [
  [EVENT_COLUMN, { ...CATEGORY, label: 'event' }],
  ['redcap_repeat_instrument', { ...CATEGORY, label: 'repeated form' }],
  [REPEAT_COLUMN, { type: 'number', label: 'number of the repeat' }],
  ['redcap_data_access_group', { ...CATEGORY, label: 'data access group' }],
  ['redcap_survey_identifier', IDENTIFIER],
];

const FORM_STATUS = { 0: 'Incomplete', 1: 'Unverified', 2: 'Complete' };

/** Every column that an export of the project may have, by name. */
export function redcapColumns({
  fields,
}: Pick<RedcapProject, 'fields'>): Map<string, RedcapColumn> {
  const forms = [...new Set(fields.map(({ form }) => form.toLowerCase()))];
  const statuses = forms.map((form): [string, RedcapColumn] => [
    `${form}_complete`,
    { ...CATEGORY, valueLabels: FORM_STATUS },
  ]);
  const columns = new Map([...SYSTEM_COLUMNS, ...statuses, ...fields.flatMap(columnsOf)]);
  // The record id names the patient even when another column is chosen for that.
  if (fields[0]) columns.set(fields[0].name, { ...columns.get(fields[0].name), ...IDENTIFIER });
  return columns;
}

function columnsOf(field: RedcapField): [string, RedcapColumn][] {
  const isIdentifier = /^(y|yes|true|1)$/i.test(field.identifier) || undefined;
  const text = plainText(field.label);
  if (field.type !== 'checkbox') {
    return [[field.name, { ...wordsFor(field, text), ...traitsOf(field, text), isIdentifier }]];
  }
  const valueLabels = { 0: 'Not ticked', 1: 'Ticked' };
  return choicesOf(field).map(([code, choice]) => [
    `${field.name}___${code.toLowerCase().replace(/[^a-z\d]/g, '_')}`,
    {
      ...wordsFor(field, `${text.replace(/:$/, '')}: ${choice}`),
      type: 'number',
      valueLabels,
      isIdentifier,
    },
  ]);
}

function traitsOf(field: RedcapField, text: string): RedcapColumn {
  const choices = choicesOf(field);
  if (choices.length > 0) {
    const valueLabels = Object.fromEntries(choices);
    // As a number, a 0/1 answer can be an outcome.
    const isFlag =
      choices
        .map(([code]) => code)
        .sort()
        .join() === '0,1';
    return isFlag ? { type: 'number', valueLabels } : { ...CATEGORY, valueLabels };
  }
  if (field.type === 'notes') return { settled: { type: 'text', closed: 'freeText' } };
  // A file's column holds its name.
  if (field.type === 'file' || IDENTIFYING.test(field.validation)) return IDENTIFIER;
  if (field.type === 'calc' || field.type === 'slider') return { type: 'number' };
  if (/^(integer|int|number|float)/.test(field.validation)) return { type: 'number' };
  if (field.validation.startsWith('date')) return { type: 'time' };
  if (field.validation.startsWith('time')) return { settled: { type: 'text' } };
  return hintOf(text) === 'personal' ? IDENTIFIER : { isUnchecked: true };
}

function isUnit(text: string): boolean {
  return UNIT.test(text) && !NOT_A_UNIT.test(text);
}

function wordsFor(field: RedcapField, text: string): RedcapColumn {
  const note = plainText(field.note);
  const [, stem = '', bracketed = ''] = /^(.*\S)\s*\(([^()]+)\)$/.exec(text) ?? [];
  const unit = [bracketed, note].find(isUnit);
  const words = (unit === bracketed ? stem : text).replace(/\s*:$/, '');
  const asked = field.branching && `Asked only if ${field.branching.replace(/\s+/g, ' ')}`;
  const description = [text, note !== unit && note, asked].filter(Boolean).join(' · ');
  return { label: asLabel(words), description: description || undefined, unit };
}

/** A label must read inside a sentence, which a question or a paragraph does not. */
function asLabel(words: string): string | undefined {
  if (words === '' || words.length > LONGEST_LABEL || /[?[]/.test(words)) return undefined;
  return /^\p{Lu}\p{Ll}+\b(?!\/)/u.test(words) ? words[0]!.toLowerCase() + words.slice(1) : words;
}

/** Gives a table, typed from its cells, the dictionary's words, closings, events and arms. */
export function describeRedcapTable(table: Table, project: RedcapProject): Table {
  const known = redcapColumns(project);
  const saidOf = ({ name }: Column) => known.get(name.toLowerCase()) ?? {};
  const labels = table.columns.map((column) => saidOf(column).label?.toLowerCase());
  const isOwnLabel = (label: string) =>
    labels.indexOf(label.toLowerCase()) === labels.lastIndexOf(label.toLowerCase());

  const columns = table.columns.map((column): Column => {
    const { label, description, unit, valueLabels, isIdentifier, isUnchecked } = saidOf(column);
    const isTypedText = isUnchecked && column.type === 'text' ? 'freeText' : undefined;
    const closed = isIdentifier ? 'identifier' : (column.closed ?? isTypedText);
    return {
      ...column,
      ...(label && isOwnLabel(label) && { label }),
      ...(description && { description }),
      ...(unit && column.type === 'number' && { unit }),
      ...(valueLabels && { valueLabels }),
      ...(closed && { closed }),
    };
  });
  return withEvents({ ...table, columns }, project);
}

function withEvents(table: Table, { events, arms }: RedcapProject): Table {
  const event = table.columns.find(({ name }) => name.toLowerCase() === EVENT_COLUMN);
  if (!event) return table;
  const roles = { ...table.roles, code: event.name };
  if (events.length === 0) return { ...table, roles };

  const armNames = new Map(events.map(({ arm }) => [arm, arms.get(arm) ?? `Arm ${arm}`]));
  const hasArms = armNames.size > 1;
  const valueLabels = Object.fromEntries(
    events.map(({ name, label, arm }) => [
      name,
      hasArms ? `${label} (${armNames.get(arm)})` : label,
    ]),
  );
  const columns = table.columns.map((column) =>
    column === event ? { ...event, valueLabels } : column,
  );
  if (hasArms && !columns.some(({ name }) => name.toLowerCase() === 'redcap_arm')) {
    const values = Object.fromEntries(events.map(({ name, arm }) => [name, arm]));
    columns.push({
      name: 'redcap_arm',
      label: 'arm',
      type: 'code',
      source: { kind: 'recoded', column: event.name, values },
      valueLabels: Object.fromEntries(armNames),
    });
  }
  return { ...table, columns, roles };
}
