import { isClosed } from '@/lib/catalogue/access';
import { SKETCH_DEPTH, type Sketch, type ValueRows } from '@/lib/catalogue/quality/check';
import { MISSING_WORDS } from '@/lib/catalogue/quality/missing-codes';
import { Select } from '../cohort/select';
import { depthOf, valuesOf, type Subject } from './subject';

export type Survey =
  { state: 'empty' | 'constant' | 'closed' } | { state: 'varies'; sketch: Sketch };

export interface TableSize {
  rows: number;
  /** The most rows that one patient has. */
  heaviest: number;
}

export async function surveyColumn(subject: Subject, size: TableSize): Promise<Survey> {
  /** Whether the `rows` that differ from a value are a few patients', or none. Counted only if they could be. */
  async function fewDiffer(rows: number, value: string | null): Promise<boolean> {
    const depth = depthOf(subject.threshold);
    if (rows > (depth - 1) * size.heaviest) return false;
    return rows < depth || (await countDiffering(subject, value)) < depth;
  }

  if (isClosed(subject.column, subject.table)) {
    return { state: (await fewDiffer(await countFilled(subject), null)) ? 'empty' : 'closed' };
  }
  const { sketch, commonest, rowsOfCommonest } = await sketchColumn(subject);
  if (await fewDiffer(sketch.rows, null)) return { state: 'empty' };
  // Empty rows differ too: a column that is either "abnormal" or empty is a flag, and does vary.
  if (await fewDiffer(size.rows - rowsOfCommonest, commonest)) return { state: 'constant' };
  return { state: 'varies', sketch };
}

async function countFilled({ dataset, table, column }: Subject): Promise<number> {
  const select = new Select(dataset, table);
  const rows = await select.run<[number]>(
    `SELECT count(v)::float8 FROM ${valuesOf(select, column)}`,
  );
  return rows[0]![0];
}

async function countDiffering({ dataset, table, column }: Subject, value: string | null) {
  const select = new Select(dataset, table);
  const rows = await select.run<[number]>(
    `SELECT count(DISTINCT person)::float8 FROM ${valuesOf(select, column)}
      WHERE v::text IS DISTINCT FROM ${select.parameter(value)}::text`,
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
