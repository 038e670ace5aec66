import { ROLES, type Mapping, type Table } from '../dataset/mapping';
import { libraryScope } from '../language/check/library';
import { columnNamed } from '../language/names';
import { conceptProblem } from './check-concepts';
import { tableNamed, withoutBlanks } from './parts';
import { ROLE_WORDS } from './words';

export interface Fitted {
  mapping: Mapping;
  /** What was left out, and why. */
  notes: string[];
}

function withoutAbsentColumns(table: Table, notes: string[]): Table {
  const roles = { ...table.roles };
  for (const role of ROLES) {
    const name = roles[role];
    // Without one of these, a fact would be put down to nobody or be seen before it was known.
    const isVital = role === 'person' || role === 'time' || role === 'known';
    if (name === undefined || isVital || columnNamed(table, name)) continue;
    notes.push(`${table.name} has no column ${name} to be its ${ROLE_WORDS[role]}.`);
    delete roles[role];
  }
  const key = columnNamed(table, table.key)?.name;
  return { ...withoutBlanks({ ...table, key }), roles };
}

/** Leaves out the roles and concepts that were written for columns or tables which are not here. */
export function withoutMisfits(draft: Mapping): Fitted {
  const notes: string[] = [];
  const mapping = { ...draft, tables: draft.tables.map((t) => withoutAbsentColumns(t, notes)) };
  if (!tableNamed(mapping, mapping.personTable)) delete mapping.personTable;
  const scope = libraryScope(mapping);
  const concepts = mapping.concepts.filter((concept) => {
    const problem = conceptProblem(concept, scope);
    if (problem) notes.push(`The concept ${concept.name} is left out. ${problem}`);
    return !problem;
  });
  return { mapping: { ...mapping, concepts }, notes };
}
