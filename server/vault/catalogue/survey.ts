import { isClosed } from '@/lib/catalogue/access';
import { SKETCH_DEPTH, type Sketch, type ValueRows } from '@/lib/catalogue/quality/check';
import { MISSING_WORDS } from '@/lib/catalogue/quality/missing-codes';
import { Select } from '../cohort/select';
import { depthOf, valuesOf, type Subject } from './subject';

export type Survey =
  { state: 'empty' | 'constant' | 'closed' } | { state: 'varies'; sketch: Sketch };

/** `heaviest` is the most rows that one patient has in the table. */
export async function surveyColumn(subject: Subject, heaviest: number): Promise<Survey> {
  /** Whether so many rows are those of only a few patients, or none. Counted only if they could be. */
  async function areFew(rows: number, otherThan: string | null): Promise<boolean> {
    const depth = depthOf(subject.threshold);
    if (rows > (depth - 1) * heaviest) return false;
    return rows < depth || (await countHolders(subject, otherThan)) < depth;
  }

  if (isClosed(subject.column, subject.table)) {
    return { state: (await areFew(await countFilled(subject), null)) ? 'empty' : 'closed' };
  }
  const { sketch, commonest, rowsOfCommonest } = await sketchColumn(subject);
  if (await areFew(sketch.rows, null)) return { state: 'empty' };
  if (await areFew(sketch.rows - rowsOfCommonest, commonest)) return { state: 'constant' };
  return { state: 'varies', sketch };
}

async function countFilled({ dataset, table, column }: Subject): Promise<number> {
  const select = new Select(dataset, table);
  const rows = await select.run<[number]>(
    `SELECT count(v)::float8 FROM ${valuesOf(select, column)}`,
  );
  return rows[0]![0];
}

async function countHolders({ dataset, table, column }: Subject, otherThan: string | null) {
  const select = new Select(dataset, table);
  const rows = await select.run<[number]>(
    `SELECT count(DISTINCT person)::float8 FROM ${valuesOf(select, column)}
      WHERE v IS NOT NULL AND v::text IS DISTINCT FROM ${select.parameter(otherThan)}::text`,
  );
  return rows[0]![0];
}

async function sketchColumn({ dataset, table, column }: Subject) {
  const select = new Select(dataset, table);
  const outermost = (order: string) =>
    column.type === 'number'
      ? `(SELECT json_agg(json_build_array(v, n) ORDER BY v ${order})
            FROM (SELECT * FROM counted ORDER BY v ${order} LIMIT ${SKETCH_DEPTH}) ends)`
      : 'NULL';
  const words =
    column.type === 'text' || column.type === 'code'
      ? `json_agg(v ORDER BY v) FILTER (WHERE lower(v) = ANY(${select.parameter(MISSING_WORDS)}::text[]))`
      : 'NULL';

  type Ends = ValueRows[] | null;
  const [found] = await select.run<[number, number, number, string, Ends, Ends, string[] | null]>(
    `WITH counted AS MATERIALIZED (
       SELECT v, count(*) AS n FROM ${valuesOf(select, column)} WHERE v IS NOT NULL GROUP BY v)
     SELECT coalesce(sum(n), 0)::float8, count(*)::float8, coalesce(max(n), 0)::float8,
            (SELECT v::text FROM counted ORDER BY n DESC, v LIMIT 1),
            ${outermost('ASC')}, ${outermost('DESC')}, ${words}
       FROM counted`,
  );
  const [rows, distinct, rowsOfCommonest, commonest, lowest, highest, held] = found!;
  const ends = { lowest: lowest ?? [], highest: highest ?? [] };
  const sketch: Sketch = { rows, distinct, ...ends, words: held ?? [] };
  return { sketch, commonest, rowsOfCommonest };
}
