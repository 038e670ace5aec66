// The parts of a patient's record that an audit can name as evidence.
import type { Mapping, Table } from '../dataset/mapping';
import { checkName } from '../language/check/check';
import { attempt, Mistake } from '../language/mistake';
import { columnNamed } from '../language/names';
import type { Scope } from '../language/check/scope';
import type { Term } from '../language/term';

export const NOTES = 'notes';

export type SourceKind =
  'notes' | 'laboratory' | 'vitals' | 'drugs' | 'procedures' | 'cultures' | 'other';

export interface Source {
  name: string;
  label: string;
  kind: SourceKind;
  /** The concept or the tables that it reads. */
  parts: string[];
}

const TABLE_GROUPS = {
  drugs: ['prescriptions', 'emar', 'drug_exposure', 'medications'],
  procedures: [
    'procedures_icd',
    'procedureevents',
    'procedure_occurrence',
    'procedures',
    'operations',
  ],
  cultures: ['microbiologyevents'],
};

const AT_THE_BEDSIDE =
  /_rate$|_pressure$|^gcs_|^(oxygen_saturation|temperature|weight|height|body_mass_index|urine_output|fio2|respiratory_support)$/;

/** A table of details gives each note's author, and is not a note. */
function holdsNotes(table: Table): boolean {
  const { person, time, text, value } = table.roles;
  const isProse = text !== undefined && columnNamed(table, text)?.closed === 'freeText';
  return Boolean(person && time && !value && isProse && !table.name.endsWith('_detail'));
}

export function sourcesIn({ tables, concepts }: Mapping): Source[] {
  const named = (some: Table[]) => some.map(({ name }) => name);
  const groups = Object.entries(TABLE_GROUPS).map(([name, members]): Source => {
    const held = tables.filter((table) => members.includes(table.name) && table.roles.person);
    return { name, label: name, kind: name as SourceKind, parts: named(held) };
  });
  const ofConcepts = concepts
    .filter(({ kind }) => kind !== 'attribute')
    .map(({ name, label, kind }): Source => {
      const measured = AT_THE_BEDSIDE.test(name) ? 'vitals' : 'laboratory';
      return { name, label, kind: kind === 'measurement' ? measured : 'other', parts: [name] };
    });
  const notes: Source = {
    name: NOTES,
    label: NOTES,
    kind: NOTES,
    parts: named(tables.filter(holdsNotes)),
  };
  return [notes, ...groups, ...ofConcepts].filter(({ parts }) => parts.length > 0);
}

export function termsOfSource({ parts }: Source, library: Scope): Term[] {
  return parts.flatMap((text) => {
    const name = { text, quoted: true, span: { start: 0, end: 0 } };
    const term = attempt(() => checkName(name, library));
    return term instanceof Mistake || term.type.kind !== 'rows' ? [] : term;
  });
}
