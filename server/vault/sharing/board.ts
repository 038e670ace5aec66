// Where a run offers its parts to other workers. They hold patients' values, so it is in the vault.
import { randomUUID } from 'node:crypto';
import { queryVault } from '../connection';

/** Not `wardlab_…`, which a backup would keep. */
const SCHEMA = 'shared_work';
const RUNS = `${SCHEMA}.runs`;
const BUFFERS = `${SCHEMA}.buffers`;
const PARTS = `${SCHEMA}.parts`;

const THIS_PROCESS = randomUUID();
/** Taking a part back too soon costs only the work that was done on it. */
const HELPER_SILENCE = `interval '3 seconds'`;
const OWNER_SILENCE = `interval '30 seconds'`;

/** Unlogged tables reach no replica and no archive of the log. Compressing numbers gains little. */
export async function createBoard(): Promise<void> {
  await queryVault(`DO $$ BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('${SCHEMA}'));
    IF EXISTS (SELECT FROM pg_namespace WHERE nspname = '${SCHEMA}') THEN RETURN; END IF;
    CREATE SCHEMA IF NOT EXISTS ${SCHEMA};
    CREATE UNLOGGED TABLE ${RUNS} (
      id uuid PRIMARY KEY, owner uuid NOT NULL, build text NOT NULL, sources text[] NOT NULL,
      has_helper boolean NOT NULL DEFAULT false, seen_at timestamptz NOT NULL DEFAULT now());
    CREATE UNLOGGED TABLE ${BUFFERS} (
      run uuid REFERENCES ${RUNS} ON DELETE CASCADE, id integer, bytes bytea NOT NULL,
      PRIMARY KEY (run, id));
    CREATE UNLOGGED TABLE ${PARTS} (
      run uuid REFERENCES ${RUNS} ON DELETE CASCADE, id uuid PRIMARY KEY, input bytea NOT NULL,
      buffers integer[] NOT NULL, seen_at timestamptz, output bytea);
    ALTER TABLE ${BUFFERS} ALTER bytes SET STORAGE EXTERNAL;
    ALTER TABLE ${PARTS} ALTER input SET STORAGE EXTERNAL, ALTER output SET STORAGE EXTERNAL;
  END $$`);
}

/** There is none until a worker has started on a server. */
async function hasBoard(): Promise<boolean> {
  const [row] = await queryVault<[boolean]>('SELECT to_regclass($1) IS NOT NULL', [RUNS]);
  return row![0];
}

/** Removes all that was taken from a dataset version. Its runs can then offer nothing more. */
export async function removeRunsOn(schema: string): Promise<void> {
  if (await hasBoard()) await queryVault(`DELETE FROM ${RUNS} WHERE $1 = ANY(sources)`, [schema]);
}

/** Gives no id if there is no board, or if one of the `sources` has been purged. */
export async function addRun(build: string, sources: string[]): Promise<string | undefined> {
  if (!(await hasBoard())) return undefined;
  const [row] = await queryVault<[string]>(
    `INSERT INTO ${RUNS} (id, owner, build, sources) SELECT $1, $2, $3, $4::text[]
      WHERE $4::text[] <@ ARRAY(SELECT nspname::text FROM pg_namespace) RETURNING id`,
    [randomUUID(), THIS_PROCESS, build, sources],
  );
  return row?.[0];
}

/** Shows that its owner lives. Undefined means that it has been removed. */
export async function touchRun(run: string): Promise<{ hasHelper: boolean } | undefined> {
  const [row] = await queryVault<[boolean]>(
    `UPDATE ${RUNS} SET seen_at = now() WHERE id = $1 RETURNING has_helper`,
    [run],
  );
  return row && { hasHelper: row[0] };
}

export async function removeRun(run: string): Promise<void> {
  await queryVault(`DELETE FROM ${RUNS} WHERE id = $1`, [run]);
}

export async function addBuffer(run: string, id: number, buffer: SharedArrayBuffer): Promise<void> {
  await queryVault(`INSERT INTO ${BUFFERS} VALUES ($1, $2, $3)`, [run, id, Buffer.from(buffer)]);
}

export async function addPart(run: string, id: string, input: Buffer, buffers: number[]) {
  await queryVault(`INSERT INTO ${PARTS} VALUES ($1, $2, $3, $4)`, [run, id, input, buffers]);
}

/** Removes the parts that are no longer `wanted`, and gives those of the rest that were claimed. */
export async function claimedParts(run: string, wanted: string[]) {
  const rows = await queryVault<[string, boolean, Buffer | null]>(
    `WITH unwanted AS (DELETE FROM ${PARTS} WHERE run = $1 AND id <> ALL($2))
     SELECT id, seen_at < now() - ${HELPER_SILENCE}, output FROM ${PARTS}
      WHERE id = ANY($2) AND seen_at IS NOT NULL`,
    [run, wanted],
  );
  return rows.map(([id, isAbandoned, output]) => ({ id, isAbandoned, output }));
}

/** Removes the runs of owners who died, and gives the others that these builds could help. */
export async function runsToHelp(builds: string[]) {
  const rows = await queryVault<[string, string, boolean]>(
    `WITH dead AS (DELETE FROM ${RUNS} WHERE seen_at < now() - ${OWNER_SILENCE})
     SELECT id, build, has_helper FROM ${RUNS} WHERE build = ANY($1) AND owner <> $2`,
    [builds, THIS_PROCESS],
  );
  return new Map(rows.map(([id, build, hasHelper]) => [id, { build, hasHelper }]));
}

/** A run writes no patient's value here until a worker has done this. */
export async function volunteer(run: string): Promise<void> {
  await queryVault(`UPDATE ${RUNS} SET has_helper = true WHERE id = $1`, [run]);
}

export interface ClaimedPart {
  run: string;
  id: string;
  input: Buffer;
  buffers: number[];
}

export async function claimPart(runs: string[]): Promise<ClaimedPart | undefined> {
  const [row] = await queryVault<[string, string, Buffer, number[]]>(
    `UPDATE ${PARTS} SET seen_at = now()
      WHERE id = (SELECT id FROM ${PARTS} WHERE run = ANY($1) AND seen_at IS NULL
                   LIMIT 1 FOR UPDATE SKIP LOCKED)
     RETURNING run, id, input, buffers`,
    [runs],
  );
  return row && { run: row[0], id: row[1], input: row[2], buffers: row[3] };
}

/** Undefined if its run has ended meanwhile. */
export async function readBuffer(run: string, id: number): Promise<SharedArrayBuffer | undefined> {
  const [row] = await queryVault<[Buffer]>(
    `SELECT bytes FROM ${BUFFERS} WHERE run = $1 AND id = $2`,
    [run, id],
  );
  if (!row) return undefined;
  const buffer = new SharedArrayBuffer(row[0].length);
  new Uint8Array(buffer).set(row[0]);
  return buffer;
}

/** Shows that their helper lives, and gives those that are still wanted. */
export async function touchParts(ids: string[]): Promise<string[]> {
  // It waits for no row, or it could deadlock with an owner who is removing several.
  const rows = await queryVault<[string]>(
    `WITH touched AS (
       UPDATE ${PARTS} SET seen_at = now()
        WHERE id IN (SELECT id FROM ${PARTS} WHERE id = ANY($1) FOR UPDATE SKIP LOCKED))
     SELECT id FROM ${PARTS} WHERE id = ANY($1)`,
    [ids],
  );
  return rows.flat();
}

export async function finishPart(id: string, output: Buffer): Promise<void> {
  await queryVault(`UPDATE ${PARTS} SET output = $2 WHERE id = $1`, [id, output]);
}
