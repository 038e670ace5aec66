import type { StoredDataset, Table } from '@/lib/dataset/mapping';
import { plainConcept, supportedConcepts } from '@/lib/dataset/presets/fit';
import type { PresetConcept } from '@/lib/dataset/presets/types';
import { Select } from '../../cohort/select';
import type { Completed, CompletionOptions } from '../complete-mapping';

type CodeAndUnit = [code: string, unit: string | null];

/** Binds a preset's concepts to the tables that have rows, and says what their units leave out. */
export async function bindConcepts(
  dataset: StoredDataset,
  offered: PresetConcept[],
  filled: Table[],
  { scanEvents = true }: CompletionOptions,
): Promise<Completed> {
  const supported = supportedConcepts(offered, filled);
  const partly: PresetConcept[] = [];
  const wholly: PresetConcept[] = [];
  for (const table of scanEvents ? filled : []) {
    const measured = supported.filter(
      ({ reads, unitFilter }) => unitFilter && reads[0] === table.name,
    );
    if (measured.length === 0) continue;
    const seen = await unitsSeen(dataset, table, measured);
    for (const concept of measured) {
      const { codes, units, takenElsewhere = [] } = concept.unitFilter!;
      const found = seen.filter(([code]) => codes.includes(code)).map(([, unit]) => unit ?? '');
      if (found.every((unit) => units.includes(unit) || takenElsewhere.includes(unit))) continue;
      (found.some((unit) => units.includes(unit)) ? partly : wholly).push(concept);
    }
  }

  const concepts = supported.filter((concept) => !wholly.includes(concept)).map(plainConcept);
  const warnings = [
    ...naming(
      partly,
      'Some results are in another unit or have none, and are left out of these concepts',
    ),
    ...naming(wholly, 'Not offered as concepts, since no result is in the standard unit'),
  ];
  return { mapping: { ...dataset.mapping, concepts }, warnings };
}

function naming(concepts: PresetConcept[], text: string): string[] {
  const names = concepts.map(({ name, unit }) => `${name} (${unit})`);
  return names.length > 0 ? [`${text}: ${names.join(', ')}.`] : [];
}

function unitsSeen(dataset: StoredDataset, table: Table, concepts: PresetConcept[]) {
  const select = new Select(dataset, table);
  const { code, unit, value } = table.roles;
  const codeSql = select.column(code!);
  const codes = select.parameter(concepts.flatMap(({ unitFilter }) => unitFilter!.codes));
  return select.run<CodeAndUnit>(
    `SELECT DISTINCT ${codeSql}, ${select.column(unit!)} FROM ${select.from}
      WHERE ${codeSql} = ANY(${codes}::text[]) AND ${select.column(value!)} IS NOT NULL`,
  );
}
