import type { StoredDataset } from '@/lib/dataset/mapping';
import type { Dictionary } from '@/lib/mapping/codes';
import { Select } from '../cohort/select';

/** A table that no preset knows is taken for a dictionary only if it gives each code one row. */
async function hasOneRowEach(dataset: StoredDataset, { table, code }: Dictionary) {
  const select = new Select(dataset, table);
  const [row] = await select.run<[boolean]>(
    `SELECT count(DISTINCT ${select.column(code.name)}) = count(*) FROM ${select.from}`,
  );
  return row![0];
}

/** What a dictionary calls these codes, where it calls them one thing. */
export async function codeNames(
  dataset: StoredDataset,
  dictionary: Dictionary,
  codes: string[],
): Promise<[code: string, name: string][]> {
  if (dataset.mapping.layout === 'tables' && !(await hasOneRowEach(dataset, dictionary))) return [];
  const select = new Select(dataset, dictionary.table);
  return select.run<[string, string]>(
    `SELECT code, left(min(name), 200)
       FROM (SELECT ${select.column(dictionary.code.name)}::text AS code,
                    ${select.column(dictionary.name.name)}::text AS name FROM ${select.from}) entries
      WHERE code = ANY(${select.parameter(codes)}::text[])
      GROUP BY code HAVING count(DISTINCT name) = 1`,
  );
}
