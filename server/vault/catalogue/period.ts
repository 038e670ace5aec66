import type { SpanTally } from '@/lib/catalogue/tally';
import { Select } from '../cohort/select';
import { depthOf, valuesOf, type Subject } from './subject';

/** When a column of times begins and ends. Null if too few patients have one. */
export async function tallySpan(subject: Subject): Promise<SpanTally | null> {
  const select = new Select(subject.dataset, subject.table);
  const pick = (end: string, order: string) =>
    `(SELECT to_char(${end}, 'YYYY-MM-DD') FROM people ORDER BY ${end} ${order}
       OFFSET ${depthOf(subject.threshold) - 1} LIMIT 1)`;
  const [found] = await select.run<[string | null, string | null]>(
    `WITH people AS MATERIALIZED (
       SELECT min(v) AS earliest, max(v) AS latest FROM ${valuesOf(select, subject.column)}
        WHERE v IS NOT NULL AND person IS NOT NULL GROUP BY person)
     SELECT ${pick('earliest', 'ASC')}, ${pick('latest', 'DESC')}`,
  );
  const [first, last] = found!;
  return first === null || last === null ? null : { first, last };
}
