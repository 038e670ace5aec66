import type { Cell } from '@/lib/dataset/inference/cells';
import type { ColumnType } from '@/lib/dataset/mapping';
import { definitionName } from '@/lib/harmonise/check';
import type { Variable } from '@/lib/harmonise/recipe';
import type { ColumnData } from '@/lib/language/evaluate/table-data';
import type { CohortProgram } from '@/lib/study/cohort/program';
import type { Batch } from '@/lib/study/cohort/join-batches';

/** Years 1 to 9999. Arithmetic can carry a time past what the database stores. */
const [EARLIEST, LATEST] = [-62_135_596_800_000, 253_402_300_799_999];

function cellOf(data: ColumnData | undefined, row: number, type: ColumnType): Cell {
  if (!data) return null;
  if (!(data instanceof Float64Array)) return data.levels[data.codes[row]!] ?? null;
  const value = data[row]!;
  if (Number.isNaN(value)) return null;
  if (type === 'boolean') return value === 1;
  if (type !== 'time') return value;
  return value >= EARLIEST && value <= LATEST ? Math.round(value) : null;
}

interface SourceSetting {
  label: string;
  idPrefix: string;
  variables: Variable[];
  program: CohortProgram;
}

/** A batch's rows of the derived table: the patient, the source, and then each variable. */
export function* derivedRows(
  { first, selection, outputs }: Batch,
  personIds: string[],
  { label, idPrefix, variables, program }: SourceSetting,
): Generator<Cell[]> {
  const byName = new Map(program.outputs.map(({ name }, place) => [name, outputs[place]]));
  const columns = variables.map((_, place) => byName.get(definitionName(place)));
  const people = selection.person.filter((_, entry) => selection.removedAt[entry] === 0);
  for (const [row, person] of people.entries()) {
    const cells = variables.map(({ type }, place) => cellOf(columns[place], row, type));
    yield [idPrefix + personIds[first + person]!, label, ...cells];
  }
}
