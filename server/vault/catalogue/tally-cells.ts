import type { Threshold } from '@/lib/disclosure/policy';
import { combine, type Tally } from '@/lib/disclosure/tally';
import type { Select } from '../cohort/select';
import { hashOfId } from '../summaries/hash';

/**
 * Up to this many rows, ids are hashed here as a study hashes them, so that a set of patients draws
 * the same noise in the catalogue as in a Table 1. Past it the database hashes them, and what is
 * held in memory no longer grows with the table.
 */
const MOST_ROWS_HASHED_HERE = 200_000;

const ALL = -2;
const KNOWN = -1;
/** The cell of rows with no value. Other cells count from 1. */
export const MISSING = 0;

export interface Cells {
  all: Tally;
  /** Every cell but `MISSING`. */
  known: Tally;
  of(cell: number): Tally;
}

type CellRow = [
  cell: number,
  rows: number,
  patients: number,
  fingerprint: number,
  ids: string[] | null,
  rowsOfEach: number[] | null,
];

function fingerprintOf(ids: string[], rowsOfEach: number[]): number {
  return ids.reduce(
    (total, id, place) => (total + Math.imul(hashOfId(id), rowsOfEach[place]!)) >>> 0,
    0,
  );
}

/**
 * Counts rows and distinct patients in one pass. `rows` is a query, written with `select`, that
 * gives each row's `person` and its `cell`: a small whole number.
 */
export async function tallyCells(
  select: Select,
  rows: string,
  { access, minimumCell }: Threshold,
): Promise<Cells> {
  // An open dataset needs neither noise nor the patients behind a small cell.
  const isListed =
    access === 'open'
      ? 'false'
      : `(SELECT sum(n) FROM pairs) <= ${MOST_ROWS_HASHED_HERE}
         OR cell IN (SELECT cell FROM cells WHERE patients < ${minimumCell})`;
  const found = await select.run<CellRow>(
    `WITH pairs AS MATERIALIZED (
       SELECT cell, person::text AS person, count(*) AS n FROM (${rows}) r
        WHERE person IS NOT NULL GROUP BY cell, r.person
     ), people AS MATERIALIZED (
       SELECT person, sum(n)::bigint AS n, (sum(n) FILTER (WHERE cell <> ${MISSING}))::bigint AS known
         FROM pairs GROUP BY person
     ), sets AS NOT MATERIALIZED (
       SELECT cell, person, n FROM pairs
       UNION ALL SELECT ${ALL}, person, n FROM people
       UNION ALL SELECT ${KNOWN}, person, known FROM people WHERE known > 0
     ), cells AS MATERIALIZED (
       SELECT cell, sum(n)::float8 AS n, count(*)::float8 AS patients,
              (sum(n * hashtext(person)) % 4294967296)::float8 AS fingerprint
         FROM sets GROUP BY cell
     ), listed AS (
       SELECT cell, json_agg(person) AS ids, json_agg(n) AS each FROM sets
        WHERE cell <> ${KNOWN} AND (${isListed}) GROUP BY cell
     )
     SELECT cell, n, patients, fingerprint, ids, each FROM cells LEFT JOIN listed USING (cell)`,
  );
  return cellsFrom(found, minimumCell);
}

function cellsFrom(found: CellRow[], minimumCell: number): Cells {
  const isHashedHere = found.every(([, rows]) => rows <= MOST_ROWS_HASHED_HERE);
  const numbers = new Map<string, number>();
  const numberOf = (id: string) => numbers.get(id) ?? numbers.set(id, numbers.size).size - 1;

  const tallies = new Map<number, Tally>();
  for (const [cell, entries, patients, hashed, ids, rowsOfEach] of found) {
    const fingerprint = isHashedHere && ids ? fingerprintOf(ids, rowsOfEach!) : hashed >>> 0;
    const witnesses = (ids ?? []).slice(0, minimumCell).map(numberOf);
    tallies.set(cell, { entries, patients, fingerprint, witnesses });
  }
  const of = (cell: number) => tallies.get(cell) ?? combine([]);
  const fingerprint = (of(ALL).fingerprint - of(MISSING).fingerprint) >>> 0;
  return { all: of(ALL), known: { ...of(KNOWN), fingerprint }, of };
}
