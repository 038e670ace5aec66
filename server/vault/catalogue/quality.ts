import { isClosed } from '@/lib/catalogue/access';
import type { Check, FaultTally, QualityTally } from '@/lib/catalogue/quality/check';
import { checksOfTable, checksOfValues } from '@/lib/catalogue/quality/plan';
import type { StoredDataset, Table } from '@/lib/dataset/mapping';
import { isEnough, type Threshold } from '@/lib/disclosure/policy';
import { Select } from '../cohort/select';
import { checkRows, plainUnit } from './check-rows';
import { depthOf } from './subject';
import { surveyColumn } from './survey';
import { MISSING, tallyCells } from './tally-cells';

const [PASSED, FAILED] = [1, 2];
const MOST_EXAMPLES = 5;

export interface Inspection {
  dataset: StoredDataset;
  table: Table;
  threshold: Threshold;
  /** The ISO date on which the data was brought in. */
  today: string;
}

/** Runs every check on one table, a query at a time. */
export async function tallyQuality(
  inspection: Inspection,
): Promise<QualityTally | 'tooFewPatients'> {
  const { dataset, table, threshold } = inspection;
  const { patients, ...size } = await countPeople(inspection);
  if (patients === 0 || !isEnough(patients, threshold)) return 'tooFewPatients';

  const tally: QualityTally = { faults: [], empty: [], constant: [] };
  const checks = checksOfTable(table, dataset.mapping);
  for (const column of table.columns.filter(({ source }) => source.kind === 'stored')) {
    const survey = await surveyColumn({ dataset, table, column, threshold }, size);
    if (survey.state === 'varies') checks.push(...checksOfValues(column, table, survey.sketch));
    else if (survey.state !== 'closed') tally[survey.state].push(column.name);
  }
  for (const check of checks) {
    if (await anyRowFails(check, inspection))
      tally.faults.push(await tallyFault(check, inspection));
  }
  return tally;
}

async function countPeople({ dataset, table }: Inspection) {
  const select = new Select(dataset, table);
  const [found] = await select.run<[number, number, number]>(
    `SELECT count(person)::float8, coalesce(sum(n), 0)::float8, coalesce(max(n), 0)::float8
       FROM (SELECT ${select.person} AS person, count(*) AS n FROM ${select.from} GROUP BY 1) people`,
  );
  const [patients, rows, heaviest] = found!;
  return { patients, rows, heaviest };
}

/** Most checks find nothing, and counting rows costs far less than counting patients. */
async function anyRowFails(check: Check, { dataset, table, today }: Inspection): Promise<boolean> {
  const select = new Select(dataset, table);
  const rows = checkRows(check, { select, table, today });
  const [found] = await select.run<[boolean | null]>(
    `SELECT bool_or(fails) FROM (${rows}) checked`,
  );
  return found![0] === true;
}

async function tallyFault(check: Check, inspection: Inspection): Promise<FaultTally> {
  const { dataset, table, threshold, today } = inspection;
  const select = new Select(dataset, table);
  const { of } = await tallyCells(
    select,
    `SELECT person, coalesce(${PASSED} + fails::int, ${MISSING}) AS cell
       FROM (${checkRows(check, { select, table, today })}) checked`,
    threshold,
  );
  const examples = check.kind === 'mixedUnits' ? await mixedCodes(check, inspection) : undefined;
  return { check, failed: of(FAILED), passed: of(PASSED), examples };
}

/** Codes that come in several units, each of which enough patients have. */
async function mixedCodes(
  { code, column: unit }: { code: string; column: string },
  { dataset, table, threshold }: Inspection,
): Promise<FaultTally['examples']> {
  const named = table.columns.filter(({ name }) => name === code || name === unit);
  if (named.some((column) => isClosed(column, table))) return [];
  const select = new Select(dataset, table);
  const rows = await select.run<[code: string, units: string[]]>(
    `SELECT code::text, json_agg(unit ORDER BY unit) FROM (
       SELECT DISTINCT ON (code, ${plainUnit('unit')}) code, unit::text
         FROM (SELECT DISTINCT ${select.person} AS person, ${select.column(code)} AS code,
                      ${select.column(unit)} AS unit FROM ${select.from}) holders
        WHERE code IS NOT NULL AND ${plainUnit('unit')} IS NOT NULL
        GROUP BY code, holders.unit HAVING count(person) >= ${depthOf(threshold)}
        ORDER BY code, ${plainUnit('unit')}, holders.unit) common
      GROUP BY code HAVING count(*) > 1 ORDER BY code LIMIT ${MOST_EXAMPLES}`,
  );
  return rows.map(([value, units]) => ({ code: value, units: units.slice(0, MOST_EXAMPLES) }));
}
