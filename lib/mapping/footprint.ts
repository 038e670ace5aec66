import type { Column, Mapping, Table } from '../dataset/mapping';
import { HIERARCHY } from '../language/lineage';
import { columnNamed } from '../language/names';
import { findPart, tableOf, type Term } from '../language/term';
import { checkAnalyses } from '../study/check/analyses';
import { resolveStudy } from '../study/resolve';
import type { StudySpec } from '../study/spec';
import { termsOf } from '../study/terms';
import { canonical, inputsOf, nameOf, textsIn } from './parts';

/** Every other field is taken to bear on the numbers, so that a new one errs on the safe side. */
const WORDING = new Set(['label', 'description', 'unit', 'noun', 'key']);

function substanceOf(part: object): object {
  return Object.fromEntries(Object.entries(part).filter(([field]) => !WORDING.has(field)));
}

/** All of a mapping that can bear on a study's numbers, or on what it may show. */
function footprintOf(spec: StudySpec, mapping: Mapping): string {
  const parts = new Map<string, object>();

  function addColumn(table: Table, column: Column | undefined): void {
    if (!column || parts.has(`column ${nameOf({ table, column })}`)) return;
    parts.set(`column ${nameOf({ table, column })}`, substanceOf(column));
    addTable(table);
    addColumn(table, columnNamed(table, column.known));
    for (const input of inputsOf(mapping, { table, column })) addColumn(input.table, input.column);
  }

  function addTable(table: Table): void {
    if (parts.has(`table ${table.name}`)) return;
    const { columns, ...settings } = table;
    const listsPatients = table.name === mapping.personTable;
    parts.set(`table ${table.name}`, { ...substanceOf(settings), listsPatients });
    const roles = Object.values(table.roles);
    for (const column of columns) if (roles.includes(column.name)) addColumn(table, column);
  }

  function addTerm(term: Term): false {
    if (term.kind === 'table') addTable(term.table);
    if (term.kind === 'field') addColumn(tableOf(term.row), term.column);
    if (term.kind === 'reference' && term.definition.origin === 'concept') {
      const concept = mapping.concepts.find(({ name }) => name === term.definition.name);
      parts.set(`concept ${term.definition.name}`, substanceOf(concept ?? {}));
    }
    return false;
  }

  const study = resolveStudy(spec, mapping);
  const seen = new Set<Term>();
  for (const term of termsOf(spec, study)) findPart(term, addTerm, seen);

  const general = { ...mapping, tables: undefined, concepts: undefined, personTable: undefined };
  const named = [...textsIn(general), HIERARCHY.table];
  for (const table of mapping.tables.filter(({ name }) => named.includes(name))) {
    for (const column of table.columns) addColumn(table, column);
  }
  const faults = [...study.problems, ...checkAnalyses(spec, study)].map(({ path }) => path);
  return canonical([general, Object.fromEntries(parts), faults]);
}

/** Whether a study gives the same numbers under both mappings, however it reads in words. */
export function readsAlike(spec: StudySpec, first: Mapping, second: Mapping): boolean {
  return first === second || footprintOf(spec, first) === footprintOf(spec, second);
}
