import type { StoredDataset, Table } from '@/lib/dataset/mapping';
import { bindParameters, itemLabels } from '@/lib/dataset/presets/inspire-parameters';
import { Select } from '../../cohort/select';
import type { Completed } from '../complete-mapping';
import { tableWith, withValueLabels } from './lookups';

const MOST_ENTRIES = 2000;

/** Takes labels and units from the user's own `parameters` and `department` tables. */
export async function completeInspire(dataset: StoredDataset, filled: Table[]): Promise<Completed> {
  const read = async (name: string, ...columns: string[]) => {
    const table = tableWith(filled, name, ...columns);
    if (!table) return [];
    const select = new Select(dataset, table);
    const values = columns.map((column) => `coalesce(${select.column(column)}, '')`);
    return select.run<string[]>(
      `SELECT ${values.join(', ')} FROM ${select.from} ORDER BY 1, 2 LIMIT ${MOST_ENTRIES}`,
    );
  };
  const departments = Object.fromEntries(await read('department', 'abbreviation', 'full_name'));
  const parameters = (await read('parameters', 'table', 'label', 'unit', 'description')).map(
    ([table = '', item = '', unit = '', description = '']) => ({
      table: table.toLowerCase(),
      item,
      unit,
      description,
    }),
  );

  const mapping = withValueLabels(dataset.mapping, ({ name }, table) => {
    if (name === 'item_name') return itemLabels(parameters, table.name);
    return name === 'department' ? departments : undefined;
  });
  if (parameters.length > 0) {
    const { concepts, warnings } = bindParameters({ ...mapping, tables: filled }, parameters);
    return { mapping: { ...mapping, concepts }, warnings };
  }
  const assumesUnits = mapping.concepts.some(({ kind }) => kind === 'measurement');
  const warning =
    'There is no parameters table with Table, Label, Unit and Description, so measurements are assumed to be in the standard units, such as mg/dL for creatinine. Add it to have them checked.';
  return { mapping, warnings: assumesUnits ? [warning] : [] };
}
