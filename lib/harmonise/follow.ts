// A derived dataset is a copy, but a column that is closed in its source must close in it too.
import type { Column, Mapping, Table } from '../dataset/mapping';
import { tableOf } from '../language/term';
import type { CheckedVariable } from './check';
import type { Input } from './provenance';
import { fieldsIn } from './traits';

/** Names a column by where it is stored, which no correction to a mapping changes. */
function storageKey(table: Table, { name, source }: Column): string {
  return `${table.storedAs}.${source.kind === 'stored' ? source.name : name}`;
}

/** `derived` ends with a column for each variable. */
export function inputsOf(
  derived: Table,
  variables: CheckedVariable[],
  versionIds: string[],
): Input[] {
  const columns = derived.columns.slice(-variables.length);
  return variables.flatMap(({ formulas }, place) =>
    formulas.flatMap((formula, source) => {
      const fields = formula ? fieldsIn(formula.term) : [];
      const keys = new Set(fields.map(({ row, column }) => storageKey(tableOf(row), column)));
      const shared = {
        derived: storageKey(derived, columns[place]!),
        versionId: versionIds[source]!,
      };
      return [...keys].map((key) => ({ ...shared, source: key }));
    }),
  );
}

type Marks = Pick<Column, 'closed' | 'afterOutcome'>;

function marksIn({ tables }: Mapping): Map<string, Marks> {
  const marksOf = (table: Table, { name, closed, afterOutcome, known }: Column): Marks => ({
    closed: name === table.roles.person ? 'identifier' : closed,
    afterOutcome: known === undefined ? afterOutcome : true,
  });
  return new Map(
    tables.flatMap((table) =>
      table.columns.map((column) => [storageKey(table, column), marksOf(table, column)]),
    ),
  );
}

/**
 * A derived mapping with the marks that a source has just gained, or undefined if it needs none.
 * Older marks are left alone, since an admin may have lifted one here, with a reason.
 */
export function followSource(
  derived: Mapping,
  inputs: Input[],
  before: Mapping,
  after: Mapping,
): Mapping | undefined {
  const [was, is] = [marksIn(before), marksIn(after)];
  let hasChanged = false;
  function follow(table: Table, column: Column): Column {
    const sources = inputs.filter((input) => input.derived === storageKey(table, column));
    const gained = <Mark extends keyof Marks>(mark: Mark) =>
      sources
        .map(({ source }) => (was.get(source)?.[mark] ? undefined : is.get(source)?.[mark]))
        .find(Boolean);
    const closed = column.closed ? undefined : gained('closed');
    const afterOutcome = column.afterOutcome ? undefined : gained('afterOutcome');
    hasChanged ||= Boolean(closed ?? afterOutcome);
    return { ...column, ...(closed && { closed }), ...(afterOutcome && { afterOutcome }) };
  }
  const tables = derived.tables.map((table) => ({
    ...table,
    columns: table.columns.map((column) => follow(table, column)),
  }));
  return hasChanged ? { ...derived, tables } : undefined;
}
