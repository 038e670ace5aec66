import type { StoredDataset, Table } from '@/lib/dataset/mapping';
import { OMOP_CONCEPTS, OMOP_CONCEPTS_FOR_MIMIC } from '@/lib/dataset/presets/omop/concepts';
import { own } from '@/lib/dataset/presets/types';
import { Select } from '../../cohort/select';
import type { Completed, CompletionOptions } from '../complete-mapping';
import { bindConcepts } from './concepts';
import { tableWith, withValueLabels } from './lookups';

/** The columns of few categories, which are given names, and the domain that each draws on. */
const DOMAINS: Record<string, string> = {
  gender_concept_id: 'Gender',
  race_concept_id: 'Race',
  ethnicity_concept_id: 'Ethnicity',
  visit_concept_id: 'Visit',
  visit_detail_concept_id: 'Visit',
  admitting_source_concept_id: 'Visit',
  admitted_from_concept_id: 'Visit',
  discharge_to_concept_id: 'Visit',
  discharged_to_concept_id: 'Visit',
  condition_status_concept_id: 'Condition Status',
  operator_concept_id: 'Meas Value Operator',
  route_concept_id: 'Route',
};
const ANCESTORS = 'concept_ancestor';
const MOST_LABELS = 300;
/** A site's own concepts are numbered from two billion. */
const LOCAL_ID_LENGTH = 10;
/** More than a few slips of the keyboard. */
const SHARE_BORN_IN_FUTURE = 0.05;

export async function completeOmop(
  dataset: StoredDataset,
  filled: Table[],
  options: CompletionOptions,
): Promise<Completed> {
  const isMimic = await comesFromMimic(dataset, filled);
  const offered = isMimic ? OMOP_CONCEPTS_FOR_MIMIC : OMOP_CONCEPTS;
  const bound = await bindConcepts(dataset, offered, filled, options);
  const names = await conceptNames(dataset, filled);
  const mapping = withValueLabels(bound.mapping, ({ name }) => names.get(own(DOMAINS, name)));
  const warnings = [...bound.warnings];

  if (isMimic || (await hasFutureBirths(dataset, filled))) {
    mapping.calendar = 'shifted';
    const sign = isMimic ? 'cdm_source names MIMIC' : 'some years of birth are in the future';
    warnings.push(`The dates are taken to be shifted, since ${sign}. No study can select by date.`);
  }
  if (!tableWith(filled, ANCESTORS)) {
    // Left in, an empty one would let a study ask for descendants and find none.
    mapping.tables = mapping.tables.filter(({ name }) => name !== ANCESTORS);
    if (mapping.concepts.some(({ kind }) => kind === 'condition')) {
      warnings.push(
        `There are no rows of ${ANCESTORS}, so a concept such as diabetes finds only its commonest codes.`,
      );
    }
  }
  return { mapping, warnings };
}

async function comesFromMimic(dataset: StoredDataset, filled: Table[]): Promise<boolean> {
  const table = tableWith(filled, 'cdm_source', 'cdm_source_name');
  if (!table) return false;
  const select = new Select(dataset, table);
  const rows = await select.run<[string | null]>(
    `SELECT ${select.column('cdm_source_name')} FROM ${select.from} LIMIT 20`,
  );
  return rows.some(([name]) => /\bmimic/i.test(name ?? ''));
}

async function hasFutureBirths(dataset: StoredDataset, filled: Table[]): Promise<boolean> {
  const table = tableWith(filled, 'person', 'year_of_birth');
  if (!table) return false;
  const select = new Select(dataset, table);
  const year = select.column('year_of_birth');
  const thisYear = select.parameter(new Date().getUTCFullYear());
  // 9999 stands for "unknown".
  const rows = await select.run<[number | null]>(
    `SELECT avg((${year} > ${thisYear}::float8)::int)::float8 FROM ${select.from} WHERE ${year} < 9000`,
  );
  return (rows[0]![0] ?? 0) > SHARE_BORN_IN_FUTURE;
}

/** From the vocabulary alone: to name only the ids in use would tell which rare ones occur. */
async function conceptNames(dataset: StoredDataset, filled: Table[]) {
  const names = new Map<string | undefined, Record<string, string>>();
  const columns = ['concept_id', 'concept_name', 'domain_id', 'standard_concept'];
  const table = tableWith(filled, 'concept', ...columns);
  if (!table) return names;
  const select = new Select(dataset, table);
  const [id, name, domain, standard] = columns.map((column) => select.column(column));
  const isLocal = `length(${id}) >= ${LOCAL_ID_LENGTH}`;
  const rows = await select.run<[id: string, name: string, domain: string]>(
    `SELECT ${id}, ${name}, ${domain} FROM ${select.from}
      WHERE ${domain} = ANY(${select.parameter(Object.values(DOMAINS))}::text[])
        AND (${standard} = 'S' OR ${isLocal}) AND ${id} IS NOT NULL AND ${name} IS NOT NULL
      ORDER BY ${isLocal} DESC, length(${id}), ${id}`,
  );
  for (const domainId of new Set(Object.values(DOMAINS))) {
    const concepts = rows.filter((row) => row[2] === domainId).slice(0, MOST_LABELS);
    names.set(domainId, Object.fromEntries(concepts.map(([code, label]) => [code, label])));
  }
  return names;
}
