import { setImmediate } from 'node:timers/promises';
import { hierarchyOf, holdsMeasurements, openColumn } from '@/lib/codes/code-index';
import { usesDescendants } from '@/lib/codes/code-index';
import { CodeCounter, prefixesOf, type CodeTally, type Spelling } from '@/lib/codes/tally';
import type { StoredDataset, Table } from '@/lib/dataset/mapping';
import type { Threshold } from '@/lib/disclosure/policy';
import { normaliseCode, normaliseSystem } from '@/lib/language/codes';
import { sum } from '@/lib/stats/descriptive';
import { depthOf } from '../catalogue/subject';
import { Select } from '../cohort/select';
import { hashOfId } from '../summaries/hash';
import { ancestorsOf } from './hierarchy';

export const MOST_TALLIED = 200_000;
/** Pairs of a patient and a code that are held at once. It changes memory, never a result. */
const PAIRS_AT_ONCE = 4_000_000;
/** Between turns, the server answers other requests. */
const PATIENTS_TO_A_TURN = 200;
const MOST_UNITS = 6;

const NAMES_A_CODE = /^((short|long|code|drug|test|item|diagnosis)_)?(description|name|label)$/;

/** The column in which each row says what its code means, as Synthea's do. */
function nameColumn(table: Table): string | undefined {
  const stem = table.roles.code!.toLowerCase().replace(/_?(code|id)$/, '');
  const texts = table.columns.filter(({ type, closed }) => type === 'text' && !closed);
  const named = (test: (name: string) => boolean) =>
    texts.find(({ name }) => name !== table.roles.code && test(name.toLowerCase()))?.name;
  return (
    named((name) => [`${stem}_description`, `${stem}_name`].includes(name)) ??
    named((name) => NAMES_A_CODE.test(name))
  );
}

function codedRows(select: Select, table: Table): string {
  const text = (name: string | undefined) => (name ? `${select.column(name)}::text` : 'NULL::text');
  const measures = holdsMeasurements(table);
  return `(SELECT ${select.person}::text AS person, ${text(table.roles.code)} AS code,
                  coalesce(${text(table.roles.system)}, '') AS system,
                  ${text(nameColumn(table))} AS name,
                  ${text(measures ? openColumn(table, 'unit')?.name : undefined)} AS unit,
                  ${measures ? `${select.column(table.roles.value!)} IS NOT NULL` : 'false'} AS valued
             FROM ${select.from}) coded`;
}

type Fact = [
  kind: 'code' | 'valued' | 'name' | 'unit',
  system: string,
  code: string,
  text: string,
  patients: number,
];

/** Every code with its patients; and the names, units and values that enough of them have. */
function readFacts(dataset: StoredDataset, table: Table, depth: number): Promise<Fact[]> {
  const select = new Select(dataset, table);
  const common = (kind: Fact[0], text: string, test: string) =>
    `SELECT '${kind}', system, code, left(text, 200), count(DISTINCT person)::float8
       FROM (SELECT *, ${text} AS text FROM held WHERE ${test}) facts
      GROUP BY system, code, text HAVING count(DISTINCT person) >= ${depth}`;
  return select.run<Fact>(
    `WITH held AS MATERIALIZED (
       SELECT DISTINCT system, code, name, unit, valued, person FROM ${codedRows(select, table)}
        WHERE person IS NOT NULL AND code IS NOT NULL AND length(code) <= 150
     ), codes AS MATERIALIZED (
       SELECT system, code, count(DISTINCT person)::float8 AS patients
         FROM held GROUP BY system, code LIMIT ${MOST_TALLIED + 1}
     )
     SELECT 'code', system, code, '', patients FROM codes
     UNION ALL ${common('valued', "''::text", 'valued')}
     UNION ALL (${common('name', 'name', 'name IS NOT NULL')} ORDER BY 5 DESC, 4 LIMIT ${MOST_TALLIED})
     UNION ALL ${common('unit', 'unit', 'valued AND unit IS NOT NULL')}`,
  );
}

function spellingsFrom(facts: Fact[], codes: Fact[], depth: number): Spelling[] {
  const texts = new Map<string, string[]>();
  const commonestFirst = facts.toSorted((a, b) => b[4] - a[4] || (a[3] < b[3] ? -1 : 1));
  for (const [kind, system, code, text] of commonestFirst) {
    const key = `${kind}\0${system}\0${code}`;
    if (kind !== 'code') (texts.get(key) ?? texts.set(key, []).get(key)!).push(text);
  }
  return codes.map(([, system, code, , patients]) => {
    const of = (kind: Fact[0]) => texts.get(`${kind}\0${system}\0${code}`) ?? [];
    const units = of('unit').map((value) => ({ value, name: value }));
    return {
      code: code.replace(/^ +|(?<! ) +$/g, ''),
      system: normaliseSystem(system) || undefined,
      isCommon: patients >= depth,
      above: [],
      name: of('name')[0],
      units: of('valued').length > 0 ? units.slice(0, MOST_UNITS) : undefined,
    };
  });
}

async function placeInHierarchy(dataset: StoredDataset, table: Table, spellings: Spelling[]) {
  const { mapping } = dataset;
  const codes = spellings.map(({ code }) => code);
  const ancestors = usesDescendants(table, mapping) ? await ancestorsOf(dataset, codes) : undefined;
  for (const spelling of spellings) {
    const isClassified = hierarchyOf(table, mapping, spelling) === 'classification';
    spelling.above = isClassified ? prefixesOf(spelling) : (ancestors?.get(spelling.code) ?? []);
  }
}

/** One share of the patients, each with the places in `codes` of those that they have. */
function readHolders(dataset: StoredDataset, table: Table, codes: Fact[], share: [number, number]) {
  const select = new Select(dataset, table);
  const places = codes.map(([, system, code], place) => [`${system}\x1f${code}`, place]);
  // A look-up and not a join, for which the planner may guess too few rows and loop.
  const known = `${select.parameter(JSON.stringify(Object.fromEntries(places)))}::jsonb`;
  return select.run<[person: string, places: number[]]>(
    `SELECT person, json_agg(place)
       FROM (SELECT person, ${known} -> (system || chr(31) || code) AS place
               FROM (SELECT DISTINCT person, system, code FROM ${codedRows(select, table)}
                      WHERE (hashtext(person) & 2147483647) % ${share[1]} = ${share[0]}) held
             OFFSET 0) placed
      WHERE place IS NOT NULL GROUP BY person`,
  );
}

/**
 * The patients of each of a table's codes and groups, or null if it has too many codes. Ids are
 * hashed as a study hashes them, so that a set of patients draws the same noise in both.
 */
export async function tallyCodes(
  dataset: StoredDataset,
  table: Table,
  threshold: Threshold,
  pairsAtOnce = PAIRS_AT_ONCE,
): Promise<CodeTally[] | null> {
  const depth = depthOf(threshold);
  const facts = await readFacts(dataset, table, depth);
  const found = facts.filter(([kind]) => kind === 'code');
  if (found.length > MOST_TALLIED) return null;
  // In a fixed order, as the first common spelling of a code is the one shown.
  const codes = found
    .filter(([, , code]) => normaliseCode(code) !== '')
    .sort((a, b) => (a[2] < b[2] ? -1 : 1));

  const spellings = spellingsFrom(facts, codes, depth);
  await placeInHierarchy(dataset, table, spellings);
  const counter = new CodeCounter(spellings);
  const shares = Math.ceil(sum(codes.map((fact) => fact[4])) / pairsAtOnce);
  for (let share = 0; share < shares; share++) {
    const holders = await readHolders(dataset, table, codes, [share, shares]);
    for (const [done, [person, places]] of holders.entries()) {
      counter.add(hashOfId(person), places);
      if (done % PATIENTS_TO_A_TURN === 0) await setImmediate();
    }
  }
  return counter.tallies;
}
